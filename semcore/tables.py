"""Tables as people save them: delimited text or a workbook, with whatever stands above the header."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO

from semcore.errors import SemcoreError
from semcore.table_formats import Row, Sheet, sheets

MAX_COLUMNS = 2_000
_HEAD_ROWS = 60
_MAX_TITLE_ROWS = 20
# Numbers, amounts, dates and times: what a column holds, and is seldom called.
_FIGURE = re.compile(r"[-+−$€£]?[.,]?\d[\d\s.,:/+TZeE%-]*")


@dataclass(frozen=True)
class Table:
    """`rows` are the non-empty rows below the header, and can be gone through once."""

    sheet: str
    separator: str
    """Empty for a workbook."""
    header: Row | None
    titles: tuple[Row, ...]
    sample: tuple[Row, ...]
    rows: Iterator[Row]

    @property
    def names(self) -> list[str]:
        return [" ".join(cell.split()) for cell in self.header.cells] if self.header else []

    @property
    def width(self) -> int:
        return max(row.reach for row in (*self.sample, self.header) if row)

    def column(self, *names: str) -> int | None:
        """Where the first of these names stands, whatever its case, spacing and punctuation."""
        keys = [name_key(name) for name in self.names]
        return next((keys.index(key) for key in map(name_key, names) if key and key in keys), None)

    def values(self, column: int) -> list[str]:
        """The column's non-empty cells among the first rows."""
        return [value for row in self.sample if (value := row.cell(column))]


def name_key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())) or name.strip()


def is_figure(cell: str) -> bool:
    return _FIGURE.fullmatch(cell) is not None


def read_tables(
    name: str, stream: IO[bytes], known: Collection[str], *, bounded: bool = False, errors: str = "strict"
) -> Iterator[Table]:
    """The table of a text file, or that of each visible sheet of a workbook that has any rows.

    `known` are column names to be expected, which settle where the header is when the layout does not.
    `bounded` refuses a workbook too large for a server's memory. `errors` is as for `open`.
    """
    keys = frozenset(map(name_key, known))
    for sheet in sheets(
        name, stream, is_known=lambda cell: name_key(cell) in keys, bounded=bounded, errors=errors
    ):
        rows = _within_limits(name, sheet)
        head = list(islice(rows, _HEAD_ROWS))
        if head:
            at = _header_position(head, keys)
            header, titles, sample = (None, [], head) if at is None else (head[at], head[:at], head[at + 1 :])
            yield Table(
                sheet.name, sheet.separator, header, tuple(titles), tuple(sample), chain(sample, rows)
            )


def _within_limits(name: str, sheet: Sheet) -> Iterator[Row]:
    for row in sheet.rows:
        if len(row.cells) > MAX_COLUMNS and row.reach > MAX_COLUMNS:
            raise SemcoreError(f"{name}, line {row.line}: there are more than {MAX_COLUMNS:,} columns.")
        yield row


def _header_position(head: Sequence[Row], keys: Collection[str]) -> int | None:
    """The first row that names the columns in use, or None if the data start at once."""
    body = head[len(head) // 2 :]
    filled = Counter(column for row in body for column in row.filled)
    used = sorted(column for column, count in filled.items() if 2 * count > len(body))
    figures = [c for c in used if 2 * sum(is_figure(row.cell(c)) for row in body) > filled[c]]
    # R and pandas leave a first column of row numbers unnamed.
    needed = used[1:] if len(used) > 1 and used[0] in figures else used

    found: int | None = None
    for at, row in enumerate(head[:_MAX_TITLE_ROWS]):
        covered = sum(bool(row.cell(column)) for column in needed)
        if _has_known_name(head, at, keys) and 2 * covered >= len(needed) and not _is_data(row, figures):
            if all(_is_title_of(row, head[i], head[i : at + 1]) for i in range(at)):
                return at
        elif found is None and covered == len(needed) and not _is_setting(row):
            found = at
    if found is None:
        return None
    # A header with a gap in it is passed over above, and the first row of data is found in its place.
    for at in (found, found - 1):
        row = head[at]
        if at >= 0 and 2 * len(row.filled) > len(used) and _reads_as_names(row, head[at + 1 :], figures):
            return at
    return None


def _has_known_name(head: Sequence[Row], at: int, keys: Collection[str]) -> bool:
    """A name that comes again in its own column, as `comment` may under `type`, is a value."""
    row = head[at]
    return not _is_setting(row) and any(
        name_key(row.cell(column)) in keys
        and (at == 0 or sum(other.cell(column) == row.cell(column) for other in head) == 1)
        for column in row.filled
    )


def _is_title_of(header: Row, row: Row, onwards: Sequence[Row]) -> bool:
    """A title is set off by an empty row, or says less than the header does."""
    set_off = any(later.after_gap for later in onwards[1:])
    return set_off or _is_setting(row) or len(set(row.filled.values())) < len(set(header.filled.values()))


def _is_setting(row: Row) -> bool:
    """As in `Exported by:, Ann`."""
    cells = list(row.filled.values())
    return len(cells) == 2 and cells[0].endswith(":") and not cells[1].endswith(":")


def _is_data(row: Row, figures: Sequence[int]) -> bool:
    return 2 * sum(is_figure(row.cell(column)) for column in figures) > len(figures)


def _reads_as_names(row: Row, below: Sequence[Row], figures: Sequence[int]) -> bool:
    if figures:
        return not _is_data(row, figures)
    # With nothing but text to go by: names are short or ask a question, and are not repeated below.
    cells = row.filled
    repeated = any(other.cell(column) == cell for other in below for column, cell in cells.items())
    names = [(len(cell.split()) <= 2 and cell[-1] not in ".!") or cell[-1] in "?:" for cell in cells.values()]
    return not repeated and (all(names) or sum(names) >= 2)
