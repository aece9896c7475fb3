"""Lines of a text file, and rows of a delimited one."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO

from semcore.errors import SemcoreError
from semcore.tables.rows import MAX_TITLE_ROWS, Record, Sheet, filled_rows, is_figure

MAX_LINE_LENGTH = 1_000_000

_BYTES_JUDGED = 100_000
# Unicode, and the code pages in which Excel on Windows saves CSV.
_ENCODINGS = [
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1250", "cp1251",
    "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "cp932", "cp949", "big5", "gb18030",
]  # fmt: skip
_SEPARATORS = "\t;,|"
_NO_SEPARATOR = "\0"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"? *[\r\n]*', re.IGNORECASE)
_CODE_FENCE = re.compile(r"```\w*\s*")
_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 500_000


def encoding_of(stream: IO[bytes]) -> str:
    """What chardet takes for no text at all may be UTF-8 with control characters, which reading will show."""
    import chardet

    stream.seek(0)
    blocks = iter(lambda: stream.read(_BYTES_JUDGED) + stream.readline(_BYTES_JUDGED), b"")
    first = next(blocks, b"")
    # A long file may have its first accent far down.
    telling = next((block for block in chain([first], blocks) if not block.isascii()), first)
    found = chardet.detect(telling, include_encodings=_ENCODINGS, compat_names=False)
    return found["encoding"] or "utf_8"


def lines(
    name: str, stream: IO[bytes], encoding: str = "utf_8", errors: str = "strict", most: int | None = None
) -> Iterator[str]:
    """The lines of a text file, from its start, each with its line end. A line is cut after `most`."""
    stream.seek(0)
    text = io.TextIOWrapper(stream, encoding=encoding, errors=errors, newline="")
    try:
        for number, line in enumerate(iter(lambda: text.readline(most or MAX_LINE_LENGTH + 1), ""), 1):
            if len(line) > MAX_LINE_LENGTH:
                raise SemcoreError(f"{name}, line {number}: it is over {MAX_LINE_LENGTH:,} characters long.")
            if number == 1 and "\0" in line.rstrip("\0\r\n"):
                raise _not_text(name)
            yield line.replace("\0", "").removeprefix("\ufeff")
    except UnicodeError as error:
        raise _not_text(name) from error
    finally:
        # The wrapper would close the caller's stream.
        if not stream.closed:
            text.detach()


def _not_text(name: str) -> SemcoreError:
    return SemcoreError(
        f"{name} is not UTF-8 or any other text that I can read. In Excel, save it as “CSV UTF-8” or .xlsx."
    )


def delimited_sheet(
    name: str,
    stream: IO[bytes],
    is_known: Callable[[str], bool],
    max_rows: int | None,
    encoding: str,
    errors: str,
) -> Sheet:
    def table_lines() -> Iterator[str]:
        # Marks that stand around a table become empty lines, so that the others keep their numbers.
        fenced = False
        for number, line in enumerate(lines(name, stream, encoding, errors)):
            is_fence = (number == 0 or fenced) and _CODE_FENCE.fullmatch(line) is not None
            fenced |= is_fence
            yield "\n" if is_fence or (number == 0 and declared) else line

    declared = _SEPARATOR_LINE.fullmatch(next(lines(name, stream, encoding, errors), ""))
    separator = declared[1] if declared else _separator(_sample(table_lines()), is_known)
    quoted = True
    if separator in ("\t", _NO_SEPARATOR):
        # Tab-separated files and single columns are as often written with no quoting at all.
        trial = filled_rows(name, _records(name, table_lines(), separator, quoted))
        try:
            deque(islice(trial, max_rows and max_rows + MAX_TITLE_ROWS), maxlen=0)
        except SemcoreError:
            quoted = False
    return Sheet("", separator, filled_rows(name, _records(name, table_lines(), separator, quoted)))


def _sample(text: Iterable[str]) -> list[str]:
    sample, room = [], _SAMPLE_CHARACTERS
    for line in islice(text, _SAMPLE_LINES):
        sample.append(line)
        if (room := room - len(line)) < 0:
            break
    return sample


def _separator(sample: Sequence[str], is_known: Callable[[str], bool]) -> str:
    """The one that most evenly splits the rows; for a single column, NUL, which no line holds."""

    def merit(separator: str) -> tuple[bool, float, int]:
        parsed = csv.reader(sample, delimiter=separator, skipinitialspace=True)
        rows: list[list[str]] = []
        try:
            rows.extend(row for row in parsed if any(map(str.strip, row)))
        except csv.Error:
            rows = [line.split(separator) for line in sample if line.strip()]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            return False, 0, 0
        width, count = widths.most_common(1)[0]
        first = next(at for at, row in enumerate(rows) if len(row) > 1)
        named = any(len(row) > 1 and any(map(is_known, row)) for row in rows[: first + 10])
        evenness = count / (len(rows) - first)
        # The commas of prose are followed by a space, and can fall evenly by chance.
        prose = sum(line.count(separator) for line in sample) == sum(
            line.count(separator + " ") for line in sample
        )
        # A familiar name on a line of its own heads a single column, unless it is a title above a grid.
        is_grid = evenness > 0.9 and count >= 3 and not prose
        alone = first > 0 and is_known(rows[first - 1][0]) and not is_grid
        if named and (evenness >= 0.5 or first == 0):
            return True, evenness, width
        if separator != "\t" and (alone or (prose and (first > 0 or evenness < 1 or _is_talk(rows, sample)))):
            return False, 0, 0
        even = evenness >= 0.6 and count >= min(first, 3) and (count > 1 or len(rows) == 1)
        return False, evenness * even, width

    merits = {separator: merit(separator) for separator in _SEPARATORS}
    best = max(_SEPARATORS, key=lambda separator: merits[separator][:2])
    return best if merits[best][1] else _NO_SEPARATOR


def _is_talk(rows: Sequence[Sequence[str]], sample: Sequence[str]) -> bool:
    """A table typed with a space after each comma has quotes, a column of figures, or one-word names."""
    has_figures = any(all(map(is_figure, column[1:])) for column in zip(*rows, strict=False))
    has_quotes = any(line.startswith('"') or ', "' in line for line in sample)
    return not (has_figures or has_quotes) and _reads_as_sentence(rows[0])


def _reads_as_sentence(cells: Sequence[str]) -> bool:
    """Names are single words or are capitalised alike; a sentence has its capital at the start."""
    is_capitalised = [cell[:1].isupper() for cell in cells]
    if all(is_capitalised):
        return any(cell.startswith(("I ", "I'", "I’")) or cell.endswith((".", "!")) for cell in cells)
    return is_capitalised[0] or any(" " in cell.strip() for cell in cells)


def _records(name: str, text: Iterable[str], separator: str, quoted: bool) -> Iterator[Record]:
    trimmed = (
        re.sub(r'" +(?=[\r\n]*$)', '"', line) if line.rstrip("\r\n")[-1:] == " " else line for line in text
    )
    quote = '"' if quoted else None
    reader = csv.reader(trimmed, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = "a quotation mark is not closed, or is not doubled inside a quoted cell"
        if "limit" in str(error):
            cause = f"a cell is over {csv.field_size_limit():,} characters long, or its quotes are not closed"
        raise SemcoreError(f"{name}, line {line}: {cause}.") from error
