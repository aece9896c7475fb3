"""Refusing a zip file that would take too long, or too much memory, before it is parsed."""

import re
import zipfile
from dataclasses import dataclass
from typing import IO, Any

from semcore.errors import SemcoreError
from semcore.tables.rows import MAX_TITLE_ROWS

MAX_UNPACKED_BYTES = 250_000_000
MAX_UNPACKING_RATIO = 100
MAX_STRINGS = 1_000_000
MAX_STRING_BYTES = 60_000_000
"""A workbook's distinct strings are held in memory; its rows are not."""
MAX_PIECE_BYTES = 8_000_000
MAX_PIECE_TAGS = 150_000
"""A piece is what the XML parser builds whole: one row, one string, or else all of a part."""

# Any workbook may unpack this far, however well it was packed.
_SMALL_BYTES = 10_000_000
_BLOCK_BYTES = 256_000
_LONGEST_TAG = 1_000
_EXCEL_ROWS = 1_048_576
_END_OF_PIECE = re.compile(rb"</(?:\w{1,9}:)?(?:row|si)>|<row [^<>]*/>")
_VALUE = re.compile(rb"<(?:\w{1,9}:)?(?:v>|t[ >])[^<]")
_FORMULA_RESULT = re.compile(rb'</(?:\w{1,9}:)?f>\s*<(?:\w{1,9}:)?v>[^<]| t="str"')


def check_unpacked_size(name: str, archive: zipfile.ZipFile, bounded: bool) -> None:
    """zipfile yields no more than a part's declared size, so the declared sizes can be trusted."""
    unpacked = sum(part.file_size for part in archive.infolist())
    packed = sum(part.compress_size for part in archive.infolist())
    if unpacked > MAX_UNPACKING_RATIO * packed + _SMALL_BYTES or (bounded and unpacked > MAX_UNPACKED_BYTES):
        raise _too_large(name, f"unpacks to {unpacked / 1e6:,.0f} MB, which is too large")


@dataclass
class Survey:
    pieces: int = 0
    filled: int = 0
    """The rows, or the strings, that hold something."""
    has_results: bool = False


class WorkbookArchive(zipfile.ZipFile):
    """Looks through each part before a parser gets it, which takes a small share of the parser's time."""

    def __init__(self, name: str, stream: IO[bytes], max_rows: int | None) -> None:
        super().__init__(stream)
        self._name = name
        self._max_rows = max_rows
        self._surveys: dict[str, Survey] = {}
        check_unpacked_size(name, self, bounded=max_rows is not None)

    def open(self, name: Any, *arguments: Any, **options: Any) -> IO[bytes]:
        self.survey(name)
        return super().open(name, *arguments, **options)

    def check_rows(self, title: str, part: str) -> None:
        filled = self.survey(part).filled
        if self._max_rows is not None and filled > self._max_rows + MAX_TITLE_ROWS:
            raise SemcoreError(
                f"{self._name} has {filled:,} rows on the sheet “{title[:40]}”, and the limit here is "
                f"{self._max_rows:,} rows. Split it."
            )
        if self.survey(part).pieces > _EXCEL_ROWS:
            raise _too_large(self._name, "has more rows than a sheet can hold")

    def check_strings(self, part: str) -> None:
        too_many = self.survey(part).pieces > MAX_STRINGS or self.getinfo(part).file_size > MAX_STRING_BYTES
        if too_many and self._max_rows is not None:
            raise _too_large(self._name, "unpacks to more text than can be held here")

    def survey(self, part: str) -> Survey:
        if part not in self._surveys:
            self._surveys[part] = self._look_through(part)
        return self._surveys[part]

    def _look_through(self, part: str) -> Survey:
        survey, rest = Survey(), b""
        with super().open(part) as content:
            while block := content.read(_BLOCK_BYTES):
                unseen = max(len(rest) - _LONGEST_TAG, 0)
                rest += block
                survey.has_results = survey.has_results or bool(_FORMULA_RESULT.search(rest, unseen))
                if _END_OF_PIECE.search(rest, unseen):
                    *pieces, rest = _END_OF_PIECE.split(rest)
                    survey.pieces += len(pieces)
                    survey.filled += sum(map(bool, map(_VALUE.search, pieces)))
                if len(rest) > MAX_PIECE_BYTES or rest.count(b"<") > MAX_PIECE_TAGS:
                    raise _too_large(self._name, "has a cell, a row or formatting that is too large")
        return survey


def _too_large(name: str, cause: str) -> SemcoreError:
    return SemcoreError(f"{name} {cause}. Save the columns that you need as CSV.")
