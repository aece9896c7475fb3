"""The marks that people put around and between the items of a list."""

import re

QUOTES = "\"“”„«»‘’'`"
QUOTED_OR_WORD = re.compile(r"[\"“„«][^\"“”„«»]+[\"“”»]\S*|\S+")
COMMAS = ",，、،\t"

_LIST_MARKER = re.compile(r"^\s*(?:[-*–]\s|•|\d{1,4}[.)]\s)\s*")
_CONJUNCTION = re.compile(r"^\s*(?:and/or|and|or|&)\s+(?=\S)", re.IGNORECASE)


def without_marker(line: str) -> str:
    """Without the bullet or the number before it."""
    return _LIST_MARKER.sub("", line)


def without_conjunction(items: list[str]) -> list[str]:
    """Without the "and" of `cat, dog, and horse`."""
    return [*items[:-1], _CONJUNCTION.sub("", items[-1])] if len(items) > 1 else items
