"""Rows of text, whatever the format that they came from."""

import re
import threading
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from semcore.errors import SemcoreError

MAX_COLUMNS = 2_000
MAX_TITLE_ROWS = 20
_ROWS_PER_TURN = 32
# Numbers, amounts, dates and times: what a column holds, and is seldom called.
_FIGURE = re.compile(r"[-+−$€£(]?[.,]?\d[\d\s.,:/+TZeE%)€-]*")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")

Record = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""


class Row(NamedTuple):
    line: int
    cells: list[str]
    after_gap: bool = False
    """Whether the row before it is empty."""

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def filled(self) -> dict[int, str]:
        return {column: text for column, cell in enumerate(self.cells) if (text := cell.strip())}

    @property
    def reach(self) -> int:
        """The number of cells up to the last that holds something."""
        return next((n for n in range(len(self.cells), 0, -1) if self.cells[n - 1].strip()), 0)


class Sheet(NamedTuple):
    name: str
    separator: str
    rows: Iterator[Row]


def name_key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())) or name.strip()


def is_figure(cell: str) -> bool:
    return _FIGURE.fullmatch(cell) is not None


def word_count(text: str) -> float:
    """A script with no spaces has a word for every two or three characters."""
    return sum(max(1, len(_UNSPACED.findall(word)) / 2.5) for word in text[:200].split())


def give_way() -> None:
    """Parsing holds the GIL; without this, other threads wait 5 ms each time that they need it."""
    if threading.active_count() > 1:
        time.sleep(0)


def filled_rows(name: str, records: Iterable[Record]) -> Iterator[Row]:
    after_gap = False
    for count, (line, cells) in enumerate(records):
        if count % _ROWS_PER_TURN == 0:
            give_way()
        if len(cells) > MAX_COLUMNS:
            if "".join(cells[MAX_COLUMNS:]).strip():
                raise SemcoreError(f"{name}, line {line}: there are more than {MAX_COLUMNS:,} columns.")
            del cells[MAX_COLUMNS:]
        empty = not any(map(str.strip, cells))
        if not empty:
            yield Row(line, cells, after_gap)
        after_gap = empty
