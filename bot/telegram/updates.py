"""From an update to the job that it asks for, if it is addressed to this bot."""

import re
import time
from typing import cast, get_args

from telegram import CallbackQuery, ChatMember, ChatMemberUpdated, Message, Update, User
from telegram.constants import ChatID, ChatType

from bot.commands.dispatch import command_for
from bot.commands.own_input import has_own_input
from bot.commands.reply import View
from bot.commands.request import split_command
from bot.commands.table import TABLE
from bot.store.records import KEEP_MESSAGE_IDS
from bot.telegram.incoming import Incoming, Overheard
from bot.telegram.message_text import plain, prose
from bot.telegram.rendering import CANCEL, FROM_REPLY, MAX_ECHO, echoed_input, prompted_command

ALLOWED_UPDATES = [
    "message", "edited_message", "channel_post", "edited_channel_post",
    "guest_message", "inline_query", "callback_query", "my_chat_member",
]  # fmt: skip

_SHARED_SENDERS = {ChatID.ANONYMOUS_ADMIN, ChatID.FAKE_CHANNEL, ChatID.SERVICE_CHAT}
_GONE = (ChatMember.LEFT, ChatMember.BANNED)
_GROUPS = (ChatType.GROUP, ChatType.SUPERGROUP)
_MEDIA_TYPES = ("image/", "video/", "audio/")


def read_update(update: Update, me: User) -> Incoming | Overheard | None:
    if message := update.message or update.channel_post:
        return _move(message) or _addressed(message, me) or _overheard(update.update_id, message)
    if message := update.edited_message or update.edited_channel_post:
        # A moving live location, or a reaction to an old message, also comes as an edit.
        is_old = (message.edit_date or message.date) - message.date > KEEP_MESSAGE_IDS
        job = None if is_old or message.location else _addressed(message, me)
        return job and job._replace(edited=True)
    if update.callback_query:
        return _pressed(update.callback_query)
    if query := update.inline_query:
        user_id = query.from_user.id
        language = query.from_user.language_code or ""
        job = Incoming("inline", user_id, user_id, user_id, language, time.time(), query_id=query.id)
        return _with_query(job, query.query)
    if update.guest_message:
        return _summoned(update.guest_message, me)
    if change := update.my_chat_member:
        return _membership(change)
    return None


def _move(message: Message) -> Incoming | None:
    """Both chats get a notice, and whichever is handled first carries the settings over."""
    old, new = message.migrate_from_chat_id, message.migrate_to_chat_id
    here = message.chat.id
    return Incoming("moved", here, target=old or here, moved_to=new or here) if old or new else None


def _addressed(message: Message, me: User) -> Incoming | None:
    command, addressee, text = split_command(plain(message))
    private = message.chat.type == ChatType.PRIVATE
    is_for_another = addressee is not None and addressee.lower() != (me.username or "").lower()
    if is_for_another or _is_automatic(message, me) or (message.forward_origin and not private):
        return None
    replied = _replied_to(message)
    if command is None:
        if replied and replied.from_user and replied.from_user.id == me.id:
            command = prompted_command(replied.text or "")
        has_content = text or message.effective_attachment or "rich_message" in message.api_kwargs
        if command or (private and has_content):
            return _with_input(_from_sender(message), message, command)
        if _mention(me).search(text):
            asked = _with_input(_from_sender(message), message, "tag")
            return _with_reply(asked._replace(text=_mention(me).sub("", asked.text).strip()), message)
        return None
    if command not in TABLE and not private:
        return None
    if message.forward_origin and command in TABLE and TABLE[command].manages_chat:
        # Someone else's /forget is something to read, and not to obey.
        return _from_sender(message)._replace(text=prose(message))
    return _with_reply(_with_input(_from_sender(message), message, command), message)


def _overheard(update_id: int, message: Message) -> Overheard | None:
    is_group = message.chat.type in _GROUPS
    text = prose(message)
    is_own_words = not (message.forward_origin or message.via_bot or _is_from_bot(message))
    if is_group and is_own_words and text and not text.startswith("/"):
        return Overheard(update_id, message.chat.id, message.id, message.date.timestamp(), text)
    return None


def _membership(change: ChatMemberUpdated) -> Incoming:
    was_in, is_in = (each.status not in _GONE for each in (change.old_chat_member, change.new_chat_member))
    is_new_to_group = is_in and not was_in and change.chat.type in _GROUPS
    return Incoming("added" if is_new_to_group else "joined" if is_in else "left", change.chat.id)


