"""A message to the bot, with no front end in it."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from bot.commands.services import Services
from bot.files.upload import Attachment
from bot.store.records import ChatSettings
from semcore import Engine, SemcoreError

_COMMAND = re.compile(r"\s*/([A-Za-z0-9_]+)(?:@(\w+))?(?![\w/])[^\S\n]*")


class JobCancelled(Exception):
    """Raised by `Request.progress` once the user has cancelled the job. Let it pass."""


def _ignore_progress(_: str) -> None:
    return None


@dataclass(frozen=True)
class Request:
    services: Services
    command: str | None
    """In lower case and without the slash; None for plain text."""
    text: str
    """What follows the command, as typed."""
    chat_id: int | None = None
    """None where the bot has no chat of its own, as in inline mode."""
    private: bool = True
    user_id: int | None = None
    language: str = ""
    """Of the user's client, as an IETF tag."""
    is_admin: bool = False
    """One of the bot's admins, as the terminal's user is."""
    may_configure: bool = True
    """False for a group's ordinary members."""
    sees_all_messages: bool = True
    """False in a group where privacy mode hides ordinary messages from the bot."""
    sees_replies: bool = True
    """False where it also hides the message that a command replies to."""
    message_id: int | None = None
    sent_at: float = field(default_factory=time.time)
    is_forwarded: bool = False
    is_brief: bool = False
    """Others read along, so a line or two will do, with the rest behind a button."""
    choice: str = ""
    """What a pressed button stands for. It need not be anything that the bot offered."""
    replied_text: str | None = None
    attachment: Attachment | None = None
    progress: Callable[[str], None] = _ignore_progress
    """Long work reports a short line here, as often as it likes; this is also where it is cancelled."""

    @cached_property
    def chat(self) -> ChatSettings:
        return self.services.chat_settings(self.chat_id)

    def engine(self, model: str | None = None) -> Engine:
        """The model that the message names, or else the chat's, or else the operator's."""
        models = self.services.models
        return models.get(model) if model else models.for_chat(self.chat)

    def local_time(self, moment: float | None = None) -> datetime:
        return datetime.fromtimestamp(time.time() if moment is None else moment, self.chat.clock)

    def change_chat(self, edit: Callable[[ChatSettings], ChatSettings]) -> None:
        self.services.chats.change(self.chat_to_manage(), edit)

    def chat_to_manage(self) -> int:
        if self.chat_id is None or not self.may_configure:
            raise SemcoreError("Only this group's admins can change that.")
        return self.chat_id


def split_command(message: str) -> tuple[str | None, str | None, str]:
    """The command, the bot that it is addressed to, and the rest."""
    match = _COMMAND.match(message)
    if match is None:
        return None, None, message
    return match[1].lower(), match[2], message[match.end() :]
