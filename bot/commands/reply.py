"""An answer, with no transport in it. All strings are plain text: the transport escapes them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import IO, Literal


@dataclass(frozen=True)
class Bold:
    text: str


@dataclass(frozen=True)
class Italic:
    text: str


@dataclass(frozen=True)
class Code:
    """For examples, which a tap copies, and for users' own words, which must not ping or link."""

    text: str


Span = str | Bold | Italic | Code


class Text:
    """A paragraph. Blocks are set apart by an empty line; within one, write line breaks yourself."""

    def __init__(self, *spans: Span) -> None:
        self.spans = spans


@dataclass(frozen=True)
class Table:
    """Aligned columns in fixed-width type. A phone shows about 32 characters of a row.

    `align` has an `l` or `r` for each column. A row of a single cell spans all columns.
    """

    rows: Sequence[Sequence[str]]
    align: str
    header: Sequence[str] = ()


Block = Text | Table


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


def say(*spans: Span) -> Reply:
    return Reply([Text(*spans)])


def refuse(*spans: Span) -> Reply:
    return Reply([Text(*spans)], is_error=True)
