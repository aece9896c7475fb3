"""Plain text: each line is a paragraph, unless it was wrapped in mid-sentence."""

import re
from collections.abc import Callable, Iterable, Iterator

from bot.files.document import Document, Entry, Meter
from bot.files.upload import Upload
from semcore.tables import lines

MAX_PIECE_LENGTH = 8_000
_MOST_WRAPPED_LINES = 60
_WRAPPED_WIDTHS = range(20, 130)
_SENTENCE_END = re.compile(r"""[.!?…]["”’')]?$""")
_UNFINISHED = re.compile(r"(?:,|\b(?:an?|the|and|but|or|of|to|with|that|when|because|my|his|their))$")
_BREAKS = (("\n", ". ", "! ", "? ", "。"), (" ",))


def read_text(upload: Upload) -> Document:
    def paragraphs() -> Iterator[tuple[int, str]]:
        with upload.open() as stream:
            yield from _unwrapped(enumerate(map(str.strip, lines(upload.name, stream, upload.encoding)), 1))

    return numbered(upload, "line", paragraphs)


def numbered(upload: Upload, unit: str, paragraphs: Callable[[], Iterable[tuple[int, str]]]) -> Document:
    def entries() -> Iterator[Entry]:
        for number, paragraph in paragraphs():
            for text in filter(None, map(str.strip, pieces(paragraph))):
                yield Entry((str(number), text), text)

    meter = Meter(upload, unit)
    for entry in entries():
        meter.add(entry.cells)
    return Document(unit, meter.count, (unit, "text"), entries)


def _unwrapped(numbered_lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Join the lines of a sentence: from a capital, over breaks in mid-sentence, to a full stop.

    A list of answers with no capitals or no full stops stays a list.
    """
    run: list[tuple[int, str]] = []
    for number, line in numbered_lines:
        if run and not (line and len(run) < _MOST_WRAPPED_LINES and _goes_on(run[-1][1], line)):
            yield from run
            run = []
        run.append((number, line))
        if _SENTENCE_END.search(line) or not run[0][1].lstrip("\"“'‘(")[:1].isupper():
            yield run[0][0], " ".join(text for _, text in run)
            run = []
    yield from run


def _goes_on(line: str, following: str) -> bool:
    is_full = len(line) in _WRAPPED_WIDTHS and " " in line
    return is_full and (following[0].islower() or bool(_UNFINISHED.search(line)))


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
