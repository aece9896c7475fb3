"""A user's tags, as typed or passed in, to tags with their defining words."""

import re
from collections.abc import Iterable, Mapping, Sequence

from semcore.errors import SemcoreError
from semcore.models.space import MAX_ITEM_LENGTH, Space
from semcore.text.lexicon import lexicon
from semcore.text.lists import COMMAS, QUOTED_OR_WORD, QUOTES, without_conjunction

Tags = Sequence[str] | Mapping[str, Sequence[str]]

MAX_TAGS = 200
MAX_DEFINING_WORDS = 400
"""Over all tags of one list."""

_COMMAS = re.compile(f"[{COMMAS};\n]")
_ITEM = re.compile(rf"(?:[^{COMMAS};\n(]+|\([^()]*\)|\()+")
_DEFINED = re.compile(r"([^()]*)\(([^()]*)\)[\s.]*")


def split_tags(typed: str, space: Space | None = None) -> list[str]:
    """Split at the commas that are outside brackets: `fed up, money (price, cost)` is two tags.

    Given a `space`, a list with no comma or bracket is split at spaces, unless it is a known phrase.
    """
    items = _ITEM.findall(typed.replace("（", "(").replace("）", ")"))
    if space and items == [typed] and "(" not in typed and not _is_phrase(_bare(typed).lower(), space):
        items = QUOTED_OR_WORD.findall(typed)
    return [item for item in without_conjunction(list(map(_bare, items))) if item]


def define_tags(tags: Tags) -> dict[str, tuple[str, ...]]:
    """Each distinct tag with its defining words, of which it may have none."""
    if isinstance(tags, Mapping):
        entries = [(_checked(tag), _defining(words)) for tag, words in tags.items()]
    else:
        entries = [_entry(item) for item in (split_tags(tags) if isinstance(tags, str) else tags)]
    spellings: dict[str, str] = {}
    defined: dict[str, tuple[str, ...]] = {}
    for tag, words in entries:
        if words and not tag:
            raise SemcoreError("A tag needs a name before its brackets, as in money (price, cost, refund).")
        if tag:
            name = spellings.setdefault(tag.casefold(), tag)
            defined[name] = tuple(dict.fromkeys(defined.get(name, ()) + words))
    if not defined:
        raise SemcoreError("The list of tags is empty. Name at least one, or leave it out for the emotions.")
    if len(defined) > MAX_TAGS:
        raise SemcoreError(f"There are {len(defined):,} tags, and the limit is {MAX_TAGS}.")
    if sum(map(len, defined.values())) > MAX_DEFINING_WORDS:
        raise SemcoreError(f"The tags are defined by more than the limit of {MAX_DEFINING_WORDS:,} words.")
    return defined


def _is_phrase(typed: str, space: Space) -> bool:
    return " " not in typed or typed in lexicon().cues or space.knows_phrase(typed)


def _entry(item: str) -> tuple[str, tuple[str, ...]]:
    if not isinstance(item, str) or not ("(" in item or ")" in item):
        return _checked(item), ()
    if match := _DEFINED.fullmatch(item):
        return _checked(match[1]), _defining(match[2])
    raise SemcoreError(
        f"The brackets in the tag “{item[:30]}” are not as in money (price, cost, refund): "
        "one pair, after the name."
    )


def _defining(words: Iterable[str]) -> tuple[str, ...]:
    items = _COMMAS.split(words) if isinstance(words, str) else words
    return tuple(word for item in items if (word := _bare(_checked(item))))


def _checked(item: str) -> str:
    if not isinstance(item, str):
        raise SemcoreError(f"Tags must be text, and {item!r} is not.")
    if len(item) > MAX_ITEM_LENGTH:
        raise SemcoreError(
            f"The tag “{item[:20]}…” is longer than {MAX_ITEM_LENGTH} characters. Put commas between tags."
        )
    return " ".join(item.split())


def _bare(item: str) -> str:
    return item.strip().lstrip(QUOTES).rstrip(f"{QUOTES} .。…").strip()
