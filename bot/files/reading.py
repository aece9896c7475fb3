"""A file of any format, as a document of texts."""

from collections.abc import Iterator
from dataclasses import replace

from bot.files.cells import readable
from bot.files.columns import column_at
from bot.files.document import Document, Entry
from bot.files.exports import read_export
from bot.files.formats import Format
from bot.files.prose import read_open_text, read_subtitles, read_word
from bot.files.tables import looks_like_table, read_table
from bot.files.texts import read_text
from bot.files.upload import Upload
from bot.files.whatsapp import read_whatsapp
from bot.files.zips import unzipped
from semcore import SemcoreError

_WITH_ONE_TEXT = {
    Format.EXPORT: read_export,
    Format.WHATSAPP: read_whatsapp,
    Format.SUBTITLES: read_subtitles,
    Format.WORD: read_word,
    Format.OPEN_TEXT: read_open_text,
}


def read_document(upload: Upload, column: str | None, sheet: str | None, *other_columns: str) -> Document:
    """`other_columns` are those that the user has named for another purpose than the text."""
    upload, kind = unzipped(upload)
    if sheet and kind is not Format.WORKBOOK:
        raise SemcoreError(f"{upload.name} is not a workbook, so it has no sheets. Leave out “sheet:”.")
    if read := _WITH_ONE_TEXT.get(kind):
        if column and column.lower() != "text":
            raise SemcoreError("An export or a document has no columns to choose from. Leave out “column:”.")
        document = read(upload)
    elif kind is not Format.TEXT or column or other_columns or looks_like_table(upload):
        document = read_table(upload, column, sheet, other_columns)
    else:
        document = read_text(upload)

    def entries() -> Iterator[Entry]:
        return (replace(entry, text=readable(entry.text)) for entry in document.entries())

    places = {typed: column_at(upload.name, document.header, typed) for typed in other_columns}
    return replace(document, entries=entries, places=document.places or places)
