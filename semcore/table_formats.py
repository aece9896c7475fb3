"""Rows of text from delimited files and Excel workbooks. `semcore.tables` makes tables of them."""

import csv
import datetime
import io
import re
import time
import warnings
import zipfile
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import IO, NamedTuple

from semcore.errors import SemcoreError

MAX_LINE_LENGTH = 1_000_000
MAX_UNPACKED_BYTES = 250_000_000
MAX_HELD_BYTES = 60_000_000
"""A workbook's strings and styles are held in memory whole; its rows are not."""
MAX_UNPACKING_RATIO = 100

_ZIP_MARK = b"PK\x03\x04"
_OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"
_SEPARATORS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"? *[\r\n]*', re.IGNORECASE)
_SAMPLE_LINES = 200
_EXCEL_ROWS = 1_048_576
_ROWS_PER_TURN = 32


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


def is_workbook(stream: IO[bytes]) -> bool:
    return _mark(stream) in (_ZIP_MARK, _OLD_EXCEL_MARK)


def sheets(
    name: str, stream: IO[bytes], *, is_known: Callable[[str], bool], bounded: bool, errors: str
) -> Iterator[Sheet]:
    """The format goes by the content, since a file's name is only its sender's claim."""
    mark = _mark(stream)
    if mark == _ZIP_MARK:
        yield from _xlsx_sheets(name, stream, bounded)
    elif mark == _OLD_EXCEL_MARK:
        yield from _xls_sheets(name, stream)
    else:
        yield _delimited(name, stream, is_known, errors)


def lines(name: str, stream: IO[bytes], errors: str = "strict") -> Iterator[str]:
    """The lines of a UTF-8 file, from its start, each with its line end."""
    stream.seek(0)
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors=errors, newline="")
    advice = f"{name} is not UTF-8 text. Save it as UTF-8 (in Excel, “CSV UTF-8” or .xlsx) and try again."
    try:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH + 1), ""), 1):
            if len(line) > MAX_LINE_LENGTH:
                raise SemcoreError(f"{name}, line {number}: it is over {MAX_LINE_LENGTH:,} characters long.")
            if number == 1 and "\0" in line.rstrip("\0\r\n"):
                raise SemcoreError(advice)
            yield line.replace("\0", "")
    except UnicodeDecodeError as error:
        raise SemcoreError(advice) from error
    finally:
        # The wrapper would close the caller's stream.
        if not stream.closed:
            text.detach()


def check_unpacked_size(name: str, archive: zipfile.ZipFile, bounded: bool) -> None:
    """zipfile yields no more than a part's declared size, so the declared sizes can be trusted."""
    parts = archive.infolist()
    unpacked = sum(part.file_size for part in parts)
    held = sum(p.file_size for p in parts if p.filename.endswith(".xml") and "worksheets/" not in p.filename)
    swollen = unpacked > MAX_UNPACKING_RATIO * sum(part.compress_size for part in parts) + 10_000_000
    if swollen or (bounded and (unpacked > MAX_UNPACKED_BYTES or held > MAX_HELD_BYTES)):
        raise SemcoreError(
            f"{name} unpacks to {unpacked / 1e6:,.0f} MB, which is too large. "
            "Save the columns that you need as CSV."
        )


