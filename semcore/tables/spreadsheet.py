"""CSV that Excel opens properly, and whose cells cannot run as formulas."""

import csv
import re
from collections.abc import Iterable
from io import BytesIO, TextIOWrapper
from typing import IO

Rows = Iterable[Iterable[object]]

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# Where the decimal mark is a comma, Excel starts a new cell at a semicolon, or at any line's end.
# A ;-) or a list's dash is left alone: with no bracket or bar to follow, it can call nothing.
_FORMULA_INSIDE = re.compile(
    r"""([;\r\n])(?=[ \t"]{0,9}(?:=(?![)(]?(?:\s*$|;))|[+\-@][^;\r\n)]{0,200}\w[(|!]\S))"""
)
_NUMBER = re.compile(r"\s*[+-]?(\d[\d.,]*|[.,]\d+)([eE][+-]?\d+)?%?\s*")


def write_csv(stream: IO[bytes], rows: Rows) -> None:
    """Write comma-separated UTF-8, with the byte-order mark that Excel needs. The stream stays open."""
    text = TextIOWrapper(stream, encoding="utf-8-sig", errors="replace", newline="")
    try:
        csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    finally:
        text.detach()


def csv_bytes(rows: Rows) -> bytes:
    stream = BytesIO()
    write_csv(stream, rows)
    return stream.getvalue()


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    value = _FORMULA_INSIDE.sub(r"\1'", value)
    return f"'{value}" if _FORMULA.match(value) and not _NUMBER.fullmatch(value) else value
