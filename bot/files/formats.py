"""Which kind of file this is. The content counts for more than the name, which is the sender's claim."""

import re
from enum import Enum, auto

from bot.files.upload import Upload
from semcore import SemcoreError
from semcore.tables import is_workbook

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xls")
_UNREAD_SUFFIXES = (".doc", ".docx", ".odt", ".ods", ".numbers", ".pages", ".pptx", ".zip", ".rtf", ".gz")
_UNREAD_MARKS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"OggS", b"{\\rtf", b"\x1f\x8b")
_START_OF_JSON = re.compile(r'\s*\{\s*"')
_START_OF_PAGE = re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE)


class Format(Enum):
    WORKBOOK = auto()
    TABLE = auto()
    EXPORT = auto()
    TEXT = auto()


def format_of(upload: Upload) -> Format:
    name, suffix = upload.name, upload.path.suffix.lower()
    with upload.open() as stream:
        workbook, head = is_workbook(stream), stream.read(1024)
    start = head.decode("utf-8-sig", "replace")
    if suffix in _UNREAD_SUFFIXES or head.startswith(_UNREAD_MARKS):
        raise SemcoreError(
            f"{name} is not a kind of file that I read. "
            "Send plain text, CSV, TSV, an Excel workbook or Telegram Desktop's JSON export."
        )
    if _START_OF_PAGE.match(start):
        raise SemcoreError(
            f"{name} is a web page. If it is a chat, export it again as JSON: in Telegram Desktop's "
            "export settings, set the format to “Machine-readable JSON”."
        )
    if workbook:
        return Format.WORKBOOK
    if suffix in _TABLE_SUFFIXES:
        return Format.TABLE
    return Format.EXPORT if suffix == ".json" or _START_OF_JSON.match(start) else Format.TEXT
