"""Tables as people save them: delimited text or a workbook, with whatever stands above the header."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO

from semcore.tables.delimited import delimited_sheet
from semcore.tables.header import header_position
from semcore.tables.rows import Row, name_key
from semcore.tables.surveys import survey_header
from semcore.tables.workbooks import is_workbook, workbook_sheets

_HEAD_ROWS = 60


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
    short_names: Sequence[str] = ()
    """A survey's `Q2`, where its question has become the column's name."""

    @property
    def names(self) -> list[str]:
        return [" ".join(cell.split()) for cell in self.header.cells] if self.header else []

    @property
    def width(self) -> int:
        return max(row.reach for row in (*self.sample, self.header) if row)

    def column(self, *names: str) -> int | None:
        """Where the first of these names stands, whatever its case, spacing and punctuation."""
        rows = [list(map(name_key, row)) for row in (self.names, self.short_names)]
        return next(
            (keys.index(key) for key in map(name_key, names) for keys in rows if key and key in keys), None
        )

    def values(self, column: int) -> list[str]:
        """The column's non-empty cells among the first rows."""
        return [value for row in self.sample if (value := row.cell(column))]


def read_tables(
    name: str,
    stream: IO[bytes],
    known: Collection[str],
    *,
    max_rows: int | None = None,
    encoding: str = "utf_8",
    errors: str = "strict",
) -> Iterator[Table]:
    """The table of a text file, or that of each visible sheet of a workbook that has any rows.

    `known` are column names to be expected, which settle where the header is when the layout does not.
    With `max_rows`, a workbook that is plainly past it, or too large for a server's memory, is refused
    before it is parsed; the exact count is the caller's. `encoding` and `errors` are as for `open`.
    """
    keys = frozenset(map(name_key, known))
    # The format goes by the content, since a file's name is only its sender's claim.
    if is_workbook(stream):
        sheets = workbook_sheets(name, stream, max_rows)
    else:
        sheets = iter(
            [delimited_sheet(name, stream, lambda cell: name_key(cell) in keys, max_rows, encoding, errors)]
        )
    for sheet in sheets:
        if head := list(islice(sheet.rows, _HEAD_ROWS)):
            at = 0 if survey_header(head[0], head[1:])[1] else header_position(head, keys)
            header, titles, sample = (None, [], head) if at is None else (head[at], head[:at], head[at + 1 :])
            short_names = header.cells if header else ()
            if header:
                header, further = survey_header(header, sample)
                del sample[:further]
            rows = chain(sample, sheet.rows)
            yield Table(sheet.name, sheet.separator, header, tuple(titles), tuple(sample), rows, short_names)
