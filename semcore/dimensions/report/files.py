"""The report, its heat map and its tables, written to a folder."""

import zipfile
from pathlib import Path

from semcore.dimensions.report import behaviour, charts, pole_cards, structure
from semcore.dimensions.report.csv_tables import csv_tables
from semcore.dimensions.report.page import document
from semcore.dimensions.results import (
    HEAT_MAP_FILE,
    MAIN_TABLE_FILE,
    REPORT_FILE,
    TABLES_FILE,
    DimensionsResult,
)
from semcore.spreadsheet import csv_bytes

_SECTIONS = (
    structure.words,
    structure.raw_dimensions,
    structure.components,
    pole_cards.face_validity,
    behaviour.association,
    behaviour.lexical_access,
    behaviour.new_variables,
    structure.further_variables,
)


def write_report(result: DimensionsResult, folder: Path) -> None:
    heat_map = charts.heat_map(result)
    (folder / HEAT_MAP_FILE).write_bytes(heat_map)
    sections = [section(result) for section in _SECTIONS]
    page = document(f"The dimensions of {result.model}", structure.summary(result, heat_map), sections)
    (folder / REPORT_FILE).write_text(page, encoding="utf-8")
    tables = {name: csv_bytes(rows) for name, rows in csv_tables(result).items()}
    (folder / MAIN_TABLE_FILE).write_bytes(tables[MAIN_TABLE_FILE])
    with zipfile.ZipFile(folder / TABLES_FILE, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in tables.items():
            archive.writestr(name, content)
