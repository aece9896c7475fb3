"""What a file of any format is turned into before it is tagged."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from bot.content import Span
from bot.files.upload import Upload
from semcore import SemcoreError
from semcore.tagging import Speaker

MAX_CONTENT_BYTES = 40_000_000
"""A workbook can repeat one long text at no cost, and the result must fit Telegram's 50 MB."""
MAX_TEXT_LENGTH = 131_072
"""The most that the csv module takes in one cell, and so the limit for every format."""


@dataclass(frozen=True, slots=True)
class Entry:
    cells: Sequence[str]
    text: str
    speaker: Speaker | None = None
    """Only for a message in the sender's own words."""
    time: datetime | None = None


@dataclass(frozen=True)
class Document:
    """A file that has been read through once and found sound. `entries` reads it again."""

    unit: str
    """What an entry is called: a row, a line or a message."""
    count: int
    header: Sequence[str]
    entries: Callable[[], Iterator[Entry]]
    notes: Sequence[Sequence[Span]] = ()
    skipped: int = 0
    places: Mapping[str, int] = field(default_factory=dict)
    """Where the columns stand that the user named, by the names as typed."""
    question: str = ""
    """The name of a table's column of text."""

    @property
    def is_table(self) -> bool:
        return self.unit in ("row", "line")

    @property
    def is_chat(self) -> bool:
        return self.unit == "message"


class Meter:
    """Counts the first reading, so that a file past the limits is refused before any of it is tagged."""

    def __init__(self, upload: Upload, unit: str) -> None:
        self._upload = upload
        self._unit = unit
        self._bytes = 0
        self.count = 0

    def add(self, cells: Sequence[str]) -> None:
        self.count += 1
        if max(map(len, cells)) > MAX_TEXT_LENGTH:
            raise SemcoreError(
                f"{self._upload.name}: {self._unit} {self.count:,} has a text of over {MAX_TEXT_LENGTH:,} "
                "characters. Split it, or send it as a plain text file."
            )
        most = self._upload.max_rows
        if most is not None:
            self._bytes += len(",".join(cells).encode(errors="replace"))
            if self.count > most:
                raise self._refusal(f"{most:,} {self._unit}s")
            self.check_size(0)

    def check_size(self, padding: int) -> None:
        if self._upload.max_rows is not None and self._bytes + padding > MAX_CONTENT_BYTES:
            raise self._refusal(f"{MAX_CONTENT_BYTES // 10**6} MB of content")

    def _refusal(self, limit: str) -> SemcoreError:
        return SemcoreError(
            f"{self._upload.name} has more than {limit}, which is the limit here. "
            "Split it, or use the command line, which takes any size."
        )
