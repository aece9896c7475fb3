"""Word-processor documents and subtitles."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from io import BytesIO
from typing import IO

from bot.files.document import Document, Entry, Meter
from bot.files.texts import numbered
from bot.files.upload import Upload
from semcore import SemcoreError
from semcore.tables import check_parsed_whole, lines


def read_word(upload: Upload) -> Document:
    import docx

    def paragraphs(holder: docx.document.Document | docx.table._Cell) -> Iterator[str]:
        for part in holder.iter_inner_content():
            if isinstance(part, docx.table.Table):
                # A merged cell is given once for each column that it spans.
                for row in part.rows:
                    yield from dict.fromkeys(text for cell in row.cells for text in paragraphs(cell))
            else:
                yield part.text

    with _opened(upload, "a Word document") as stream:
        texts = list(paragraphs(docx.Document(stream)))
    return numbered(upload, "paragraph", lambda: enumerate(filter(str.strip, texts), 1))


def read_open_text(upload: Upload) -> Document:
    import odfdo

    with _opened(upload, "an OpenDocument text") as stream:
        texts = [
            each.inner_text
            for each in odfdo.Document(BytesIO(stream.read())).body.get_elements("//text:p|//text:h")
        ]
    return numbered(upload, "paragraph", lambda: enumerate(filter(str.strip, texts), 1))


def read_subtitles(upload: Upload) -> Document:
    import pysubs2

    with upload.open() as stream:
        text = "".join(line.rstrip("\r\n") + "\n" for line in lines(upload.name, stream, upload.encoding))
    try:
        cues = [cue for cue in pysubs2.SSAFile.from_string(text) if cue.is_text]
    except (pysubs2.Pysubs2Error, ValueError) as error:
        raise SemcoreError(
            f"{upload.name} starts like subtitles, but is not whole SRT, WebVTT or ASS."
        ) from error
    meter, entries = Meter(upload, "cue"), []
    for number, cue in enumerate(cues, 1):
        said, start = " ".join(cue.plaintext.split()), str(timedelta(seconds=cue.start // 1000))
        entries.append(Entry((str(number), start, said), said))
        meter.add(entries[-1].cells)
    return Document("cue", meter.count, ("cue", "start", "text"), entries.__iter__)


@contextmanager
def _opened(upload: Upload, kind: str) -> Iterator[IO[bytes]]:
    """Damage surfaces as almost any exception, from the zip, the XML parser or the reader."""
    with upload.open() as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                check_parsed_whole(upload.name, archive, bounded=upload.max_rows is not None)
            stream.seek(0)
            yield stream
        except SemcoreError:
            raise
        except Exception as error:
            raise SemcoreError(f"{upload.name} is {kind} that is damaged. Save it as plain text.") from error
