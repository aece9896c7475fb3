"""Cut a word command's text into its fields, which come in order or by name."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from semcore import SemcoreError
from semcore.words import scales

SLOT = re.compile(r"(?<!\w)[$＄](?!\w)")
"""What marks a field as the template, wherever it stands."""

_SYNONYMS = {"target": "targets", "score": "scores", "word": "words"}
_ONE_WORD = frozenset({"k", "n", "metric", "tail", "model", "scale"})
_ONE_LINE = frozenset({"template", "pos", "contrast", "column"})
# A value may be followed by its usual noun, as in "two tailed" or "cosine similarity".
_FIRST_WORD = re.compile(
    r"\s*([^\s,，]*)(?: (?:tail(?:ed|s)?|sided|similarity|product|clusters)\.? *$)?[,，]?(.*)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_WITHOUT_COLON = re.compile(
    r"(?<![^\s|;])(?:(tail) (?:both|positive|negative)|(metric) (?:dot|cosine)|([kn]) \d+|(scale) (\w+))"
    r"(?=\.? *(?:[|;\n]|$)| (?:\w+ ?[:=]|tail |metric |scale ))",
    re.IGNORECASE,
)
_SLASHES = re.compile(r"\s[/\\]+\s|/.*/")
_LIKE_A_NAME = re.compile(r"(?<![\w'’])([^\W\d]+) ?[:=](?!//)")
_TEMPLATE_NAME = re.compile(r"template ?[:=]", re.IGNORECASE)
_FULL_WIDTH = str.maketrans("｜；：＄", "|;:$")
# While a message is cut up, noncharacters stand in for the template's own punctuation.
_HIDE = str.maketrans(";:=", "\ufdd0\ufdd1\ufdd2")
_SHOW = str.maketrans("\ufdd0\ufdd1\ufdd2", ";:=")


class _Piece(NamedTuple):
    name: str | None
    text: str


def split_fields(text: str, ordered: Sequence[str], named: Sequence[str] = ()) -> dict[str, str]:
    """Map field names to their raw text. A field that starts a line keeps its line break before it."""
    text = text.translate(_FULL_WIDTH).replace("\r\n", "\n")
    names = (*ordered, *named)
    text = _WITHOUT_COLON.sub(lambda match: _with_colon(match, names), text)
    segments = re.split("[|;]", _with_template_hidden(text, names) if "template" in names else text)
    pieces = [piece for segment in segments for piece in _pieces(segment, names)]
    fields: dict[str, str] = {}
    for name, value in pieces:
        if name in fields:
            raise SemcoreError(f"“{name}:” is given twice. Put all of it in one place.")
        if name not in ("template", "column") and (stray := _LIKE_A_NAME.search(value)):
            raise _unknown_option(stray[1], names)
        if name:
            fields[name] = value
    unnamed = [piece.text for piece in pieces if piece.name is None]
    if len(ordered) == 1:
        unnamed = ["\n".join(unnamed)]
    elif len(segments) == 1:
        unnamed = _lines_as_fields(unnamed, ordered, fields)
        if len(unnamed) == 1 and not {"scale", *ordered} & set(fields) and _SLASHES.search(unnamed[0]):
            raise SemcoreError(f"Put | or ; between the fields, not a slash: {' | '.join(ordered[:4])}.")
    _fill_in_order(fields, unnamed, ordered, named)
    if "template" in fields:
        fields["template"] = fields["template"].translate(_SHOW)
    return fields


def _with_colon(match: re.Match[str], names: Sequence[str]) -> str:
    """An option's name and one of its values, at the end of a field, are not two more words."""
    name, value = match[0].lower().split()
    is_option = name in names and (name != "scale" or value in scales())
    return f"{name}: {value}" if is_option else match[0]


def _with_template_hidden(text: str, names: tuple[str, ...]) -> str:
    """The template is the line around the slot, unless the fields before it were set apart by semicolons."""
    slot = SLOT.search(text)
    if slot is None:
        return text
    before, after = text[: slot.start()], text[slot.start() :]
    start = max(before.rfind("|"), before.rfind("\n")) + 1
    if named := _TEMPLATE_NAME.search(before, start):
        start = named.end()
    else:
        if ";" in before[:start] or not before[:start].strip():
            start = max(start, before.rfind(";") + 1)
        if _name_pattern(names).search(before, start):
            return text
    rest = re.split("[|\n;]" if ";" in before[:start] else "[|\n]", after)[0]
    end = len(before) + len(_name_pattern(names).split(rest)[0].rstrip("; "))
    return text[:start] + text[start:end].translate(_HIDE) + text[end:]


@cache
def _name_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    spellings = [*names, *(synonym for synonym, name in _SYNONYMS.items() if name in names)]
    return re.compile(rf"(?<![\w'’-])((?a:{'|'.join(spellings)})) ?[:=]", re.IGNORECASE)


def _pieces(segment: str, names: tuple[str, ...]) -> Iterator[_Piece]:
    before, *labelled = _name_pattern(names).split(segment)
    if before.strip() or not labelled:
        yield _Piece(None, before)
    for spelling, value in zip(labelled[::2], labelled[1::2], strict=True):
        name = _SYNONYMS.get(spelling.lower(), spelling.lower())
        rest = ""
        if name in _ONE_WORD and (first := _FIRST_WORD.match(value)):
            value, rest = first.groups()
        elif name in _ONE_LINE:
            value, line_break, rest = value.lstrip().partition("\n")
            rest = line_break + rest
        yield _Piece(name, value)
        if rest.strip():
            yield _Piece(None, rest)


def _lines_as_fields(unnamed: list[str], ordered: Sequence[str], fields: dict[str, str]) -> list[str]:
    """With no separator in the message each line is a field, unless the second field is given by name."""
    rows = [row for text in unnamed for row in re.findall(r"\n?[^\n]+", text) if row.strip()]
    if ordered[0] in fields or not (ordered[1] in fields or "scale" in fields):
        return rows
    column = next((number for number, row in enumerate(rows) if SLOT.search(row)), len(rows))
    return ["".join(rows[:column]), *rows[column:]]


def _fill_in_order(
    fields: dict[str, str], unnamed: list[str], ordered: Sequence[str], named: Sequence[str]
) -> None:
    free = [name for name in ordered if name not in fields]
    for text in unnamed:
        if "template" in free and SLOT.search(text):
            free = free[free.index("template") :]
        elif not free or free[0] in ("template", "pos"):
            first = text.strip().partition(" ")[0].lower()
            if first in named or first in free:
                raise SemcoreError(f"Put a colon after an option's name, as in “{first}:”.")
        is_empty = not text.strip(" \n\t.,")
        if free:
            fields[free.pop(0)] = "" if is_empty else text
        elif not is_empty:
            raise SemcoreError(
                f"There are too many fields. In order they are: {' | '.join(ordered)}. "
                f"For a pasted column, put its name before it, as in “{ordered[0]}:”."
            )


def _unknown_option(typed: str, names: Sequence[str]) -> SemcoreError:
    near = get_close_matches(typed.lower(), names, n=1)
    hint = f"Did you mean “{near[0]}:”?" if near else f"This command knows: {', '.join(names)}."
    return SemcoreError(f"“{typed[:30]}:” is not an option. {hint}")
