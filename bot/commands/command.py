from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.commands.reply import Reply
from bot.commands.request import Request

Effort = Literal["none", "text", "words", "long"]
"""What a command needs of the engine: nothing, a reading of a text, the word tools, or a long job."""


class Form(NamedTuple):
    meaning: str
    """What the fields are, to follow "/name takes"."""
    fill: Callable[[list[str], list[str]], str]
    """The fields, from a user's words of one kind and their other words."""


@dataclass(frozen=True)
class Command:
    """A row of the command table, which feeds dispatch, /help and Telegram's menu."""

    name: str
    summary: str
    """A few words with no full stop, for the menu."""
    run: Callable[[Request], Reply]
    """Called on a worker thread. It refuses bad input by raising `SemcoreError`."""
    examples: tuple[str, ...] = ()
    """Whole messages that work on the default model. The first is shown beside a refusal."""
    details: str = ""
    """A few short lines on the fields and options, for `/help name`."""
    form: Form | None = None
    """Offered to someone who guesses at the grammar."""
    needs_input: bool = True
    """With no text, replied-to text or file, the bot shows an example and asks."""
    reads_files: bool = False
    admin_only: bool = False
    effort: Effort = "none"
    """With a file, it is always "long"."""
    manages_chat: bool = False
    """Reads or changes what is stored for a chat, so it does not work inline."""

    @property
    def works_anywhere(self) -> bool:
        """Whether it can be run from a button, inline or as a guest."""
        return not (self.manages_chat or self.admin_only or self.effort == "long")
