"""Which of a table's first rows names its columns.

The rows above the header are left out of a result, so a doubtful row counts as part of the table.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile
from statistics import median

from semcore.tables.rows import MAX_TITLE_ROWS, Row, is_figure, name_key, word_count

_LONGEST_NAME = 3
"""In words. A longer cell is a name only if it asks a question."""
_REMARK = re.compile(r"#+ ")
_SAID = re.compile(r"[.!…,。！\u2600-\u27bf\U0001f000-\U0001faff]")


def header_position(head: Sequence[Row], keys: Collection[str]) -> int | None:
    """None if the data start at once. `keys` are the names to be expected, as `name_key` gives them."""
    columns = _Columns(head)
    candidates = [at for at, row in enumerate(head[:MAX_TITLE_ROWS]) if not _is_remark(row)]
    known = [
        at
        for at in candidates
        if _has_known_name(head, at, keys)
        and not columns.has_figures(head[at])
        and _only_titles_above(head, at, columns)
    ]
    if wide := [at for at in known if columns.coverage(head[at]) > 0.5]:
        return wide[0]
    full = [at for at in candidates if columns.coverage(head[at]) == 1]
    by_layout = _header_of_list if len(columns.used) == 1 else _header_of_grid
    found = by_layout(head, full, columns) if full and len(head) > 1 else None
    return known[0] if found is None and known else found


class _Columns:
    """What the columns hold, going by the lower rows, which are data whatever stands on top."""

    def __init__(self, head: Sequence[Row]) -> None:
        self._head = head
        body = head[len(head) // 2 :]
        filled = Counter(column for row in body for column in row.filled)
        self.used = sorted(column for column, count in filled.items() if 2 * count > len(body))
        cells = {column: [cell for row in body if (cell := row.cell(column))] for column in self.used}
        self.figures = [c for c in self.used if 2 * sum(map(is_figure, cells[c])) > filled[c]]
        self._prose = [c for c in self.used if median(map(word_count, cells[c])) > 2]
        # R and pandas leave a first column of row numbers unnamed.
        self._named = self.used[1:] if len(self.used) > 1 and self.used[0] in self.figures else self.used

    def coverage(self, row: Row) -> float:
        return sum(bool(row.cell(column)) for column in self._named) / len(self._named) if self._named else 1

    def has_figures(self, row: Row) -> bool:
        return 2 * sum(is_figure(row.cell(column)) for column in self.figures) > len(self.figures)

    def evidence(self, at: int) -> int:
        """Above 0 if the row reads as names, below 0 if it reads as data."""
        row = self._head[at]
        if self.has_figures(row):
            return -1
        if any(row.cell(column) for column in self.figures):
            return 1
        cells = row.filled
        if any(other.cell(c) == cell for other in self._head[at + 1 :] for c, cell in cells.items()):
            return -1
        return sum(1 if _is_name(cells[column]) else -1 for column in self._prose if column in cells)


def _header_of_grid(head: Sequence[Row], full: Sequence[int], columns: _Columns) -> int | None:
    first = _after_details(head, full, columns)
    evidence = columns.evidence(first)
    # A header that leaves a column unnamed, or a first row of data with an empty cell, stands above.
    partial = [
        at for at in range(first) if 2 * len(head[at].filled) > len(columns.used) and not _is_remark(head[at])
    ]
    if partial and evidence <= 0 and not head[first].after_gap:
        return partial[0] if columns.evidence(partial[0]) >= 0 else None
    return first if evidence >= 0 else None


def _after_details(head: Sequence[Row], full: Sequence[int], columns: _Columns) -> int:
    """Details above a narrow table, or a title with a comma, can fill its width up to an empty row."""
    if columns.figures:
        above_data = list(takewhile(lambda at: not columns.has_figures(head[at]), full))
    else:
        has_date = any(character.isdigit() for cell in head[full[0]].cells for character in cell)
        above_data = list(full[:2]) if has_date else []
    return next((at for at in above_data if head[at].after_gap and columns.evidence(at) > 0), full[0])


def _header_of_list(head: Sequence[Row], full: Sequence[int], columns: _Columns) -> int | None:
    """In a single column, a title differs from the rest only by the empty row below it."""
    gaps = [at for at in range(1, len(head)) if head[at].after_gap]
    if len(gaps) == 1 and gaps[0] in full[:4] and columns.evidence(gaps[0]) > 0:
        titles = (" ".join(row.filled.values()) for row in head[: gaps[0]])
        if not any(_SAID.fullmatch(title[-1]) for title in titles):
            return gaps[0]
    return full[0] if columns.evidence(full[0]) > 0 else None


def _has_known_name(head: Sequence[Row], at: int, keys: Collection[str]) -> bool:
    """A name that comes again in its own column, as `comment` may under `type`, is a value."""
    row = head[at]
    return any(
        name_key(cell) in keys and (at == 0 or sum(other.cell(column) == cell for other in head) == 1)
        for column, cell in row.filled.items()
    )


def _only_titles_above(head: Sequence[Row], at: int, columns: _Columns) -> bool:
    """A title is set off by an empty row, says less than the header does, or is plainly not data."""
    names = len(set(head[at].filled.values()))
    return all(
        _is_remark(row)
        or len(set(row.filled.values())) < names
        or any(later.after_gap for later in head[number + 1 : at + 1])
        or ((columns.figures or names == 1) and columns.evidence(number) > 0)
        for number, row in enumerate(head[:at])
    )


def _is_remark(row: Row) -> bool:
    """As in `# Exported in May`, or `Exported by:, Ann`."""
    cells = list(row.filled.values())
    is_setting = len(cells) == 2 and cells[0].endswith(":") and not cells[1].endswith(":")
    return is_setting or (len(cells) == 1 and _REMARK.match(cells[0]) is not None)


def _is_name(cell: str) -> bool:
    return cell[-1] in "?:？" or (word_count(cell) <= _LONGEST_NAME and not _SAID.search(cell))