def _mark(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    mark = stream.read(4)
    stream.seek(0)
    return mark


def _numbered(records: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    after_gap = False
    for count, (line, cells) in enumerate(records):
        if count % _ROWS_PER_TURN == 0:
            # Parsing holds the GIL; without this, other threads wait 5 ms each time that they need it.
            time.sleep(0)
        empty = not any(map(str.strip, cells))
        if not empty:
            yield Row(line, cells, after_gap)
        after_gap = empty


def _delimited(name: str, stream: IO[bytes], is_known: Callable[[str], bool], errors: str) -> Sheet:
    sample = list(islice(lines(name, stream, errors), _SAMPLE_LINES))
    declared = _SEPARATOR_LINE.fullmatch(sample[0]) if sample else None
    separator = declared[1] if declared else _separator(sample, is_known)

    def records(quoted: bool) -> Iterator[tuple[int, list[str]]]:
        return islice(_records(name, lines(name, stream, errors), separator, quoted), bool(declared), None)

    quoted = True
    if separator in "\t\0":
        # Tab-separated files and single columns are as often written with no quoting at all.
        try:
            deque(_numbered(records(quoted=True)), maxlen=0)
        except SemcoreError:
            quoted = False
    return Sheet("", separator, _numbered(records(quoted)))


def _separator(sample: Sequence[str], is_known: Callable[[str], bool]) -> str:
    """The one that most evenly splits the rows; for a single column, NUL, which no line holds."""

    def merit(separator: str) -> tuple[bool, float, int]:
        parsed = csv.reader((line[:100_000] for line in sample), delimiter=separator, skipinitialspace=True)
        rows: list[list[str]] = []
        try:
            rows.extend(row for row in parsed if any(map(str.strip, row)))
        except csv.Error:
            rows = [line.split(separator) for line in sample if line.strip()]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            return False, 0, 0
        width, count = widths.most_common(1)[0]
        first = next(at for at, row in enumerate(rows) if len(row) > 1)
        named = any(len(row) > 1 and any(map(is_known, row)) for row in rows[: first + 10])
        evenness = count / (len(rows) - first)
        # The commas of prose are followed by a space, and can fall evenly by chance.
        prose = sum(line.count(separator) for line in sample) == sum(
            line.count(separator + " ") for line in sample
        )
        alone = first > 0 and is_known(rows[first - 1][0])
        if named and (evenness >= 0.5 or first == 0):
            return True, evenness, width
        if separator != "\t" and (alone or (prose and (first > 0 or evenness < 1))):
            return False, 0, 0
        even = evenness >= 0.6 and count >= min(first, 3) and (count > 1 or len(rows) == 1)
        return False, evenness * even, width

    merits = {separator: merit(separator) for separator in _SEPARATORS}
    best = max(_SEPARATORS, key=lambda separator: merits[separator][:2])
    return best if merits[best][1] else "\0"


def _records(name: str, text: Iterable[str], separator: str, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    trimmed = (
        re.sub(r'" +(?=[\r\n]*$)', '"', line) if line.rstrip("\r\n")[-1:] == " " else line for line in text
    )
    quote = '"' if quoted else None
    reader = csv.reader(trimmed, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = "a quotation mark is not closed, or is not doubled inside a quoted cell"
        if "limit" in str(error):
            cause = f"a cell is over {csv.field_size_limit():,} characters long, or its quotes are not closed"
        raise SemcoreError(f"{name}, line {line}: {cause}.") from error


@contextmanager
def _reading_workbook(name: str) -> Iterator[None]:
    """Damage surfaces as almost any exception, from the zip, the XML parser or the reader."""
    try:
        yield
    except SemcoreError:
        raise
    except Exception as error:
        raise SemcoreError(
            f"{name} cannot be read as an Excel workbook: it is damaged, has a password, or is another "
            "kind of file. Save it as .xlsx or CSV."
        ) from error


def _xlsx_sheets(name: str, stream: IO[bytes], bounded: bool) -> Iterator[Sheet]:
    import openpyxl

    # Its warnings are about styles and extensions, and some quote a cell.
    warnings.filterwarnings("ignore", module="openpyxl")
    with _reading_workbook(name):
        check_unpacked_size(name, zipfile.ZipFile(stream), bounded)
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            # Some programs declare a wrong size, and the reader would stop there.
            sheet.reset_dimensions()
            yield _workbook_sheet(name, sheet.title, sheet.iter_rows(values_only=True))


def _xls_sheets(name: str, stream: IO[bytes]) -> Iterator[Sheet]:
    import xlrd

    def value(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    with _reading_workbook(name):
        book = xlrd.open_workbook(file_contents=stream.read(), ragged_rows=True, logfile=io.StringIO())
    for sheet in book.sheets():
        if not sheet.visibility:
            yield _workbook_sheet(name, sheet.name, (map(value, row) for row in sheet.get_rows()))


def _workbook_sheet(name: str, title: str, rows: Iterable[Iterable[object]]) -> Sheet:
    def records() -> Iterator[tuple[int, list[str]]]:
        with _reading_workbook(name):
            for line, values in enumerate(islice(rows, _EXCEL_ROWS), 1):
                yield line, ["" if value is None else _cell_text(value) for value in values]

    return Sheet(title, "", _numbered(records()))


def _cell_text(value: object) -> str:
    """As Excel would show it in the General format, with dates in ISO form."""
    if isinstance(value, str):
        # Excel stores a carriage return in this form, and openpyxl leaves it so.
        return value.replace("_x000D_", "\r")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return str(value)
