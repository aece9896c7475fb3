"""Read a word command's fields as word lists, numbers or text."""

import math
import re
from collections.abc import Sequence

from bot.commands.grammar import split_fields
from bot.commands.request import Request
from bot.content import Code, Span
from bot.files.words import words_in
from bot.formatting import arrows
from semcore import SemcoreError, Space
from semcore.text import COMMAS, QUOTED_OR_WORD, QUOTES, counted, without_conjunction, without_marker

_COMMAS = re.compile(f"[{COMMAS}]")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
_DASHES = str.maketrans("−–—", "---")


class Fields:
    """The first of the `ordered` fields can also come from a file, or from the message replied to.

    `model:` is always an option. Pass `notes` on to the reply's footer once the fields have been read.
    """

    def __init__(self, request: Request, ordered: Sequence[str], named: Sequence[str] = ()) -> None:
        self._request = request
        self._first = ordered[0]
        text = request.text.translate(_INVISIBLE)
        if request.attachment and len(ordered) > 1:
            ordered, text = ordered[1:], re.sub(r"^\s*[|;]", "", text)
        column = ("column",) if request.attachment or "column" in text.lower() else ()
        self._raw = split_fields(text, ordered, (*named, *column, "model"))
        if self.text("column") and not request.attachment:
            raise SemcoreError("“column:” chooses a column of a file, and there is no file.")
        if request.replied_text and not request.attachment and not self.text(self._first):
            self._raw[self._first] = "\n" + request.replied_text.translate(_INVISIBLE)
        self.engine = request.engine(self.choice("model"))
        self.notes: list[list[Span]] = []

    def text(self, name: str) -> str | None:
        """The field as typed, or None if it is absent or empty."""
        return self._raw.get(name, "").strip() or None

    def choice(self, name: str) -> str | None:
        """A single value, such as a metric's name, without the punctuation around it."""
        return (self.text(name) or "").strip(f"{QUOTES} .,") or None

    def words(self, name: str) -> list[str]:
        """The field's words and phrases, with the chat's saved sets written out."""
        space, raw = self.engine.space, self._raw.get(name, "")
        items = self._without_phone_capitals(split_list(raw, space), raw, space)
        words = expand_sets(self._request, items, self.notes)
        if name == self._first and self._request.attachment:
            words += words_in(
                self._request.attachment, self._request.progress, self.choice("column"), self.notes
            )
        return words

    def word(self, name: str) -> str | None:
        """A single word or phrase."""
        typed = self.choice(name)
        if typed and _COMMAS.search(typed):
            raise SemcoreError(f"“{name}:” takes one word or phrase, not a list.")
        return typed

    def integer(self, name: str) -> int | None:
        typed = self.choice(name)
        if typed is not None and not re.fullmatch(r"-?[0-9]{1,9}", typed):
            raise SemcoreError(f"“{name}:” takes a whole number, not “{typed[:30]}”.")
        return None if typed is None else int(typed)

    def numbers(self, name: str) -> list[float]:
        """Numbers set apart by commas or spaces. In `0,21` the comma is a decimal one."""
        typed = (self.text(name) or "").translate(_DASHES).rstrip(".")
        if "." not in typed:
            typed = re.sub(r"(?<![\d,])(\d+),(\d+)(?!,?\d)", r"\1.\2", typed)
        return [_number(item, name) for item in _COMMAS.sub(" ", typed).split()]

    def _without_phone_capitals(self, items: list[str], raw: str, space: Space) -> list[str]:
        """Undo the capitals that start lines, unless other capitals show that they are meant."""
        starts = tuple(without_marker(line).lstrip() for line in raw.split("\n")[1:])
        if not starts:
            return items
        listed = space.vocabulary.index
        line_starters = {start[: len(item)] for start in starts for item in split_list(start, space)[:1]}
        capitalised = [item for item in items if item != item.lower()]
        typed = set(items)
        if not all(
            item in line_starters and item.istitle() and item.lower() in listed and item.lower() not in typed
            for item in capitalised
        ):
            return items
        if changed := [(item, item.lower()) for item in capitalised if item in listed]:
            self.notes.append(["Read as: ", arrows(changed)])
        return [item.lower() for item in items]


def split_list(text: str, space: Space) -> list[str]:
    """Split at commas, or down a pasted column, or else at spaces unless the whole is a known phrase."""
    typed = [row for row in text.split("\n") if row.strip()]
    rows = list(map(without_marker, typed))
    is_marked = len(rows) > 1 and rows != typed
    is_column = is_marked or len(rows) > 2 or any(len(row.split()) == 1 for row in rows)
    if _COMMAS.search(text) or is_column:
        items = without_conjunction([item for row in rows for item in _COMMAS.split(row) if item.strip()])
    else:
        items = [
            item
            for row in rows
            for item in ([row] if space.knows_phrase(_bare(row, space)) else QUOTED_OR_WORD.findall(row))
        ]
    return [bare for item in items if (bare := _bare(item, space))]


def expand_sets(request: Request, items: Sequence[str], notes: list[list[Span]]) -> list[str]:
    """Replace each name of a saved set by its words, and add a line to `notes` that says so."""
    words: list[str] = []
    for item in dict.fromkeys(items):
        saved = request.chat.sets.get(item.lower())
        words += saved or [item]
        if saved:
            notes.append([Code(item.lower()), f" is this chat's set of {counted(len(saved), 'word')}."])
    return words


def _bare(item: str, space: Space) -> str:
    item = item.strip().lstrip(QUOTES).strip()
    bare = item.rstrip(f"{QUOTES} .。…")
    # The full stop of an abbreviation stays, where the model has it so.
    if item.startswith(f"{bare}.") and not space.vocabulary.key(bare) and space.vocabulary.key(f"{bare}."):
        return f"{bare}."
    return bare


def _number(item: str, name: str) -> float:
    try:
        value = float(item)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise SemcoreError(f"“{name}:” takes numbers such as 0.21, not “{item[:30]}”.")
    return value
