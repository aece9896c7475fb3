"""Plain text: each line is a paragraph, as it is in a message."""

from collections.abc import Iterator

from bot.files.document import Document, Entry, Meter
from bot.files.upload import Upload
from semcore.tables import lines

MAX_PIECE_LENGTH = 8_000
_BREAKS = (("\n", ". ", "! ", "? ", "。"), (" ",))


def read_text(upload: Upload) -> Document:
    def entries() -> Iterator[Entry]:
        with upload.open() as stream:
            for number, line in enumerate(lines(upload.name, stream), 1):
                for text in filter(None, map(str.strip, pieces(line))):
                    yield Entry((str(number), text), text)

    meter = Meter(upload, "line")
    for entry in entries():
        meter.add(entry.cells)
    return Document("line", meter.count, ("line", "text"), entries)


def pieces(text: str) -> Iterator[str]:
    """Cut after a sentence if one ends in a piece's second half, or else after a word."""
    start = 0
    while len(text) - start > MAX_PIECE_LENGTH:
        limit = start + MAX_PIECE_LENGTH
        half = start + MAX_PIECE_LENGTH // 2
        ends = (max(text.rfind(mark, half, limit) for mark in marks) + 1 for marks in _BREAKS)
        end = next(filter(None, ends), limit)
        yield text[start:end]
        start = end
    yield text[start:]
