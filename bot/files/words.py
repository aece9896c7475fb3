"""A file of words, for the commands that take a list."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise

from bot.content import Code, Span
from bot.files.columns import column_name, named_column, no_such_column
from bot.files.formats import Format
from bot.files.tables import open_tables
from bot.files.upload import MAX_FILE_ROWS, Attachment, Upload
from bot.files.zips import unzipped
from semcore import SemcoreError
from semcore.tables import Table, is_figure
from semcore.text import without_conjunction, without_marker

_NOUNS = ("word", "term", "item", "target", "keyword", "concept")
_WORD_NAMES = (*(noun + ending for noun in _NOUNS for ending in ("", "s")), "stimulus", "stimuli")
_SEPARATORS = re.compile(r"[,;，、،\t\r\n]")
_ANSWER_NAMES = ("response", "responses", "answer", "answers")
_PERSON_NAMES = ("participant", "participant id", "respondent", "respondent id", "subject id", "id")
_JOINING_WORD = re.compile(r"\b(?:an?|the|of|to|in|on|at|for|with|and|or|not|is|i|my|your?)\b", re.IGNORECASE)
_TOTAL = re.compile(r"(Grand )?(Totals?|TOTALS?|Sum|SUM):?")
_AROUND_A_WORD = ' "“”„«»‘’`'
_LONGEST_PHRASE = 4
_LINES_JUDGED = 200
_NO_LISTS = {
    Format.EXPORT: "JSON", Format.WHATSAPP: "a chat", Format.SUBTITLES: "subtitles",
    Format.WORD: "a document", Format.OPEN_TEXT: "a document",
}  # fmt: skip


def words_in(
    attachment: Attachment,
    progress: Callable[[str], None] = lambda _: None,
    typed_column: str | None = None,
    notes: list[list[Span]] | None = None,
) -> list[str]:
    """The words and phrases in the order of the file. What had to be guessed is added to `notes`."""
    notes = [] if notes is None else notes
    upload, kind = unzipped(Upload(attachment, progress))
    name = upload.name
    if unfit := _NO_LISTS.get(kind):
        raise SemcoreError(f"{name} is {unfit}. Send the words as plain text, CSV or an Excel workbook.")
    # A number or a letter is a column's place, and says nothing of where the header is.
    is_name = typed_column and len(typed_column) > 1 and not typed_column.isdigit()
    with open_tables(upload, (*_WORD_NAMES, typed_column or "") if is_name else _WORD_NAMES) as tables:
        table = max(tables, key=lambda table: _promise(table, typed_column))
        if typed_column is None:
            cells = _cells(table, notes)
        elif (column := named_column(table, typed_column)) is None:
            raise no_such_column(name, table, typed_column)
        elif table.width == 1 and not is_name and table.column(*_WORD_NAMES) is None:
            cells = _every_cell(table)
        else:
            cells = _column(table, column)
        words = without_conjunction(list(islice(_items(cells), MAX_FILE_ROWS + 1)))
    if len(words) > MAX_FILE_ROWS:
        raise SemcoreError(f"{name} has more than {MAX_FILE_ROWS:,} words.")
    if not words:
        raise SemcoreError(f"{name} has no words in it.")
    # A lone line with no commas is split at its spaces, as it would be in a message.
    return words[0].split() if len(words) == 1 and not typed_column else words


def first_cells(
    attachment: Attachment, progress: Callable[[str], None], typed_column: str | None
) -> list[str] | None:
    """The first cells that `words_in` would cut into words. None for a chat or a document."""
    upload, kind = unzipped(Upload(attachment, progress))
    if kind in _NO_LISTS:
        return None
    with open_tables(upload, _WORD_NAMES) as tables:
        table = max(tables, key=lambda table: _promise(table, typed_column))
        column = named_column(table, typed_column) if typed_column else _word_column(table)
        cells = _every_cell(table) if column is None else _column(table, column)
        return list(filter(None, islice(cells, _LINES_JUDGED)))


def _promise(table: Table, typed_column: str | None) -> tuple[bool, bool, int]:
    has_typed = typed_column is not None and named_column(table, typed_column) is not None
    return has_typed, table.column(*_WORD_NAMES) is not None, len(table.sample)


def _cells(table: Table, notes: list[list[Span]]) -> Iterator[str]:
    """One column of a table of words and other things; every cell of a table of nothing but words."""
    if (column := _word_column(table)) is not None:
        if table.width > 1:
            name = Code(column_name(table, column)[:40])
            notes.append(["Words from ", name, "; choose another with ", Code("column:"), "."])
        return _column(table, column)
    cells = _every_cell(table)
    first = list(islice(cells, _LINES_JUDGED))
    if table.width == 1 and len(first) > 1 and all(map(_is_run_of_words, first)):
        notes.append(["Each line is read as several words. To keep it whole, add ", Code("column: 1")])
        return (word for cell in chain(first, cells) for word in without_marker(cell).split())
    return chain(first, cells)


def _is_run_of_words(line: str) -> bool:
    """Two words are as often a phrase, and so is anything that has a word such as "the" or "of"."""
    words = without_marker(line).split()
    return len(words) > 2 and not (_SEPARATORS.search(line) or _JOINING_WORD.search(line))


def _word_column(table: Table) -> int | None:
    named = table.column(*_WORD_NAMES)
    if named is None and table.width > 1:
        named = table.column(*_ANSWER_NAMES)
    # In a plain list, "word" may be one of the words.
    if named is not None and (len(table.sample) > 1 or table.width == 1):
        return named
    people = table.column(*_PERSON_NAMES) if table.width > 1 and len(table.sample) > 1 else None
    values = {column: found for column in range(table.width) if (found := table.values(column))}
    wordy = [column for column, found in values.items() if 2 * sum(map(is_figure, found)) <= len(found)]
    labels = [column for column in wordy if 2 * len(set(values[column])) <= len(values[column])]
    if len(wordy) < len(values) or 0 < len(labels) < len(wordy) or people is not None:
        return min(wordy, key=lambda column: (column == people, column in labels), default=0)
    return None


def _every_cell(table: Table) -> Iterator[str]:
    rows = chain(table.titles, [table.header] if table.header else [], table.rows)
    return (cell for row in rows for cell in row.cells if not cell.startswith("# "))


def _column(table: Table, column: int) -> Iterator[str]:
    """Without the label of a last row of totals."""
    for row, following in pairwise(chain(table.rows, [None])):
        if row and (
            following or not _TOTAL.fullmatch(row.cell(column)) or not any(map(is_figure, row.cells))
        ):
            yield row.cell(column)


def _items(cells: Iterable[str]) -> Iterator[str]:
    for cell in cells:
        for part in _SEPARATORS.split(cell):
            words = without_marker(part).split()
            for item in words if len(words) > _LONGEST_PHRASE else [" ".join(words)]:
                item = item.strip(_AROUND_A_WORD)
                # One full stop ends a list; more belong to an abbreviation.
                item = item.removesuffix(".") if item.count(".") == 1 else item
                if item and not is_figure(item):
                    yield item
