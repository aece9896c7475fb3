"""A zip that holds one readable file is that file."""

import shutil
import tempfile
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import IO

from bot.files.formats import Format, format_of
from bot.files.upload import Upload
from semcore import SemcoreError
from semcore.tables import check_unpacked_size

_READABLE = (
    ".txt",
    ".csv",
    ".tsv",
    ".json",
    ".xlsx",
    ".xls",
    ".ods",
    ".docx",
    ".odt",
    ".srt",
    ".vtt",
    ".ass",
)
# What WhatsApp and Telegram call the chat itself, which stands among its attachments.
_CHATS = ("_chat.txt", "result.json")
_NAMED = 5


def unzipped(upload: Upload) -> tuple[Upload, Format]:
    if (kind := format_of(upload)) is not Format.ZIP:
        return upload, kind
    with upload.open() as stream, zipfile.ZipFile(stream) as archive:
        check_unpacked_size(upload.name, archive, bounded=upload.max_rows is not None)
        part = _only_readable(upload.name, archive)

    def unpack() -> IO[bytes]:
        # Parsers seek back and forth, which in a packed stream means unpacking it again each time.
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            with upload.open() as stream, zipfile.ZipFile(stream) as archive, archive.open(part) as packed:
                shutil.copyfileobj(packed, copy)
        except (RuntimeError, EOFError, zlib.error, zipfile.BadZipFile) as error:
            copy.close()
            raise SemcoreError(
                f"{upload.name} is damaged, or has a password. Send the file inside."
            ) from error
        copy.seek(0)
        return copy

    inner = upload.with_content(PurePosixPath(part).name, unpack)
    if (kind := format_of(inner)) is Format.ZIP:
        raise SemcoreError(f"{upload.name} holds another zip. Unpack it, and send the file inside.")
    return inner, kind


def _only_readable(name: str, archive: zipfile.ZipFile) -> str:
    paths = (PurePosixPath(part) for part in archive.namelist() if "__MACOSX" not in part)
    readable = [path for path in paths if path.suffix.lower() in _READABLE and path.name[0] not in ".~"]
    chats = [
        path
        for path in readable
        if path.name in _CHATS or ("WhatsApp" in path.name and path.suffix == ".txt")
    ]
    if len(found := chats or readable) == 1:
        return str(found[0])
    if not found:
        raise SemcoreError(f"{name} is a zip with no text, table or chat in it.")
    names = ", ".join(path.name[:40] for path in found[:_NAMED]) + (", …" if len(found) > _NAMED else "")
    raise SemcoreError(
        f"{name} is a zip of {len(found):,} files that I could read: {names}. Send one of them."
    )
