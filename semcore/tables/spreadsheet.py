"""CSV that Excel opens properly, and whose cells cannot run as formulas."""

import csv
import re
from collections.abc import Iterable
from io import BytesIO, TextIOWrapper
from typing import IO

Rows = Iterable[Iterable[object]]

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# Where the decimal mark is a comma, Excel starts a new cell at a semicolon. A ;-) is left alone.
_FORMULA_AFTER_SEMICOLON = re.compile(r";(?= ?(?:=[\w(\"]|[+\-@]\w{1,40}[(|]))")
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
    if ";" in value:
        value = _FORMULA_AFTER_SEMICOLON.sub(";'", value)
    return f"'{value}" if _FORMULA.match(value) and not _NUMBER.fullmatch(value) else value
