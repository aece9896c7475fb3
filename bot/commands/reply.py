"""An answer, with no front end in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import IO, Literal

from bot.content import Block, Span, Text


@dataclass(frozen=True)
class File:
    """A `.png` is shown as a picture. Large content can be an open binary file."""

    name: str
    content: bytes | IO[bytes]

    def stream(self) -> IO[bytes]:
        """The content, from its start."""
        if isinstance(self.content, bytes):
            return BytesIO(self.content)
        self.content.seek(0)
        return self.content


View = Literal["text", "chart", "csv"]


@dataclass(frozen=True)
class Button:
    """Runs `command` on the input of the message that was answered, so nothing has to be stored."""

    label: str
    command: str
    view: View = "text"
    choice: str = ""
    """Comes back as the request's `choice`."""


@dataclass(frozen=True)
class Reply:
    blocks: Sequence[Block]
    """The most important first: of a reply too long for one message, Telegram shows the start."""
    files: Sequence[File] = ()
    """Always sent."""
    chart: Callable[[], File] | None = None
    csv: Callable[[], File] | None = None
    """The chart and the CSV are made on demand: by a button, which they get unasked, or by `--out`."""
    buttons: Sequence[Button] = ()
    data: object = None
    """For `--json`: an engine result, or plain values. Dataclasses and numpy values are converted."""
    is_error: bool = False
    asks_for_input: bool = False
    replaces: bool = False
    """It takes the place of the message whose button was pressed."""
    is_serious: bool = False
    """It answers a serious message, which must not be quoted beside it."""


def say(*spans: Span) -> Reply:
    return Reply([Text(*spans)])


def refuse(*spans: Span) -> Reply:
    return Reply([Text(*spans)], is_error=True)
