"""Putting a rendered answer into its chat."""

from functools import partial
from typing import Any

from telegram import Bot, InlineKeyboardMarkup, LinkPreviewOptions, Message, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated

from bot.store.chats import Chats
from bot.telegram.outbox import Outbox
from bot.telegram.rendering import Rendered
from bot.telegram.retries import stored
from bot.telegram.ticket import Ticket

AS_HTML: dict[str, Any] = {"parse_mode": ParseMode.HTML, "link_preview_options": LinkPreviewOptions(True)}
_FILE_REFUSED = "Telegram did not take the file that goes with this. Am I allowed to send files here?"


class Delivery:
    def __init__(self, bot: Bot, outbox: Outbox, chats: Chats) -> None:
        self._bot, self._outbox, self._chats = bot, outbox, chats

    async def deliver(self, ticket: Ticket, answer: Rendered, in_place_of: int | None = None) -> int | None:
        """Return the id of the message that holds the text."""
        message_id = None
        if in_place_of and answer.html and await self._edit(ticket, answer, in_place_of):
            message_id = in_place_of
        elif answer.html:
            message_id = (await self.say(ticket, answer.html, answer.markup)).id
        try:
            for name, content in answer.files:
                kind = "photo" if name.endswith(".png") else "document"
                await self._send(ticket, getattr(self._bot, f"send_{kind}"), filename=name, **{kind: content})
        except BadRequest:
            await self.say(ticket, _FILE_REFUSED)
        return message_id

    async def say(self, ticket: Ticket, html: str, markup: object = None) -> Message:
        return await self._send(ticket, self._bot.send_message, text=html, reply_markup=markup, **AS_HTML)

    async def _edit(self, ticket: Ticket, answer: Rendered, message_id: int) -> bool:
        """False when the old answer is gone, or the new one asks for a reply, which no edit can."""
        if answer.markup is not None and not isinstance(answer.markup, InlineKeyboardMarkup):
            return False
        chat_id = ticket.job.chat_id
        edit = partial(
            self._bot.edit_message_text,
            answer.html,
            chat_id,
            message_id,
            reply_markup=answer.markup,
            **AS_HTML,
        )
        try:
            await self._outbox.send(chat_id, edit, ticket.until_recorded)
        except BadRequest as error:
            return "not modified" in error.message.lower()
        except ChatMigrated:
            return False
        return True

    async def _send(self, ticket: Ticket, method: Any, **content: object) -> Message:
        job = ticket.job
        reply = ReplyParameters(job.message_id, allow_sending_without_reply=True) if job.message_id else None
        call = partial(
            method, job.chat_id, message_thread_id=job.thread_id, reply_parameters=reply, **content
        )
        try:
            return await self._outbox.send(job.chat_id, call, ticket.until_recorded)
        except ChatMigrated as moved:
            await stored(self._chats.move, job.chat_id, moved.new_chat_id)
            # Message ids start anew in the supergroup.
            ticket.job = job._replace(chat_id=moved.new_chat_id, message_id=None)
            return await self._send(ticket, method, **content)
