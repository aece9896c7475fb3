"""What each kind of job does."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from telegram import Bot, InlineQueryResultArticle, InlineQueryResultsButton
from telegram.constants import ChatType
from telegram.error import InvalidToken

from bot.commands.command import Command
from bot.commands.dispatch import CANCELLED, answer, command_for, refusal
from bot.commands.help import WELCOME
from bot.commands.reply import refuse
from bot.commands.request import JobCancelled, Request
from bot.commands.services import Services
from bot.jobs.batched_inbox import BatchedInbox
from bot.jobs.job import Job
from bot.jobs.queue import JobQueue
from bot.jobs.retries import stored
from bot.jobs.tasks import FatalError
from bot.jobs.workers import Workers
from bot.store.inbox import StoredJob
from bot.store.records import Answer
from bot.telegram.albums import Albums
from bot.telegram.delivery import Delivery
from bot.telegram.incoming import Incoming, job_from
from bot.telegram.long_jobs import FILE_TOO_BIG, MAX_IN_A_CHAT, TOO_MANY, LongJobs
from bot.telegram.mood_counter import MoodCounter
from bot.telegram.outbox import REFUSED, Outbox
from bot.telegram.progress import cancel_button, showing_progress
from bot.telegram.queries import article, query_results
from bot.telegram.rendering import Rendered, render
from bot.telegram.requests import Requests
from bot.telegram.rights import runs_chat
from bot.telegram.transport import MAX_DOWNLOAD

EXPIRED = "This button has expired. Please send the command again."
NOTHING_TO_READ = "I see no text there. I can read text, captions, quotes, stickers' emoji and files of text."
STALE_EDIT = "I have had other commands since this one, so editing it changes nothing. Please send it anew."

_INLINE_HINT = InlineQueryResultsButton("Type a text, or: sim, near, cluster…", start_parameter="inline")

log = logging.getLogger(__name__)


class Handlers:
    def __init__(
        self,
        services: Services,
        bot: Bot,
        outbox: Outbox,
        inbox: BatchedInbox,
        queue: JobQueue[Incoming],
        mood: MoodCounter,
    ) -> None:
        self._services, self._bot, self._outbox = services, bot, outbox
        self._inbox, self._queue, self._albums = inbox, queue, Albums()
        self._requests = Requests(services, bot, outbox, mood)
        self._workers = Workers(inbox)
        self._delivery = Delivery(bot, outbox, services.chats)
        self._long_jobs = LongJobs(bot, outbox, self._workers, services.settings)

    def enqueue(self, stored_job: StoredJob) -> None:
        try:
            job = job_from(stored_job)
        except (ValueError, TypeError):
            log.exception("A stored job could not be read, and was dropped")
            self._inbox.drop(stored_job.id)
        else:
            self._albums.see(job.content)
            self._queue.add(job, self)

    async def answer(self, job: Job[Incoming]) -> None:
        incoming, chats = job.content, self._services.chats
        with self._refusals_counted():
            if incoming.kind == "button":
                await self._acknowledge(incoming, None if incoming.command else EXPIRED)
            if incoming.kind == "message" or (incoming.kind == "button" and incoming.command):
                await self._message(job)
            elif incoming.kind == "cancel":
                await self._acknowledge(incoming, await self._cancel(incoming))
            elif incoming.kind in ("inline", "guest"):
                await self._query(job)
            elif incoming.kind == "moved":
                await stored(chats.move, incoming.target, incoming.moved_to)
            elif incoming.kind in ("added", "joined", "left"):
                await stored(chats.set_membership, incoming.chat_id, incoming.kind != "left")
            if incoming.kind == "added":
                await self._delivery.deliver(job, render(WELCOME))

    async def tell(self, job: Job[Incoming], sentence: str) -> None:
        incoming = job.content
        if incoming.kind == "stranger":
            sentence = f"This bot is private. To let you in, its operator needs this id: {incoming.chat_id}"
        with self._refusals_counted():
            if incoming.kind in ("inline", "guest"):
                await self._answer_query(job, [article(refuse(sentence), sentence)])
            elif incoming.query_id:
                await self._acknowledge(incoming, sentence)
            elif incoming.message_id:
                await self._delivery.say(job, sentence)

    @contextmanager
    def _refusals_counted(self) -> Iterator[None]:
        try:
            yield
        except InvalidToken as error:
            raise FatalError from error
        except REFUSED as error:
            log.warning("Telegram refused an answer", extra={"cause": type(error).__name__})
            self._services.stats.undeliverable += 1

    async def _message(self, job: Job[Incoming]) -> None:
        incoming, command, chats = job.content, command_for(job.content.command), self._services.chats
        place = (incoming.chat_id, incoming.message_id)
        earlier = await stored(chats.answer_to, *place) if incoming.edited else None
        if await self._albums.is_answered_elsewhere(incoming) or self._is_idle_edit(incoming, earlier):
            return
        is_setting_edited = incoming.edited and command and command.manages_chat
        if is_setting_edited and await stored(chats.has_answered_since, *place):
            await self.tell(job, STALE_EDIT)
            return
        request = await self._requests.request_for(job)
        rendered = self._refusal(job, command, request)
        if rendered is None and job.effort == "long":
            await self._delivery.deliver(job, await self._long_answer(job, request))
            return
        rendered = rendered or await self._work_out(job, request)
        self._services.stats.refusals += rendered.is_error
        in_place_of = incoming.target if rendered.replaces else earlier and earlier.message_id
        self._note_answer(job.content, await self._delivery.deliver(job, rendered, in_place_of))

    def _is_idle_edit(self, incoming: Incoming, earlier: Answer | None) -> bool:
        """A reaction can arrive as an edit that changes nothing."""
        if earlier or not incoming.edited:
            return bool(earlier and earlier.fingerprint == incoming.fingerprint(self._bot.token))
        # Every message of a private chat has an answer on record, unless /forget has erased it.
        return incoming.command == "forget" or (incoming.private and not incoming.album)

    async def _long_answer(self, job: Job[Incoming], request: Request) -> Rendered:
        """The job is acknowledged, unless it got its notice before a restart."""
        incoming, earlier = job.content, None
        if incoming.kind == "message" and not incoming.edited:
            earlier = await stored(self._services.chats.answer_to, incoming.chat_id, incoming.message_id)
        notice = partial(self._delivery.post_notice, job, "⏳ Working on it…", cancel_button(job))
        notice_id = earlier.message_id if earlier else await notice()
        self._note_answer(job.content, notice_id)
        job.step_aside()
        return await self._work_out(job, request, notice_id)

    async def _work_out(self, job: Job[Incoming], request: Request, notice_id: int | None = None) -> Rendered:
        work = partial(_rendered_answer, job.content)
        async with showing_progress(self._delivery, job, notice_id):
            with suppress(JobCancelled):
                if job.effort == "long":
                    return await self._long_jobs.run(job, request, work)
                return await self._workers.run(job, partial(work, request))
        return Rendered(CANCELLED)

    def _note_answer(self, incoming: Incoming, answer_id: int | None) -> None:
        """Remember which message an edit of this one should change. /forget leaves no such trace."""
        if answer_id and incoming.kind == "message" and incoming.message_id and incoming.command != "forget":
            given = Answer(answer_id, incoming.fingerprint(self._bot.token))
            self._inbox.record_answer(incoming.chat_id, incoming.message_id, given)

    async def _cancel(self, press: Incoming) -> str:
        """Return what to tell whoever pressed the button."""
        job = next((job for job in self._queue.jobs_in(press.chat_id) if job.id == press.target), None)
        if job is None or job.cancelled.is_set():
            return "That job has already ended."
        if job.content.user_id is None:
            if not await runs_chat(self._bot, self._outbox, press.chat_id, press.sender_id):
                return "Only this chat's admins can cancel it."
        elif job.content.user_id != press.user_id:
            return "Only the person who started it can cancel it."
        await self._queue.cancel(job)
        return "Cancelling."

    def _refusal(self, job: Job[Incoming], command: Command | None, request: Request) -> Rendered | None:
        incoming = job.content
        if command is None:
            return None
        if refused := refusal(command, request, has_file=bool(incoming.file_id)):
            return render(refused)
        if incoming.file_size > MAX_DOWNLOAD:
            return Rendered(FILE_TOO_BIG, is_error=True)
        if job.effort == "long":
            earlier = (each for each in self._queue.jobs_in(job.queue) if each.id < job.id)
            is_full = sum(each.effort == "long" for each in earlier) >= MAX_IN_A_CHAT
            return Rendered(TOO_MANY, is_error=True) if is_full else None
        has_tried_input = incoming.command is None or incoming.replied_text == ""
        if has_tried_input and command.needs_input and not incoming.text.strip():
            return Rendered(NOTHING_TO_READ, is_error=True)
        return None

    async def _acknowledge(self, press: Incoming, sentence: str | None) -> None:
        # A press that waited out a restart is too old to acknowledge, and is still answered in the chat.
        with suppress(*REFUSED):
            await self._outbox.call(partial(self._bot.answer_callback_query, press.query_id or "", sentence))

    async def _query(self, job: Job[Incoming]) -> None:
        query = job.content
        if query.kind == "inline" and query.command == "tag" and not query.text:
            await self._answer_query(job, [])
            return
        request = Request(
            self._services,
            query.command,
            query.text,
            # Only the person who types an inline query sees its results.
            private=query.kind == "inline",
            user_id=query.user_id,
            language=query.language,
            replied_text=query.replied_text,
        )
        work = partial(query_results, request, query.kind == "inline")
        await self._answer_query(job, await self._workers.run(job, work))

    async def _answer_query(self, job: Job[Incoming], results: list[InlineQueryResultArticle]) -> None:
        query, query_id = job.content, job.content.query_id or ""
        if query.kind == "guest":
            guest_answer = partial(self._bot.answer_guest_query, query_id, results[0])
            await self._outbox.send(query.chat_id, guest_answer, job.until_finished)
            return
        hint = None if results else _INLINE_HINT
        await self._outbox.call(
            partial(
                self._bot.answer_inline_query, query_id, results, cache_time=0, is_personal=True, button=hint
            )
        )


def _rendered_answer(incoming: Incoming, request: Request) -> Rendered:
    # Only a user can be prompted: Telegram has no way to ask a channel for a reply.
    can_reply = incoming.user_id is not None and incoming.chat_type != ChatType.CHANNEL
    echo = f"/{incoming.command} {incoming.text}" if incoming.source_id else None
    return render(answer(request, incoming.view), incoming.repeatable, can_reply, echo)
