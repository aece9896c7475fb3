"""Refusing a zip file that would take too long, or too much memory, before it is parsed."""

import re
import zipfile
from dataclasses import dataclass
from typing import IO

from semcore.errors import SemcoreError
from semcore.tables.rows import MAX_TITLE_ROWS

MAX_UNPACKED_BYTES = 250_000_000
MAX_UNPACKING_RATIO = 100
MAX_PARSED_BYTES = 25_000_000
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
_NEVER_PARSED = re.compile(r"calcChain|pivotCache/|externalLinks/|drawings/|charts/|comments\d")
_END_OF_PIECE = re.compile(rb"</(?:\w{1,9}:)?(?:row|si)>|<row [^<>]*/>")
_VALUE = re.compile(rb"<(?:\w{1,9}:)?(?:v>|t[ >])[^<]")
_FORMULA_RESULT = re.compile(rb'</(?:\w{1,9}:)?f>\s*<(?:\w{1,9}:)?v>[^<]| t="str"')


def check_unpacked_size(name: str, archive: zipfile.ZipFile, bounded: bool) -> None:
    """zipfile yields no more than a part's declared size, so the declared sizes can be trusted."""
    unpacked = sum(part.file_size for part in archive.infolist())
    packed = sum(part.compress_size for part in archive.infolist())
    if unpacked > MAX_UNPACKING_RATIO * packed + _SMALL_BYTES or (bounded and unpacked > MAX_UNPACKED_BYTES):
        raise _too_large(name, f"unpacks to {unpacked / 1e6:,.0f} MB, which is too large")


def check_parsed_whole(name: str, archive: zipfile.ZipFile, bounded: bool) -> None:
    """For a format whose reader builds all of its XML in memory, at about ten times the size."""
    check_unpacked_size(name, archive, bounded)
    size = sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml"))
    if bounded and size > MAX_PARSED_BYTES:
        raise SemcoreError(
            f"{name} unpacks to {size / 1e6:,.0f} MB, and the limit for its format here is "
            f"{MAX_PARSED_BYTES // 10**6} MB. Save it as CSV or plain text."
        )


def survey_workbook(name: str, stream: IO[bytes], max_rows: int | None) -> bool:
    """Refuse what a parser should not be given, and tell whether any formula has a saved result.

    Looking through the parts takes a small share of the parser's time.
    """
    has_results = False
    with zipfile.ZipFile(stream) as archive:
        check_unpacked_size(name, archive, bounded=max_rows is not None)
        for part in archive.infolist():
            if part.filename.endswith((".xml", ".rels")) and not _NEVER_PARSED.search(part.filename):
                with archive.open(part) as content:
                    survey = _look_through(name, content)
                _check_part(name, survey, part.file_size, max_rows)
                has_results |= survey.has_results
    return has_results


@dataclass
class _Survey:
    pieces: int = 0
    filled: int = 0
    """The rows, or the strings, that hold something."""
    is_strings: bool = False
    has_results: bool = False


def _look_through(name: str, content: IO[bytes]) -> _Survey:
    survey, rest = _Survey(), b""
    while block := content.read(_BLOCK_BYTES):
        unseen = max(len(rest) - _LONGEST_TAG, 0)
        rest += block
        survey.has_results = survey.has_results or bool(_FORMULA_RESULT.search(rest, unseen))
        if end := _END_OF_PIECE.search(rest, unseen):
            survey.is_strings = end[0].endswith(b"si>")
            *pieces, rest = _END_OF_PIECE.split(rest)
            survey.pieces += len(pieces)
            survey.filled += sum(map(bool, map(_VALUE.search, pieces)))
        if len(rest) > MAX_PIECE_BYTES or rest.count(b"<") > MAX_PIECE_TAGS:
            raise _too_large(name, "has a cell, a row or formatting that is too large")
    return survey


def _check_part(name: str, survey: _Survey, size: int, max_rows: int | None) -> None:
    if survey.is_strings:
        if max_rows is not None and (survey.pieces > MAX_STRINGS or size > MAX_STRING_BYTES):
            raise _too_large(name, "unpacks to more text than can be held here")
    elif max_rows is not None and survey.filled > max_rows + MAX_TITLE_ROWS:
        raise SemcoreError(
            f"{name} has {survey.filled:,} rows on one sheet, and the limit here is {max_rows:,} rows. "
            "Split it."
        )
    elif survey.pieces > _EXCEL_ROWS:
        raise _too_large(name, "has more rows than a sheet can hold")


def _too_large(name: str, cause: str) -> SemcoreError:
    return SemcoreError(f"{name} {cause}. Save the columns that you need as CSV.")