def _pressed(query: CallbackQuery) -> Incoming:
    """The data need not be anything that the bot sent, so it only ever picks what to do with this chat's
    own message."""
    user, answer = query.from_user, query.message
    chat_id = answer.chat.id if answer else user.id
    press = Incoming(
        "button", chat_id, user.id, user.id, user.language_code or "", time.time(), query_id=query.id
    )
    name, _, argument = (query.data or "").partition(":")
    if name == CANCEL and re.fullmatch("[0-9]{1,18}", argument):
        return press._replace(kind="cancel", target=int(argument))
    view, _, choice = argument.partition(":")
    command = TABLE.get(name.removeprefix(FROM_REPLY))
    if not (isinstance(answer, Message) and command and command.works_anywhere and view in get_args(View)):
        return press
    if (source := _replied_to(answer)) is None:
        return press
    presser = {
        name: getattr(press, name) for name in ("kind", "chat_id", "sender_id", "user_id", "language", "date")
    }
    pressed = _from_sender(source)._replace(
        **presser, query_id=query.id, view=cast(View, view), choice=choice, target=answer.id
    )
    if name.startswith(FROM_REPLY):
        text = echoed_input(answer.text or "")
        return pressed._replace(
            command=command.name, text=text, replied_text=prose(source), source_id=source.id
        )
    asked = _with_input(pressed, source, command.name)
    asked = (
        asked._replace(text=_mention(answer.from_user).sub("", asked.text)) if not asked.private else asked
    )
    return asked if asked.text.strip() or asked.file_id or not command.needs_input else press


def _mention(me: User | None) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)@{re.escape((me and me.username) or '')}\b[,:]?", re.IGNORECASE)


def _summoned(message: Message, me: User) -> Incoming:
    """A guest message's chat id may be another chat's too, so nothing is looked up or kept under it."""
    sender = _from_sender(message)
    job = Incoming("guest", sender.sender_id, sender.sender_id, sender.user_id, sender.language, sender.date)
    job = _with_query(job, _mention(me).sub("", plain(message)))
    return job._replace(query_id=message.guest_query_id, replied_text=_with_reply(job, message).replied_text)


def _with_query(job: Incoming, query: str) -> Incoming:
    """Outside the bot's own chats a command may come without its slash, and anything else is tagged."""
    command, _, text = split_command(query)
    if command is None:
        first, _, rest = split_command(f"/{query.lstrip()}")
        tool = TABLE.get(first or "")
        command, text = (first, rest) if tool and tool.needs_input and tool.works_anywhere else ("tag", query)
    return job._replace(command=command, text=text.strip())


def _from_sender(message: Message) -> Incoming:
    user_id = message.from_user.id if message.from_user else None
    if message.sender_chat or user_id in _SHARED_SENDERS:
        user_id = None
    return Incoming(
        "message",
        message.chat.id,
        sender_id=user_id or (message.sender_chat or message.chat).id,
        user_id=user_id,
        language=(message.from_user and message.from_user.language_code) or "",
        date=(message.edit_date or message.date).timestamp(),
        private=message.chat.type == ChatType.PRIVATE,
        chat_type=message.chat.type,
        forwarded=message.forward_origin is not None,
        album=message.media_group_id or "",
        message_id=message.id,
        thread_id=message.message_thread_id if message.is_topic_message else None,
        direct_topic_id=message.direct_messages_topic.topic_id if message.direct_messages_topic else None,
    )


def _with_input(job: Incoming, message: Message, command: str | None) -> Incoming:
    typed_command, _, text = split_command(prose(message, mark_code=command in (None, "tag")))
    if command and not typed_command:
        # The input starts a line, where the grammar allows for a phone's capital.
        text = f"\n{text}"
    return _with_file(job._replace(command=command, text=text), message)


def _with_reply(job: Incoming, message: Message) -> Incoming:
    command, replied = command_for(job.command), _replied_to(message)
    if command is None or job.file_id:
        return job
    has_input = has_own_input(command.name, job.text)
    if message.quote:
        job = job._replace(replied_text=message.quote.text)
    elif replied:
        # A word command's own fields go with a file, but /tag's own text takes its place.
        if command.reads_files and not (has_input and command.name == "tag"):
            job = _with_file(job, replied)
        job = job if job.file_id else job._replace(replied_text=prose(replied))
    elif message.external_reply:
        job = job._replace(replied_text="")
    if job.file_id or has_input or not job.replied_text:
        return job._replace(repeatable=not job.file_id)
    if message.quote and command.name == "tag":
        job = job._replace(text=f"{job.text}\n{job.replied_text}".strip())
    is_echoed = len(job.text) <= MAX_ECHO and (command.name == "tag" or not message.quote)
    source_id = replied.id if replied and is_echoed else None
    return job._replace(repeatable=source_id is not None, source_id=source_id)


def _with_file(job: Incoming, message: Message) -> Incoming:
    document = message.document
    if document is None or message.animation or (document.mime_type or "").startswith(_MEDIA_TYPES):
        return job
    name, size = document.file_name or "", document.file_size or 0
    return job._replace(file_id=document.file_id, file_name=name, file_size=size)


def _replied_to(message: Message) -> Message | None:
    """In a forum, a message that replies to nothing still points at its topic's creation notice."""
    replied = message.reply_to_message
    return replied if replied and not replied.forum_topic_created else None


def _is_automatic(message: Message, me: User) -> bool:
    return _is_from_bot(message) or bool(message.via_bot and message.via_bot.id == me.id)


def _is_from_bot(message: Message) -> bool:
    sender = message.from_user
    return bool(sender and sender.is_bot and not message.sender_chat and sender.id not in _SHARED_SENDERS)
