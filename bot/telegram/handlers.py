"""What each kind of job does."""

from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from telegram import Bot, ChatMember, InlineQueryResultArticle, InlineQueryResultsButton
from telegram.error import ChatMigrated

from bot.commands.command import Command
from bot.commands.dispatch import answer, command_for, refusal
from bot.commands.reply import refuse
from bot.commands.request import Request
from bot.services import Services
from bot.telegram.delivery import Delivery
from bot.telegram.jobs import Job
from bot.telegram.long_jobs import FILE_TOO_BIG, TOO_MANY, LongJobs
from bot.telegram.mood_counter import MoodCounter
from bot.telegram.outbox import REFUSED, Outbox
from bot.telegram.queries import article, query_results
from bot.telegram.rendering import Rendered, render
from bot.telegram.retries import stored
from bot.telegram.ticket import Ticket
from bot.telegram.transport import MAX_DOWNLOAD
from bot.telegram.workers import Workers

EXPIRED = "This button has expired. Please send the command again."
NOTHING_TO_READ = "I see no text there. I can read text, captions, quotes, stickers' emoji and files of text."
STALE_EDIT = "I have had other commands since this one, so editing it changes nothing. Please send it anew."

_INLINE_HINT = InlineQueryResultsButton("Type a text, or: sim, near, cluster…", start_parameter="inline")


class Handlers:
    def __init__(
        self, services: Services, bot: Bot, outbox: Outbox, workers: Workers, mood: MoodCounter
    ) -> None:
        self._services, self._bot, self._outbox, self._workers, self._mood = (
            services,
            bot,
            outbox,
            workers,
            mood,
        )
        self._delivery = Delivery(bot, outbox, services.chats)
        self._long_jobs = LongJobs(bot, outbox, self._delivery, workers)

    async def handle(self, ticket: Ticket) -> Awaitable[None] | None:
        """Of a long job, this only does the start, and returns the rest."""
        job, chats = ticket.job, self._services.chats
        if ticket.notice:
            await self.tell(ticket, ticket.notice)
        elif job.kind == "message":
            return await self._message(ticket)
        elif job.kind == "button":
            await self._acknowledge(job, None if job.command else EXPIRED)
            return await self._message(ticket) if job.command else None
        elif job.kind == "cancel":
            await self._acknowledge(job, self._long_jobs.cancel(job))
        elif job.kind in ("inline", "guest"):
            await self._query(ticket)
        elif job.kind == "moved":
            await stored(chats.move, job.target, job.moved_to)
        else:
            await stored(chats.set_membership, job.chat_id, job.kind == "joined")
        return None

    async def tell(self, ticket: Ticket, sentence: str) -> None:
        """Say one of the bot's own sentences, in the way that suits the job."""
        if ticket.job.kind in ("inline", "guest"):
            await self._answer_query(ticket, [article(refuse(sentence), sentence)])
        elif ticket.job.query_id:
            await self._acknowledge(ticket.job, sentence)
        elif ticket.job.message_id:
            await self._delivery.say(ticket, sentence)

    async def _message(self, ticket: Ticket) -> Awaitable[None] | None:
        job, command, chats = ticket.job, command_for(ticket.job.command), self._services.chats
        place = (job.chat_id, job.message_id)
        if job.edited and command and command.manages_chat and await stored(chats.has_answered_since, *place):
            await self.tell(ticket, STALE_EDIT)
            return None
        request, work = await self._request(job, command), partial(_rendered_answer, job)
        rendered = self._refusal(job, command, request)
        if rendered is None and command and (job.file_id or command.slow):
            is_as_sent = job.kind == "message" and not job.edited
            notice_id = await stored(chats.answer_to, *place) if is_as_sent else None
            return await self._long_jobs.start(ticket, request, work, notice_id)
        if rendered is None:
            rendered = await self._workers.quick(ticket.held, _is_tagging(job), partial(work, request))
        self._services.stats.refusals += rendered.is_error
        earlier = await stored(chats.answer_to, *place) if job.edited else None
        ticket.note_answer(await self._delivery.deliver(ticket, rendered, earlier))
        return None

    def _refusal(self, job: Job, command: Command | None, request: Request) -> Rendered | None:
        if command is None:
            return None
        if refused := refusal(command, request, has_file=bool(job.file_id)):
            return render(refused)
        if job.file_size > MAX_DOWNLOAD:
            return Rendered(FILE_TOO_BIG, is_error=True)
        if job.file_id or command.slow:
            return None if self._long_jobs.has_room(job.chat_id) else Rendered(TOO_MANY, is_error=True)
        has_tried_input = job.command is None or job.replied_text == ""
        if has_tried_input and command.needs_input and not job.text.strip():
            return Rendered(NOTHING_TO_READ, is_error=True)
        return None

    async def _request(self, job: Job, command: Command | None) -> Request:
        request = Request(
            self._services,
            job.command,
            job.text,
            chat_id=job.chat_id,
            private=job.private,
            user_id=job.user_id,
            is_admin=job.user_id in self._services.settings.admins,
            # Only a chat's admins can speak in its own name.
            may_configure=job.private or job.sender_id == job.chat_id,
            replied_text=job.replied_text,
        )
        if job.private or not (command and command.manages_chat):
            return request
        if job.user_id:
            request = replace(request, may_configure=await self._runs_chat(job.chat_id, job.user_id))
        if job.command == "mood":
            await self._mood.count(job.chat_id, before=job.message_id)
            me = await self._outbox.call(self._bot.get_me)
            sees_all = me.can_read_all_group_messages or await self._runs_chat(job.chat_id, me.id)
            request = replace(request, sees_all_messages=sees_all)
        return request

    async def _runs_chat(self, chat_id: int, user_id: int) -> bool:
        try:
            member = await self._outbox.call(partial(self._bot.get_chat_member, chat_id, user_id))
        except (*REFUSED, ChatMigrated):
            return False
        return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)

    async def _acknowledge(self, job: Job, sentence: str | None) -> None:
        # A press that waited out a restart is too old to acknowledge, and is still answered in the chat.
        with suppress(*REFUSED):
            await self._outbox.call(partial(self._bot.answer_callback_query, job.query_id or "", sentence))

    async def _query(self, ticket: Ticket) -> None:
        job = ticket.job
        if job.kind == "inline" and job.command == "tag" and not job.text:
            await self._answer_query(ticket, [])
            return
        request = Request(
            self._services,
            job.command,
            job.text,
            private=False,
            user_id=job.user_id,
            replied_text=job.replied_text,
        )
        work = partial(query_results, request, job.kind == "inline")
        await self._answer_query(ticket, await self._workers.quick(ticket.held, _is_tagging(job), work))

    async def _answer_query(self, ticket: Ticket, results: list[InlineQueryResultArticle]) -> None:
        job, query_id = ticket.job, ticket.job.query_id or ""
        if job.kind == "guest":
            guest_answer = partial(self._bot.answer_guest_query, query_id, results[0])
            await self._outbox.send(job.chat_id, guest_answer, ticket.until_recorded)
            return
        hint = None if results else _INLINE_HINT
        await self._outbox.call(
            partial(
                self._bot.answer_inline_query, query_id, results, cache_time=0, is_personal=True, button=hint
            )
        )


def _is_tagging(job: Job) -> bool:
    return job.command in (None, "tag")


def _rendered_answer(job: Job, request: Request) -> Rendered:
    # Only a user can be prompted: Telegram has no way to ask a channel for a reply.
    return render(answer(request, job.view), with_buttons=job.repeatable, with_prompt=job.user_id is not None)
