"""Who runs a chat."""

from contextlib import suppress
from functools import partial

from telegram import Bot, ChatMember
from telegram.error import ChatMigrated

from bot.telegram.outbox import REFUSED, Outbox


async def runs_chat(bot: Bot, outbox: Outbox, chat_id: int, user_id: int) -> bool:
    with suppress(*REFUSED, ChatMigrated):
        member = await outbox.call(partial(bot.get_chat_member, chat_id, user_id))
        return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
    # Telegram only promises to answer that for a bot that is an admin itself.
    with suppress(*REFUSED, ChatMigrated):
        admins = await outbox.call(partial(bot.get_chat_administrators, chat_id))
        return any(admin.user.id == user_id for admin in admins)
    return False
