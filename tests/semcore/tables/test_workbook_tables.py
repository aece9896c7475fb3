import datetime
import re
import zipfile
from io import BytesIO

import openpyxl
import pytest
import xlwt
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from semcore import SemcoreError
from semcore.tables import archives, read_tables
from semcore.tables.watched_stream import watched

SHEET = "xl/worksheets/sheet1.xml"
ROWS = [["id", "comment"], [1, "so happy today"], [2, "so sad today"]]


def workbook(rows=ROWS):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    stream = BytesIO()
    book.save(stream)
    return stream


def edited(stream, part, change):
    result = BytesIO()
    with zipfile.ZipFile(stream) as old, zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return result


def read(stream, max_rows=None):
    tables = read_tables("t.xlsx", stream, ["comment"], max_rows=max_rows)
    return {table.sheet: [table.names, *(row.cells for row in table.rows)] for table in tables}


@pytest.mark.parametrize("old_mac", [False, True])
def test_cells_read_as_a_person_sees_them(old_mac):
    day, moment = datetime.date(2024, 3, 1), datetime.datetime(2024, 3, 1, 9, 30)
    book = workbook([["comment", *"abcdef"], ["fine", 12.0, 0.1 + 0.2, True, day, moment, "#N/A"]])
    if old_mac:
        book.epoch = CALENDAR_MAC_1904
    expected = ["fine", "12", "0.3", "TRUE", "2024-03-01", "2024-03-01 09:30:00", "#N/A"]
    assert read(saved(book))["Sheet"][1] == expected


def test_a_formula_gives_its_result_or_else_its_text():
    stream = saved(workbook([*ROWS, [3, "=1+1"]]))
    assert read(stream)["Sheet"][-1] == ["3", "=1+1"]
    calculated = edited(stream, SHEET, lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>2</v>", xml))
    assert read(calculated)["Sheet"][-1] == ["3", "2"]


def test_hidden_and_empty_sheets_are_passed_over():
    book = workbook()
    book.create_sheet("Empty")
    book.create_sheet("Hidden").append(["secret"])
    book["Hidden"].sheet_state = "hidden"
    assert list(read(saved(book))) == ["Sheet"]


def test_a_wrong_declared_size_and_far_formatting_change_nothing():
    book = workbook()
    book.active["XFD1048576"].font = book.active["XFD2"].font = Font(bold=True)
    stream = edited(saved(book), SHEET, lambda xml: re.sub(rb'ref="A1:\w+"', b'ref="A1:A1"', xml))
    assert read(stream) == read(saved(workbook()))


def test_a_title_is_left_out():
    assert read(saved(workbook([["Spring survey"], [], *ROWS]))) == read(saved(workbook()))


def test_the_old_format_reads_alike():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    for number, row in enumerate(ROWS):
        for column, value in enumerate(row):
            sheet.write(number, column, value)
    assert read(saved(book)) == read(saved(workbook()))


def test_damage_is_refused():
    whole = saved(workbook())
    for stream in (BytesIO(whole.getvalue()[:900]), edited(whole, SHEET, lambda xml: xml[:-60])):
        with pytest.raises(SemcoreError, match="cannot be read as an Excel workbook"):
            read(stream)


def test_too_many_rows_are_refused_but_formatted_empty_ones_do_not_count():
    book = workbook()
    for number in range(4, 200):
        book.active.cell(number, 1).font = Font(bold=True)
    assert len(read(saved(book), max_rows=2)["Sheet"]) == 3
    with pytest.raises(SemcoreError, match="has 300 rows on one sheet"):
        read(saved(workbook(ROWS * 100)), max_rows=200)


@pytest.mark.parametrize("part", [SHEET, "xl/styles.xml", "xl/workbook.xml"])
def test_a_part_that_would_be_built_whole_is_refused(part):
    tags = b"<c/>" * 2 * archives.MAX_PIECE_TAGS
    stream = edited(saved(workbook()), part, lambda xml: xml.replace(b"><", b">" + tags + b"<", 1))
    with pytest.raises(SemcoreError, match="a cell, a row or formatting that is too large"):
        read(stream)


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_STRINGS", "MAX_STRING_BYTES"])
def test_the_size_limits_bind_only_a_server(limit, monkeypatch):
    def with_strings(manifest):
        kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
        entry = b'<Override PartName="/xl/strings.xml" ContentType="%s"/>' % kind
        return manifest.replace(b"<Override", entry + b"<Override", 1)

    stream = edited(saved(workbook()), "[Content_Types].xml", with_strings)
    with zipfile.ZipFile(stream, "a") as archive:
        strings = "<si><t>so happy today</t></si>" * 9
        archive.writestr(
            "xl/strings.xml", f'<sst xmlns="{openpyxl.xml.constants.SHEET_MAIN_NS}">{strings}</sst>'
        )
    monkeypatch.setattr(archives, limit, 2)
    assert len(read(stream)["Sheet"]) == 3
    with pytest.raises(SemcoreError, match="unpacks to"):
        read(stream, max_rows=100)


def test_a_cancellation_is_not_taken_for_damage():
    allowed = iter(range(5))
    with pytest.raises(KeyError), watched(saved(workbook()), lambda: {0: 0, 1: 1}[next(allowed)]) as stream:
        read(stream)
