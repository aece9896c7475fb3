"""One table of norms, read as its publisher wrote it. A fault is refused with file, line and cause."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from pathlib import PurePath

import numpy as np

from semcore.dimensions.sources import BLP, GLASGOW, LENGTH, NELSON, SOURCES, Column, Source
from semcore.errors import SemcoreError
from semcore.tables import Table
from semcore.tables.rows import Row, is_figure, name_key

MAX_RATINGS_PER_TABLE = 40
MAX_NORMS_ROWS = 200_000
WORD_NAMES = ("word", "words", "spelling", "cue", "term", "item", "lemma", "stimulus", "token")

_MISSING = frozenset(
    ["", "na", "n/a", "#n/a", "#", "nan", "null", "none", "?", "-", "–", "—", ".", "#div/0!"]
)
_POINT_STYLE = re.compile(r"[-+]?([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d+)?([eE][-+]?\d+)?")
_COMMA_STYLE = re.compile(r"[-+]?([1-9]\d{0,2}(\.\d{3})+|\d*)(,\d+)?([eE][-+]?\d+)?")
_NOT_A_RATING = re.compile(
    r"(^|[ ._-])(sd|se|n|id|no|index|rank|raters|length)($|[ ._-])|^#?$", re.IGNORECASE
)
PAIR_JOINER = "\t"

Ratings = Mapping[str, float]
"""By word; for association, by cue and target with `PAIR_JOINER` between them."""


@dataclass(frozen=True)
class Layout:
    """Which of a table's columns hold the words, and which the variables."""

    source: Source | None
    word: int
    columns: Mapping[int, Column]


def layout(name: str, table: Table) -> Layout | None:
    """None for what is not a table of words and numbers."""
    word = _word_column(table)
    if word is None:
        return None
    names = _column_names(table)
    published = [(source, found) for source in SOURCES if (found := _columns_of(source, names))]
    if published:
        # A researcher may have merged several publishers' tables into one.
        merged = {at: column for _, found in published for at, column in found.items()}
        return Layout(published[0][0], word, merged)
    columns = {}
    for at, title in enumerate(names or [PurePath(name).stem] * table.width):
        values = [value for value in table.values(at) if value.lower() not in _MISSING]
        if at != word and not _NOT_A_RATING.search(title) and 2 * sum(map(is_figure, values)) > len(values):
            columns[at] = Column(" ".join(title.lower().split())[:40], (title,), -inf, inf)
    if len(columns) > MAX_RATINGS_PER_TABLE:
        raise SemcoreError(
            f"{name} has {len(columns)} columns of numbers. Keep the ratings, {MAX_RATINGS_PER_TABLE} at "
            "most."
        )
    return Layout(None, word, columns) if columns else None


def read_ratings(name: str, table: Table, found: Layout) -> list[tuple[str, Ratings]]:
    """Each variable with its values. A word given twice has the mean of the two."""
    words: list[str] = []
    line_numbers = []
    cells: dict[int, list[str]] = {at: [] for at in found.columns}
    for word, row in _word_rows(name, table, found):
        if len(words) == MAX_NORMS_ROWS:
            raise SemcoreError(f"{name}, line {row.line}: there are more than {MAX_NORMS_ROWS:,} words.")
        words.append(word)
        line_numbers.append(row.line)
        for at, column_cells in cells.items():
            column_cells.append(row.cell(at))
    if not words:
        raise SemcoreError(
            f"{name}, line {table.header.line if table.header else 1}: no words follow the header."
        )
    # Where nearly every word has a capital, it is the table's style and tells no two words apart.
    if sum(word != word.lower() for word in words) > 0.9 * len(words):
        words = [word.lower() for word in words]
    return [
        (column.variable, _by_word(words, _numbers(name, column, cells[at], line_numbers)))
        for at, column in found.columns.items()
    ]


def _columns_of(source: Source, names: Sequence[str]) -> dict[int, Column]:
    keys = [name_key(name) for name in names]
    has_signs = all(any(key.startswith(name_key(sign)) for key in keys) for sign in source.also_has)
    columns = {
        keys.index(name_key(name)): column
        for column in source.columns
        for name in column.names
        if name_key(name) in keys and (has_signs or ("." in name and name in names))
    }
    return columns if any(column.variable != LENGTH for column in columns.values()) else {}


