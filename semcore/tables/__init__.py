"""Reading tables as people save them, and writing them as spreadsheets open them."""

from semcore.tables.archives import check_parsed_whole, check_unpacked_size
from semcore.tables.delimited import encoding_of, lines
from semcore.tables.rows import Row, give_way, is_figure, name_key, word_count
from semcore.tables.spreadsheet import Rows, csv_bytes, write_csv
from semcore.tables.table import Table, read_tables
from semcore.tables.watched_stream import watched
from semcore.tables.workbooks import is_workbook

__all__ = [
    "Row",
    "Rows",
    "Table",
    "check_parsed_whole",
    "check_unpacked_size",
    "csv_bytes",
    "encoding_of",
    "give_way",
    "is_figure",
    "is_workbook",
    "lines",
    "name_key",
    "read_tables",
    "watched",
    "word_count",
    "write_csv",
]
