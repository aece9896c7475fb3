"""A file of any format, as a document to tag."""

from bot.files.document import Document
from bot.files.exports import read_export
from bot.files.formats import Format, format_of
from bot.files.tables import looks_like_table, read_table
from bot.files.texts import read_text
from bot.files.upload import Upload
from semcore import SemcoreError


def read_document(upload: Upload, column: str | None, sheet: str | None) -> Document:
    kind = format_of(upload)
    if sheet and kind is not Format.WORKBOOK:
        raise SemcoreError(f"{upload.name} is not a workbook, so it has no sheets. Leave out “sheet:”.")
    if kind is Format.EXPORT:
        if column and column.lower() != "text":
            raise SemcoreError("An export has no columns to choose from. Leave out “column:”.")
        return read_export(upload)
    if kind is not Format.TEXT or column or looks_like_table(upload):
        return read_table(upload, column, sheet)
    return read_text(upload)
