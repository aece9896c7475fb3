"""Putting a rendered answer into its chat."""

from contextlib import suppress
from functools import partial

from telegram import Bot, InputFile
from telegram.error import BadRequest, ChatMigrated

from bot.jobs.job import Job
from bot.jobs.retries import stored
from bot.store.chats import Chats
from bot.telegram.incoming import Incoming
from bot.telegram.outbox import Outbox
from bot.telegram.rendering import Markup, Rendered
from bot.telegram.transport import call_plainly

_AS_HTML = {"parse_mode": "HTML", "link_preview_options": {"is_disabled": True}}
_FILE_REFUSED = "Telegram did not take the file that goes with this. Am I allowed to send files here?"


class Delivery:
    def __init__(self, bot: Bot, outbox: Outbox, chats: Chats) -> None:
        self._bot, self._outbox, self._chats = bot, outbox, chats

    async def deliver(
        self, job: Job[Incoming], answer: Rendered, in_place_of: int | None = None
    ) -> int | None:
        """Return the id of the message that holds the text."""
        message_id = None
        if in_place_of and answer.html and await self._replace(job, answer, in_place_of):
            message_id = in_place_of
        elif answer.html:
            text: dict[str, object] = {"text": answer.html, "reply_markup": answer.markup, **_AS_HTML}
            if answer.replies_to_source:
                text["reply_parameters"] = _replying_to(job.content.source_id)
            message_id = await self._send(job, "sendMessage", text)
        for name, content in answer.files:
            if not await self._send_file(job, InputFile(content, name)):
                await self.say(job, _FILE_REFUSED)
                break
        return message_id

    async def say(self, job: Job[Incoming], html: str) -> int:
        return await self._send(job, "sendMessage", {"text": html, **_AS_HTML})

    async def post_notice(self, job: Job[Incoming], text: str, markup: Markup) -> int:
        return await self._send(job, "sendMessage", {"text": text, "reply_markup": markup}, is_answer=False)

    async def edit_notice(self, job: Job[Incoming], message_id: int, text: str, markup: Markup) -> None:
        chat_id = job.content.chat_id
        edit = {"chat_id": chat_id, "message_id": message_id, "text": text, "reply_markup": markup}
        await self._outbox.send(chat_id, partial(call_plainly, self._bot, "editMessageText", edit))

    async def delete(self, job: Job[Incoming], message_id: int) -> None:
        await self._outbox.call(partial(self._bot.delete_message, job.content.chat_id, message_id))

    async def _send_file(self, job: Job[Incoming], file: InputFile) -> bool:
        """A group can forbid photos and allow files."""
        for kind in ("photo", "document") if file.filename.endswith(".png") else ("document",):
            with suppress(BadRequest):
                await self._send(job, f"send{kind.title()}", {kind: file})
                return True
        return False

    async def _replace(self, job: Job[Incoming], answer: Rendered, message_id: int) -> bool:
        """False when the old answer is gone, or the new one asks for a reply, which no edit can."""
        if answer.markup and "force_reply" in answer.markup:
            return False
        chat_id = job.content.chat_id
        edit = {
            "chat_id": chat_id,
            "message_id": message_id,
            "text": answer.html,
            "reply_markup": answer.markup,
        }
        call = partial(call_plainly, self._bot, "editMessageText", edit | _AS_HTML)
        try:
            await self._outbox.send(chat_id, call, job.until_finished)
        except BadRequest as error:
            return "not modified" in error.message.lower()
        except ChatMigrated:
            return False
        return True

    async def _send(
        self, job: Job[Incoming], method: str, content: dict[str, object], is_answer: bool = True
    ) -> int:
        to = job.content
        place = {"chat_id": to.chat_id, "reply_parameters": _replying_to(to.message_id)}
        topic = {"message_thread_id": to.thread_id, "direct_messages_topic_id": to.direct_topic_id}
        call = partial(call_plainly, self._bot, method, place | topic | content)
        try:
            sent = await self._outbox.send(to.chat_id, call, job.until_finished if is_answer else None)
        except ChatMigrated as moved:
            await stored(self._chats.move, to.chat_id, moved.new_chat_id)
            # Message ids start anew in the supergroup.
            job.content = to._replace(chat_id=moved.new_chat_id, message_id=None)
            return await self._send(job, method, content | {"reply_parameters": None}, is_answer)
        return sent["message_id"]


def _replying_to(message_id: int | None) -> dict[str, object] | None:
    return {"message_id": message_id, "allow_sending_without_reply": True} if message_id else None
