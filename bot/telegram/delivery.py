"""Putting a rendered answer into its chat."""

from contextlib import suppress
from functools import partial

from telegram import Bot, InputFile
from telegram.error import BadRequest, ChatMigrated

from bot.store.chats import Chats
from bot.telegram.outbox import Outbox
from bot.telegram.rendering import Markup, Rendered
from bot.telegram.retries import stored
from bot.telegram.ticket import Ticket
from bot.telegram.transport import call_plainly

_AS_HTML = {"parse_mode": "HTML", "link_preview_options": {"is_disabled": True}}
_FILE_REFUSED = "Telegram did not take the file that goes with this. Am I allowed to send files here?"


class Delivery:
    def __init__(self, bot: Bot, outbox: Outbox, chats: Chats) -> None:
        self._bot, self._outbox, self._chats = bot, outbox, chats

    async def deliver(self, ticket: Ticket, answer: Rendered, in_place_of: int | None = None) -> int | None:
        """Return the id of the message that holds the text."""
        message_id = None
        if in_place_of and answer.html and await self._replace(ticket, answer, in_place_of):
            message_id = in_place_of
        elif answer.html:
            message_id = await self.say(ticket, answer.html, answer.markup)
        for name, content in answer.files:
            if not await self._send_file(ticket, InputFile(content, name)):
                await self.say(ticket, _FILE_REFUSED)
                break
        return message_id

    async def say(self, ticket: Ticket, html: str, markup: Markup | None = None) -> int:
        return await self._send(ticket, "sendMessage", {"text": html, "reply_markup": markup, **_AS_HTML})

    async def _send_file(self, ticket: Ticket, file: InputFile) -> bool:
        """A group can forbid photos and allow files."""
        for kind in ("photo", "document") if file.filename.endswith(".png") else ("document",):
            with suppress(BadRequest):
                await self._send(ticket, f"send{kind.title()}", {kind: file})
                return True
        return False

    async def _replace(self, ticket: Ticket, answer: Rendered, message_id: int) -> bool:
        """False when the old answer is gone, or the new one asks for a reply, which no edit can."""
        if answer.markup and "force_reply" in answer.markup:
            return False
        chat_id = ticket.job.chat_id
        edit = {
            "chat_id": chat_id,
            "message_id": message_id,
            "text": answer.html,
            "reply_markup": answer.markup,
        }
        call = partial(call_plainly, self._bot, "editMessageText", edit | _AS_HTML)
        try:
            await self._outbox.send(chat_id, call, ticket.until_recorded)
        except BadRequest as error:
            return "not modified" in error.message.lower()
        except ChatMigrated:
            return False
        return True

    async def _send(self, ticket: Ticket, method: str, content: dict[str, object]) -> int:
        job = ticket.job
        reply = job.message_id and {"message_id": job.message_id, "allow_sending_without_reply": True}
        place = {"chat_id": job.chat_id, "reply_parameters": reply}
        topic = {"message_thread_id": job.thread_id, "direct_messages_topic_id": job.direct_topic_id}
        call = partial(call_plainly, self._bot, method, place | topic | content)
        try:
            return (await self._outbox.send(job.chat_id, call, ticket.until_recorded))["message_id"]
        except ChatMigrated as moved:
            await stored(self._chats.move, job.chat_id, moved.new_chat_id)
            # Message ids start anew in the supergroup.
            ticket.job = job._replace(chat_id=moved.new_chat_id, message_id=None)
            return await self._send(ticket, method, content)
