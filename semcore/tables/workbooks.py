"""Rows of Excel and OpenDocument workbooks, with each cell as the sheet shows it."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from semcore.errors import SemcoreError
from semcore.tables.archives import check_parsed_whole, survey_workbook
from semcore.tables.number_formats import shown
from semcore.tables.rows import MAX_COLUMNS, Record, Row, Sheet, filled_rows

_ZIP_MARK = b"PK\x03\x04"
_OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"


def is_workbook(stream: IO[bytes]) -> bool:
    return _mark(stream) in (_ZIP_MARK, _OLD_EXCEL_MARK)


def workbook_sheets(name: str, stream: IO[bytes], max_rows: int | None) -> Iterator[Sheet]:
    def rows(records: Iterable[Record]) -> Iterator[Record]:
        with _reading_workbook(name):
            yield from records

    with _reading_workbook(name):
        if _mark(stream) != _ZIP_MARK:
            sheets = _xls_sheets(stream)
        elif "mimetype" in zipfile.ZipFile(stream).namelist():
            sheets = _ods_sheets(name, stream, max_rows)
        else:
            sheets = _xlsx_sheets(name, stream, max_rows)
    return (Sheet(title, "", filled_rows(name, rows(records))) for title, records in sheets)


def _mark(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    mark = stream.read(4)
    stream.seek(0)
    return mark


@contextmanager
def _reading_workbook(name: str) -> Iterator[None]:
    """Damage surfaces as almost any exception, from the zip, the XML parser or the reader."""
    try:
        yield
    except SemcoreError:
        raise
    except Exception as error:
        raise SemcoreError(
            f"{name} cannot be read as an Excel workbook or an OpenDocument sheet: it is damaged, has a "
            "password, or is another kind of file. Save it as .xlsx or CSV."
        ) from error


def _xlsx_sheets(name: str, stream: IO[bytes], max_rows: int | None) -> list[tuple[str, Iterator[Record]]]:
    import openpyxl

    def records(sheet: Any) -> Iterator[Record]:
        # The size that a sheet declares is often wrong.
        sheet.reset_dimensions()
        for line, row in enumerate(sheet.iter_rows(), 1):
            cells = ["" if cell.value is None else _cell_text(cell.value, cell.number_format) for cell in row]
            yield line, cells[: Row(line, cells).reach]

    # Its warnings are about styles and extensions, and some quote a cell.
    warnings.filterwarnings("ignore", module="openpyxl")
    # A file that no spreadsheet has saved has no results for its formulas, only their text.
    has_results = survey_workbook(name, stream, max_rows)
    book = openpyxl.load_workbook(stream, read_only=True, data_only=has_results, keep_links=False)
    return [(sheet.title, records(sheet)) for sheet in book.worksheets if sheet.sheet_state == "visible"]


def _ods_sheets(name: str, stream: IO[bytes], max_rows: int | None) -> list[tuple[str, Iterator[Record]]]:
    import odfdo

    def records(sheet: odfdo.Table) -> Iterator[Record]:
        # A run of equal rows or cells is stored once, and an empty run can reach the sheet's edge.
        line = 1
        for row in sheet.get_elements(".//table:table-row"):
            cells: list[str] = []
            for cell in row.children:
                text = "\n".join(part.inner_text for part in cell.get_elements("text:p"))
                cells += [text] * min(_repeats(cell, "columns"), MAX_COLUMNS + 1 - len(cells))
            cells = cells[: Row(line, cells).reach]
            yield from (
                (line + at, list(cells)) for at in range(min(_repeats(row, "rows"), 2**20) if cells else 1)
            )
            line += _repeats(row, "rows")

    def is_shown(sheet: odfdo.Table) -> bool:
        style = book.get_style("table", sheet.style) if sheet.style else None
        return not (
            isinstance(style, odfdo.Style) and (style.get_properties() or {}).get("table:display") == "false"
        )

    check_parsed_whole(name, zipfile.ZipFile(stream), bounded=max_rows is not None)
    stream.seek(0)
    book = odfdo.Document(io.BytesIO(stream.read()))
    return [(sheet.name or "", records(sheet)) for sheet in book.body.tables if is_shown(sheet)]


def _repeats(element: Any, of: str) -> int:
    return int(element.get_attribute_string(f"table:number-{of}-repeated") or 1)


def _xls_sheets(stream: IO[bytes]) -> list[tuple[str, Iterator[Record]]]:
    import xlrd

    def value(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    def number_format(cell: xlrd.sheet.Cell) -> str:
        return book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""

    def records(sheet: xlrd.sheet.Sheet) -> Iterator[Record]:
        return enumerate(
            ([_cell_text(value(cell), number_format(cell)) for cell in row] for row in sheet.get_rows()), 1
        )

    book = xlrd.open_workbook(
        file_contents=stream.read(), ragged_rows=True, formatting_info=True, logfile=io.StringIO()
    )
    return [(sheet.name, records(sheet)) for sheet in book.sheets() if not sheet.visibility]


def _cell_text(value: object, number_format: str) -> str:
    """As Excel would show it, but with dates in ISO form."""
    if isinstance(value, str):
        # Excel stores a carriage return in this form, and openpyxl leaves it so.
        return value.replace("_x000D_", "\r")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return shown(value, number_format)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    # An array formula is an object that holds its text.
    return str(getattr(value, "text", value))