def _word_column(table: Table) -> int | None:
    named = table.column(*WORD_NAMES)
    if named is not None or not table.sample:
        return named
    for at in range(table.width):
        values = table.values(at)
        words = {value for value in values if not is_figure(value) and len(value.split()) <= 2}
        if 2 * len(words) > len(table.sample):
            return at
    return None


def _column_names(table: Table) -> list[str]:
    """Under two header rows, as in the Glasgow norms, each `M` takes the name that stands above it."""
    if not table.titles:
        return table.names
    above = table.titles[-1]
    repeats = len(set(table.names)) < len(table.names)
    return [
        above.cell(at) if repeats and name.lower() in ("m", "mean") and above.cell(at) else name
        for at, name in enumerate(table.names)
    ]


def _word_rows(name: str, table: Table, found: Layout) -> Iterator[tuple[str, Row]]:
    width = len(table.header.cells) if table.header else table.width
    needed = max(found.word, *found.columns) + 1
    lexicality = table.column("lexicality") if found.source is BLP else None
    target = table.column("target") if found.source is NELSON else None
    if found.source is NELSON and target is None:
        raise SemcoreError(
            f"{name}, line {table.header.line if table.header else 1}: there is no TARGET column."
        )
    for row in table.rows:
        if table.separator and len(row.cells) != width:
            if len(row.cells) == 1 and row.cell(0).startswith("</"):
                continue
            if len(row.cells) < needed or row.reach > width:
                raise SemcoreError(
                    f"{name}, line {row.line}: the row has {len(row.cells)} cells where the header has "
                    f"{width}."
                )
        word = row.cell(found.word)
        if "\ufffd" in word:
            raise SemcoreError(
                f"{name}, line {row.line}: the word is not UTF-8 text. Save the file as UTF-8."
            )
        if not word or (lexicality is not None and row.cell(lexicality).upper() != "W"):
            continue
        # A rating of one sense, such as "bank (river)", says little about the word's one vector.
        if found.source is GLASGOW and word.endswith(")"):
            continue
        if target is not None:
            yield f"{word}{PAIR_JOINER}{row.cell(target)}".lower(), row
        else:
            yield word, row


def _numbers(
    name: str, column: Column, cells: Sequence[str], line_numbers: Sequence[int]
) -> list[float | None]:
    """Decimal points or decimal commas, as the whole column shows."""

    def refusal(cell: str, cause: str) -> SemcoreError:
        line = line_numbers[cells.index(cell)]
        return SemcoreError(f"{name}, line {line}: {column.names[0]} is “{cell[:30]}”, {cause}.")

    plain = {
        cell: "".join(cell.split()).replace("−", "-")
        for cell in dict.fromkeys(cells)
        if cell.lower() not in _MISSING
    }
    not_point = [cell for cell, text in plain.items() if not _fits(_POINT_STYLE, text)]
    commas = [cell for cell, text in plain.items() if "," in text]
    if commas and all(_fits(_COMMA_STYLE, text) for text in plain.values()):
        if not not_point:
            raise refusal(commas[0], "whose comma may mark decimals or thousands; use a decimal point")
        numbers = {cell: float(text.replace(".", "").replace(",", ".")) for cell, text in plain.items()}
    elif not_point:
        neither = [cell for cell in not_point if not _fits(_COMMA_STYLE, plain[cell])]
        if neither:
            raise refusal(neither[0], "which is not a number")
        raise refusal(not_point[0], "with a decimal comma where other rows have a point")
    else:
        numbers = {cell: float(text.replace(",", "")) for cell, text in plain.items()}
    for cell, number in numbers.items():
        if abs(number) > 1e100:
            raise refusal(cell, "which is too large")
        if not column.lowest <= number <= column.highest:
            raise refusal(cell, f"outside the scale of {column.lowest:g} to {column.highest:g}")
    return [numbers.get(cell) for cell in cells]


def _fits(style: re.Pattern[str], text: str) -> bool:
    return style.fullmatch(text) is not None and text.lstrip("+-")[:1] not in "eE"


def _by_word(words: Sequence[str], numbers: Sequence[float | None]) -> Ratings:
    ratings: dict[str, float] = {}
    earlier: defaultdict[str, list[float]] = defaultdict(list)
    for word, number in zip(words, numbers, strict=True):
        if number is not None:
            if word in ratings:
                earlier[word].append(ratings[word])
            ratings[word] = number
    ratings.update((word, float(np.mean([*others, ratings[word]]))) for word, others in earlier.items())
    return ratings
