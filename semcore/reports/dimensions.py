"""The dimension report, its heat map and its tables, written to a folder."""

import zipfile
from itertools import combinations
from pathlib import Path

from semcore.charts import dimensions as charts
from semcore.dimensions import DimensionsResult, lexical_access, paper, sources, wording
from semcore.dimensions.poles import POLE_SIZES
from semcore.dimensions.results import HEAT_MAP_FILE, MAIN_TABLE_FILE, REPORT_FILE, TABLES_FILE
from semcore.reports.dimension_tables import csv_tables
from semcore.reports.pages import render
from semcore.tables import csv_bytes


def write_report(result: DimensionsResult, folder: Path) -> None:
    heat_map = charts.heat_map(result)
    (folder / HEAT_MAP_FILE).write_bytes(heat_map)
    page = render(
        "dimensions/report.html",
        result=result,
        heat_map=heat_map,
        files_read=_files_by_use(result),
        pairs_of_measures=list(combinations(result.access, 2)),
        pole_sizes=POLE_SIZES,
        charts=charts,
        lexical_access=lexical_access,
        paper=paper,
        sources=sources,
        wording=wording,
    )
    (folder / REPORT_FILE).write_text(page, encoding="utf-8")
    tables = {name: csv_bytes(rows) for name, rows in csv_tables(result).items()}
    (folder / MAIN_TABLE_FILE).write_bytes(tables[MAIN_TABLE_FILE])
    with zipfile.ZipFile(folder / TABLES_FILE, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in tables.items():
            archive.writestr(name, content)


def _files_by_use(result: DimensionsResult) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for file in result.files:
        use = f"{file.credit or 'Another file'}: {file.note or ', '.join(file.variables)}"
        names.setdefault(use, []).append(file.name)
    return names
