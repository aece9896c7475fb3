"""What a reply says, with no layout in it. All strings are plain text: the front end escapes them."""

from collections.abc import Sequence
from dataclasses import dataclass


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
class Bar:
    share: float
    """From -1 to 1, of the longest bar."""


@dataclass(frozen=True)
class Heading:
    """A row that spans the columns and starts a group of rows. With no text, it only parts two groups."""

    text: str = ""


@dataclass(frozen=True)
class Note:
    """A row that spans the columns."""

    text: str


Cell = str | Bar
Row = Sequence[Cell] | Heading | Note


@dataclass(frozen=True)
class Table:
    rows: Sequence[Row]
    align: str
    """An `l` or an `r` for each column."""
    header: Sequence[str] = ()


Block = Text | Table
