"""A user's table, with the sheet and the column that hold the text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice

from bot.content import Code, Span
from bot.files.columns import (
    TEXT_NAMES,
    column_name,
    named_column,
    no_such_column,
    prose_by_column,
    text_column,
)
from bot.files.document import Document, Entry, Meter
from bot.files.upload import Upload
from bot.formatting import word_list
from semcore import SemcoreError
from semcore.tables import Row, Table, name_key, read_tables
from semcore.text import counted

_MAX_SHEETS = 50
# Free-text answers can be few and far between, so the column is judged on many rows.
_CELLS_JUDGED = 50_000


@contextmanager
def open_tables(upload: Upload, known: tuple[str, ...]) -> Iterator[list[Table]]:
    name = upload.name
    with upload.open() as stream:
        found = read_tables(name, stream, known, max_rows=upload.max_rows, encoding=upload.encoding)
        tables = list(islice(found, _MAX_SHEETS))
        if not tables:
            raise SemcoreError(f"{name} is empty.")
        yield tables


def looks_like_table(upload: Upload) -> bool:
    """For a .txt file, which is also what Excel calls a tab-separated table."""
    with suppress(SemcoreError), open_tables(upload, TEXT_NAMES) as (table,):
        tabs = table.separator == "\t" and all(len(row.filled) > 1 for row in table.sample[:3])
        has_columns = table.header is not None and table.width > 1
        return has_columns and (tabs or table.column(*TEXT_NAMES) is not None)
    return False


def read_table(
    upload: Upload, typed_column: str | None, typed_sheet: str | None, other_columns: Sequence[str]
) -> Document:
    name = upload.name
    known = (
        *TEXT_NAMES,
        *(typed for typed in (typed_column, *other_columns) if typed and not typed.isdigit()),
    )
    with open_tables(upload, known) as tables:
        sheets = [_named_sheet(name, tables, typed_sheet)] if typed_sheet else range(len(tables))
        place = max(sheets, key=lambda at: _promise(tables[at], typed_column))
        table = tables[place]
        column = _column(name, table, typed_column) if typed_column else None
        named = {typed: _column(name, table, typed) for typed in other_columns}
        survey = _Survey(table, Meter(upload, "row"))
    if not survey.count:
        raise SemcoreError(f"{name} has a header and no rows below it.")
    prose = {
        at: amount for at, amount in prose_by_column(survey.first_rows).items() if at not in named.values()
    }
    if column is None and not prose:
        raise SemcoreError(f"No column of {name} holds text. If one does, name it with “column:”.")
    chosen = text_column(table, prose) if column is None else column
    # Separators that were not quoted spread the last column's text over further cells.
    spills = bool(table.separator and table.header and chosen == len(table.names) - 1)

    def entries() -> Iterator[Entry]:
        with open_tables(upload, known) as again:
            for row in again[place].rows:
                text = " ".join(row.cells[chosen:]) if spills else row.cell(chosen)
                yield Entry(survey.trimmed(row.cells), text)

    others = [] if typed_column else [at for at in prose if at != chosen and 8 * prose[at] > prose[chosen]]
    notes = list(_notes(tables, table, survey, chosen, others))
    header = table.names or [column_name(table, at) for at in range(survey.width)]
    places = {typed: max(at - survey.margin, 0) for typed, at in named.items()}
    question = column_name(table, chosen)
    return Document(
        "row", survey.count, survey.trimmed(header), entries, notes, places=places, question=question
    )


def _column(name: str, table: Table, typed: str) -> int:
    if (column := named_column(table, typed)) is None:
        raise no_such_column(name, table, typed)
    return column


class _Survey:
    """The first reading of a table."""

    def __init__(self, table: Table, meter: Meter) -> None:
        self.first_rows: list[Row] = []
        self.overlong: list[int] = [0, 0]
        """How many rows have more cells than the header, and the line of the first."""
        self.width = table.width
        self.margin = min(table.header.filled) if table.header else self.width
        cells = 0
        for row in table.rows:
            meter.add(row.cells)
            if cells < _CELLS_JUDGED:
                self.first_rows.append(Row(row.line, [cell[:200] for cell in row.cells]))
                cells += len(row.cells)
            reach = row.reach
            self.width = max(self.width, reach)
            if self.margin:
                self.margin = min(self.margin, *row.filled)
            if table.separator and table.header and reach > len(table.header.cells):
                self.overlong = [self.overlong[0] + 1, self.overlong[1] or row.line]
        self.count = meter.count
        meter.check_size(padding=self.count * self.width)

    def trimmed(self, cells: list[str]) -> list[str]:
        """Without the empty columns on either side of the table, and filled out to its width."""
        return (cells + [""] * (self.width - len(cells)))[self.margin : self.width]


def _named_sheet(name: str, tables: list[Table], typed: str) -> int:
    sheets = [table.sheet for table in tables]
    if typed in sheets:
        return sheets.index(typed)
    keys = list(map(name_key, sheets))
    if name_key(typed) in keys:
        return keys.index(name_key(typed))
    raise SemcoreError(f"{name} has no sheet “{typed[:40]}” with rows. Choose from: {', '.join(sheets)}.")


def _promise(table: Table, typed_column: str | None) -> tuple[bool, ...] | tuple[float, ...]:
    """A sheet of notes has long texts too, but few rows and no header to speak of."""
    has_typed = typed_column is not None and named_column(table, typed_column) is not None
    has_text = bool(prose_by_column(table.sample))
    has_name = table.column(*TEXT_NAMES) is not None and table.width > 1
    return has_typed, has_text, has_name, len(table.sample) * min(table.width, 3)


def _notes(
    tables: list[Table], table: Table, survey: _Survey, chosen: int, others: list[int]
) -> Iterator[list[Span]]:
    where: list[Span] = [" of the sheet ", Code(table.sheet)] if len(tables) > 1 else []
    yield ["Text from ", Code(column_name(table, chosen)[:80]), *where, "."]
    if unread := [other.sheet for other in tables if other is not table]:
        yield ["Sheets not read: ", word_list(unread, most=12), "; choose with ", Code("sheet:"), "."]
    if others:
        names = word_list((column_name(table, at)[:40] for at in others), most=5)
        yield ["There is also text in ", names, "; choose with ", Code("column:"), "."]
    if table.titles:
        yield [f"Left out {counted(len(table.titles), 'title row')} above the header."]
    if table.header is None:
        yield ["There is no header, so the first row is tagged too."]
    count, first_line = survey.overlong
    if count:
        yield [
            f"{counted(count, 'row')} had more cells than the header, first on line {first_line}; all are "
            "kept."
        ]
