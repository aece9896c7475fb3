"""Which of a table's first rows names its columns."""

from collections import Counter
from collections.abc import Collection, Sequence

from semcore.tables.rows import MAX_TITLE_ROWS, Row, is_figure, name_key


def header_position(head: Sequence[Row], keys: Collection[str]) -> int | None:
    """The first row that names the columns in use, or None if the data start at once."""
    body = head[len(head) // 2 :]
    filled = Counter(column for row in body for column in row.filled)
    used = sorted(column for column, count in filled.items() if 2 * count > len(body))
    figures = [c for c in used if 2 * sum(is_figure(row.cell(c)) for row in body) > filled[c]]
    # R and pandas leave a first column of row numbers unnamed.
    needed = used[1:] if len(used) > 1 and used[0] in figures else used

    found: int | None = None
    for at, row in enumerate(head[:MAX_TITLE_ROWS]):
        covered = sum(bool(row.cell(column)) for column in needed)
        if _has_known_name(head, at, keys) and 2 * covered >= len(needed) and not _is_data(row, figures):
            if all(_is_title_of(row, head[i], head[i : at + 1]) for i in range(at)):
                return at
        elif found is None and covered == len(needed) and not _is_setting(row):
            found = at
    if found is None:
        return None
    # A header with a gap in it is passed over above, and the first row of data is found in its place.
    for at in (found, found - 1):
        row = head[at]
        if at >= 0 and 2 * len(row.filled) > len(used) and _reads_as_names(row, head[at + 1 :], figures):
            return at
    return None


def _has_known_name(head: Sequence[Row], at: int, keys: Collection[str]) -> bool:
    """A name that comes again in its own column, as `comment` may under `type`, is a value."""
    row = head[at]
    return not _is_setting(row) and any(
        name_key(row.cell(column)) in keys
        and (at == 0 or sum(other.cell(column) == row.cell(column) for other in head) == 1)
        for column in row.filled
    )


def _is_title_of(header: Row, row: Row, onwards: Sequence[Row]) -> bool:
    """A title is set off by an empty row, or says less than the header does."""
    set_off = any(later.after_gap for later in onwards[1:])
    return set_off or _is_setting(row) or len(set(row.filled.values())) < len(set(header.filled.values()))


def _is_setting(row: Row) -> bool:
    """As in `Exported by:, Ann`."""
    cells = list(row.filled.values())
    return len(cells) == 2 and cells[0].endswith(":") and not cells[1].endswith(":")


def _is_data(row: Row, figures: Sequence[int]) -> bool:
    return 2 * sum(is_figure(row.cell(column)) for column in figures) > len(figures)


def _reads_as_names(row: Row, below: Sequence[Row], figures: Sequence[int]) -> bool:
    if figures:
        return not _is_data(row, figures)
    # With nothing but text to go by: names are short or ask a question, and are not repeated below.
    cells = row.filled
    repeated = any(other.cell(column) == cell for other in below for column, cell in cells.items())
    names = [(len(cell.split()) <= 2 and cell[-1] not in ".!") or cell[-1] in "?:" for cell in cells.values()]
    return not repeated and (all(names) or sum(names) >= 2)
