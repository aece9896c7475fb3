"""Plain text: each line is a paragraph, as it is in a message."""

from collections.abc import Iterator

from bot.commands.request import Attachment, Request
from bot.files.document import Document, Entry, Meter, shown_name
from semcore.table_formats import lines


def read_text(request: Request, attachment: Attachment) -> Document:
    def entries() -> Iterator[Entry]:
        with attachment.open() as stream:
            for number, line in enumerate(lines(shown_name(attachment), stream), 1):
                if text := line.strip():
                    yield Entry((str(number), text), text)

    meter = Meter(request, attachment, "line")
    for entry in entries():
        meter.add(entry.cells)
    return Document("line", meter.count, ("line", "text"), entries)
