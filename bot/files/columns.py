"""Which column of a table holds the text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches

from semcore import SemcoreError
from semcore.tables import Row, Table, is_figure, name_key, word_count

_TEXT_NOUNS = (
    "text message comment response answer review feedback tweet post body content sentence utterance "
    "note remark description caption transcript opinion reason"
)
TEXT_NAMES = tuple(noun + ending for noun in _TEXT_NOUNS.split() for ending in ("", "s"))
_NAME_BONUS = 4
_PERSONAL = re.compile(
    r"\b(?:address|(?:first|last|full|sur|user|nick)?name|e ?mail|street|city|country|(?:tele)?phone)"
    r"(?:e?s)?(?: line| number)?(?: ?\d)?$"
)
_LONGEST_DETAIL = 3
_MAX_NAMED = 15
_NOT_PROSE = re.compile(r"\S*(://|@|\d\S*\d|_\d)\S*")
_LETTER_COLUMN = re.compile("[A-Za-z]")


def column_name(table: Table, column: int) -> str:
    return (
        table.names[column] if column < len(table.names) and table.names[column] else f"column {column + 1}"
    )


def named_column(table: Table, typed: str) -> int | None:
    """By its name, or else by its number or its letter in a spreadsheet."""
    if typed in table.names:
        return table.names.index(typed)
    if (column := table.column(typed)) is not None:
        return column
    if number := re.fullmatch(r"(?:column\s*)?([0-9]{1,4})", typed, re.IGNORECASE):
        column = int(number[1]) - 1
    elif _LETTER_COLUMN.fullmatch(typed):
        column = ord(typed.upper()) - ord("A")
    else:
        # A survey's question is long, and its start will do.
        starts = [at for at, name in enumerate(table.names) if name_key(name).startswith(name_key(typed))]
        column = starts[0] if len(starts) == 1 else -1
    return column if 0 <= column < table.width else None


def no_such_column(name: str, table: Table, typed: str) -> SemcoreError:
    names = [column_name(table, column)[:40] for column in range(table.width)]
    near = get_close_matches(typed[:100], names, n=1)
    listed = ", ".join(names[:_MAX_NAMED]) + (", …" if len(names) > _MAX_NAMED else "")
    hint = f"Did you mean “{near[0]}”? " if near else ""
    return SemcoreError(f"{name} has no column “{typed[:40]}”. {hint}Its columns are: {listed}.")


def prose_by_column(rows: Iterable[Row]) -> dict[int, float]:
    """How much there is to read in each column that has any. A repeated value counts once."""
    values: dict[int, set[str]] = {}
    for row in rows:
        for column, cell in row.filled.items():
            if not is_figure(cell):
                values.setdefault(column, set()).add(cell[:200])
    amounts = {column: sum(map(_prose, cells)) for column, cells in sorted(values.items())}
    return {column: amount for column, amount in amounts.items() if amount}


def text_column(table: Table, prose: Mapping[int, float]) -> int:
    """The one with most to read, allowing for what its name promises."""
    return max(prose, key=lambda column: prose[column] * _name_weight(column_name(table, column)))


def _prose(cell: str) -> float:
    return word_count(" ".join(word for word in cell.split() if not _NOT_PROSE.fullmatch(word[:60])))


def _name_weight(name: str) -> float:
    if name_key(name) == "text":
        return _NAME_BONUS**3
    # A form may add "(optional)" to any name.
    words = re.findall(r"[^\W_]+", re.sub(r"\([^()]*\)", "", name.lower()))
    is_question = "?" in name or "？" in name
    # "What is your name?" asks for a detail, and "What do you think of the name?" for an opinion.
    if _PERSONAL.search(" ".join(words[-4:])) and (len(words) <= _LONGEST_DETAIL or "your" in words[-4:]):
        return _NAME_BONUS**-2
    return _NAME_BONUS if is_question or (words and words[-1] in TEXT_NAMES) else 1


def column_at(name: str, header: Sequence[str], typed: str) -> int:
    """Among the columns that a chat's export or a document is given."""
    table = Table("", "", Row(1, list(header)), (), (), iter(()))
    column = named_column(table, "from" if typed.lower() in ("speaker", "sender") else typed)
    if column is None:
        raise no_such_column(name, table, typed)
    return column
