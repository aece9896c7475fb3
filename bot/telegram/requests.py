"""From a message to its request, with what Telegram has to be asked about the chat."""

from dataclasses import replace

from telegram import Bot
from telegram.constants import ChatType

from bot.commands.dispatch import command_for
from bot.commands.request import Request
from bot.commands.services import Services
from bot.jobs.job import Job
from bot.telegram.incoming import Incoming
from bot.telegram.mood_counter import MoodCounter
from bot.telegram.outbox import Outbox
from bot.telegram.rights import runs_chat


class Requests:
    def __init__(self, services: Services, bot: Bot, outbox: Outbox, mood: MoodCounter) -> None:
        self._services, self._bot, self._outbox, self._mood = services, bot, outbox, mood

    async def request_for(self, job: Job[Incoming]) -> Request:
        incoming, command = job.content, command_for(job.content.command)
        request = Request(
            self._services,
            incoming.command,
            incoming.text,
            chat_id=incoming.chat_id,
            private=incoming.private,
            user_id=incoming.user_id,
            language=incoming.language,
            is_admin=incoming.user_id in self._services.settings.admins,
            # Only a chat's admins can speak in its own name.
            may_configure=incoming.private or incoming.sender_id == incoming.chat_id,
            message_id=incoming.message_id,
            sent_at=incoming.date,
            is_forwarded=incoming.forwarded,
            is_brief=not incoming.private and incoming.kind == "message" and incoming.repeatable,
            choice=incoming.choice,
            replied_text=incoming.replied_text,
            progress=job.report,
        )
        if incoming.private or command is None:
            return request
        is_empty = not (incoming.text.strip() or incoming.file_id) and incoming.replied_text is None
        if incoming.chat_type == ChatType.GROUP and command.name == "tag" and is_empty:
            return replace(request, sees_replies=await self._sees_everything(incoming.chat_id))
        if (command.manages_chat or incoming.file_id) and incoming.user_id:
            is_chats_admin = await runs_chat(self._bot, self._outbox, incoming.chat_id, incoming.user_id)
            request = replace(request, may_configure=is_chats_admin)
        if command.name == "mood":
            await self._mood.count(incoming.chat_id, before=incoming.message_id)
            request = replace(request, sees_all_messages=await self._sees_everything(incoming.chat_id))
        return request

    async def _sees_everything(self, chat_id: int) -> bool:
        me = await self._outbox.call(self._bot.get_me)
        return me.can_read_all_group_messages or await runs_chat(self._bot, self._outbox, chat_id, me.id)
