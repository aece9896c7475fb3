"""Word-processor documents and subtitles."""

import html
import re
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

_CUE = re.compile(r"^[\d:.]+ +--> .*(?:\n.+)*", re.MULTILINE)
_SPEAKER = re.compile(r"\A[^:\n]{1,40}: ")


def read_word(upload: Upload) -> Document:
    import docx

    with _opened(upload, "a Word document") as stream:
        # `Paragraph.text` leaves out tracked insertions, and `Document.paragraphs` tables and forms.
        runs = ".//w:r[not(ancestor::w:txbxContent or ancestor::w:moveFrom or ancestor::w:del)]"
        paragraphs = docx.Document(stream).element.body.xpath(".//w:p[not(ancestor::w:p)]")
        texts = ["".join(run.text for run in paragraph.xpath(runs)) for paragraph in paragraphs]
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
    if text.lstrip().startswith("WEBVTT"):
        # pysubs2 would add each cue's id, and each comment, to the cue before.
        text = "\n\n".join(["WEBVTT", *map(html.unescape, _CUE.findall(text))])
    try:
        cues = [cue for cue in pysubs2.SSAFile.from_string(text) if cue.is_text]
    except (pysubs2.Pysubs2Error, ValueError) as error:
        raise SemcoreError(
            f"{upload.name} starts like subtitles, but is not whole SRT, WebVTT or ASS."
        ) from error
    meter, entries = Meter(upload, "cue"), []
    has_speakers = sum(bool(_SPEAKER.match(cue.plaintext)) for cue in cues) > len(cues) / 2
    for number, cue in enumerate(cues, 1):
        said, start = " ".join(cue.plaintext.split()), str(timedelta(seconds=cue.start // 1000))
        entries.append(Entry((str(number), start, said), _SPEAKER.sub("", said) if has_speakers else said))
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
