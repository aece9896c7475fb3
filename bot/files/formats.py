"""Which kind of file this is. The content counts for more than the name, which is the sender's claim."""

import re
import zipfile
from contextlib import suppress
from enum import Enum, auto
from itertools import islice

from bot.files.upload import Upload
from bot.files.whatsapp_lines import starts_a_message
from semcore import SemcoreError
from semcore.tables import is_workbook, lines

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xls")
_START_OF_JSON = re.compile(r'\s*\{\s*"')
_START_OF_PAGE = re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE)
_START_OF_SUBTITLES = re.compile(r"\s*(WEBVTT|\[Script Info\]|\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->)")
_LINES_JUDGED = 6

_SAVE_AS_TEXT = "Save it as .docx or plain text."
_SAVE_AS_TABLE = "Export it as CSV or .xlsx."
_NO_TEXT = "I read only text: send plain text, a table or a chat's export."
_UNPACK = "Unpack it, and send the file inside."
_UNREAD = (
    ("a PDF", "Copy its text into a plain text file.", (b"%PDF",), ()),
    ("a picture", _NO_TEXT, (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), (".heic", ".webp", ".tiff", ".bmp")),
    ("a recording", _NO_TEXT, (b"RIFF", b"OggS", b"ID3\x03", b"ID3\x04"), (".mp3", ".mp4", ".m4a", ".mov")),
    ("an RTF document", _SAVE_AS_TEXT, (b"{\\rtf",), ()),
    ("a Word document of the old kind", _SAVE_AS_TEXT, (), (".doc",)),
    ("a Pages document", _SAVE_AS_TEXT, (), (".pages",)),
    ("an e-book", _SAVE_AS_TEXT, (), (".epub",)),
    ("a presentation", "Export its outline as plain text.", (), (".ppt", ".pptx", ".odp", ".key")),
    ("a Numbers spreadsheet", _SAVE_AS_TABLE, (), (".numbers",)),
    ("a binary Excel workbook", _SAVE_AS_TABLE, (), (".xlsb",)),
    ("an SPSS file", _SAVE_AS_TABLE, (b"$FL2", b"$FL3"), ()),
    ("a Stata or R file", _SAVE_AS_TABLE, (b"<stata_dta>",), (".dta", ".rds", ".rda", ".rdata")),
    ("a Parquet file", _SAVE_AS_TABLE, (b"PAR1",), ()),
    ("an SQLite database", _SAVE_AS_TABLE, (b"SQLite format",), ()),
    ("a gzip archive", _UNPACK, (b"\x1f\x8b",), ()),
    ("a 7-Zip or RAR archive", _UNPACK, (b"7z\xbc\xaf", b"Rar!\x1a"), ()),
)  # fmt: skip


class Format(Enum):
    WORKBOOK = auto()
    TABLE = auto()
    EXPORT = auto()
    WHATSAPP = auto()
    SUBTITLES = auto()
    WORD = auto()
    OPEN_TEXT = auto()
    TEXT = auto()
    ZIP = auto()


def format_of(upload: Upload) -> Format:
    name, suffix = upload.name, upload.path.suffix.lower()
    with upload.open() as stream:
        workbook, head = is_workbook(stream), stream.read(16)
    for kind, advice, marks, suffixes in _UNREAD:
        if head.startswith(marks) or suffix in suffixes:
            raise SemcoreError(f"{name} is {kind}, which I don't read. {advice}")
    if workbook:
        return _zipped_format(upload) if head.startswith(b"PK") else Format.WORKBOOK
    with upload.open() as stream:
        first = list(
            islice(filter(str.strip, lines(name, stream, upload.encoding, most=4_000)), _LINES_JUDGED)
        )
    start = "".join(first)
    if _START_OF_PAGE.match(start):
        raise SemcoreError(
            f"{name} is a web page. If it is a chat, export it again as JSON: in Telegram Desktop's "
            "export settings, set the format to “Machine-readable JSON”."
        )
    if _START_OF_SUBTITLES.match(start):
        return Format.SUBTITLES
    if suffix in _TABLE_SUFFIXES:
        return Format.TABLE
    if suffix == ".json" or _START_OF_JSON.match(start):
        return Format.EXPORT
    is_chat = any(map(starts_a_message, first[:1])) or sum(map(starts_a_message, first)) > 1
    return Format.WHATSAPP if is_chat else Format.TEXT


def _zipped_format(upload: Upload) -> Format:
    with upload.open() as stream, suppress(zipfile.BadZipFile), zipfile.ZipFile(stream) as archive:
        parts = archive.namelist()
        if "mimetype" in parts:
            with archive.open("mimetype") as kind:
                return Format.OPEN_TEXT if kind.read(99).endswith(b".text") else Format.WORKBOOK
        if "[Content_Types].xml" in parts:
            return Format.WORD if any(part.startswith("word/") for part in parts) else Format.WORKBOOK
        return Format.ZIP
    if upload.path.suffix.lower() in (".zip", ".docx", ".odt", ".ods"):
        raise SemcoreError(f"{upload.name} is damaged or cut off. Save it, and send it again.")
    return Format.WORKBOOK
