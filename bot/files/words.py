"""A file of words, for the commands that take a list."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise

from bot.commands.request import MAX_FILE_ROWS, Attachment
from bot.files.formats import Format, format_of
from bot.files.tables import open_tables
from bot.files.upload import Upload
from semcore import SemcoreError
from semcore.tables import Table
from semcore.tables.rows import is_figure

_NOUNS = ("word", "term", "item", "target", "keyword", "concept")
_WORD_NAMES = (*(noun + ending for noun in _NOUNS for ending in ("", "s")), "stimulus", "stimuli")
_SEPARATORS = re.compile(r"[,;，、،\t\r\n]")
_BULLET = re.compile(r"^([-*•–]|\d{1,4}[.)])\s+")
_TOTAL = re.compile(r"(Grand )?(Totals?|TOTALS?|Sum|SUM):?")
_AROUND_A_WORD = ' "“”„«»‘’`'
_LONGEST_PHRASE = 4


def words_in(attachment: Attachment, progress: Callable[[str], None] = lambda _: None) -> list[str]:
    """The words and phrases in the order of the file."""
    upload = Upload(attachment, progress)
    name = upload.name
    if format_of(upload) is Format.EXPORT:
        raise SemcoreError(f"{name} is JSON. Send the words as plain text, CSV or an Excel workbook.")
    with open_tables(upload, _WORD_NAMES) as tables:
        table = max(tables, key=lambda table: (table.column(*_WORD_NAMES) is not None, len(table.sample)))
        words = list(islice(_items(_cells(table)), MAX_FILE_ROWS + 1))
    if len(words) > MAX_FILE_ROWS:
        raise SemcoreError(f"{name} has more than {MAX_FILE_ROWS:,} words.")
    if not words:
        raise SemcoreError(f"{name} has no words in it.")
    # A lone line with no commas is split at its spaces, as it would be in a message.
    return words[0].split() if len(words) == 1 else words


def _cells(table: Table) -> Iterator[str]:
    """One column of a table of words and other things; every cell of a table of nothing but words."""
    named = table.column(*_WORD_NAMES)
    # In a plain list, "word" may be one of the words.
    if named is not None and (len(table.sample) > 1 or table.width == 1):
        return _column(table, named)
    values = {column: found for column in range(table.width) if (found := table.values(column))}
    wordy = [column for column, found in values.items() if 2 * sum(map(is_figure, found)) <= len(found)]
    labels = [column for column in wordy if 2 * len(set(values[column])) <= len(values[column])]
    if len(wordy) < len(values) or 0 < len(labels) < len(wordy):
        chosen = [column for column in wordy if column not in labels] or wordy
        return _column(table, chosen[0]) if chosen else iter(())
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
            words = _BULLET.sub("", part.strip()).split()
            for item in words if len(words) > _LONGEST_PHRASE else [" ".join(words)]:
                item = item.strip(_AROUND_A_WORD)
                # One full stop ends a list; more belong to an abbreviation.
                item = item.removesuffix(".") if item.count(".") == 1 else item
                if item and not is_figure(item):
                    yield item
