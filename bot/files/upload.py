"""A user's file while it is being read."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property
from pathlib import PurePath
from typing import IO

from semcore.tables import encoding_of, is_workbook, watched

MAX_FILE_ROWS = 100_000


@dataclass(frozen=True)
class Attachment:
    name: str
    """The sender's claim, and possibly empty: never use it as a path."""
    open: Callable[[], IO[bytes]]
    """A fresh, seekable stream each time."""
    max_rows: int | None = MAX_FILE_ROWS


class Upload:
    """Every read repeats the latest line of progress, so no stage of the work is deaf to a cancellation."""

    def __init__(
        self, attachment: Attachment, progress: Callable[[str], None], clock: tzinfo | None = None
    ) -> None:
        self._attachment = attachment
        self._progress = progress
        self._line = "Reading the file"
        self.name = attachment.name[-80:] or "The file"
        self.path = PurePath(attachment.name)
        self.clock = clock
        """The time zone that the chat has set, if any."""
        self.max_rows = attachment.max_rows

    def open(self) -> AbstractContextManager[IO[bytes]]:
        return watched(self._attachment.open(), lambda: self._progress(self._line))

    @cached_property
    def encoding(self) -> str:
        with self.open() as stream:
            return "" if is_workbook(stream) else encoding_of(stream)

    def with_content(self, name: str, content: Callable[[], IO[bytes]]) -> "Upload":
        return Upload(Attachment(name, content, self.max_rows), self._progress, self.clock)

    def report(self, line: str) -> None:
        self._line = line
        self._progress(line)
