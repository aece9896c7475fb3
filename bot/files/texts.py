"""Plain text: each line is a paragraph, as it is in a message."""

from collections.abc import Iterator

from bot.files.document import Document, Entry, Meter
from bot.files.pieces import pieces
from bot.files.upload import Upload
from semcore.tables.delimited import lines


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
