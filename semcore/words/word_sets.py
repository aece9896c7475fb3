"""A set of words as the word tools take it: not too long, and not empty."""

from collections.abc import Iterable
from itertools import islice

from semcore.errors import SemcoreError
from semcore.models.lookup import Lookup
from semcore.models.space import Space

MAX_WORDS = 2_000
MAX_TARGETS = 50_000
"""Targets are scored one by one, so there can be far more of them."""


def word_set(
    space: Space, words: Iterable[str] | None, role: str, *, optional: bool = False, most: int = MAX_WORDS
) -> Lookup:
    """Look the words up, refusing by the name `role` a set that cannot be used."""
    words = () if words is None else words
    items = [words] if isinstance(words, str) else list(islice(words, most + 1))
    if len(items) > most:
        raise SemcoreError(f"There are too many {role}: the limit is {most:,}.")
    found = space.require(items, role)
    if not found.words and not optional:
        raise SemcoreError(f"There are no {role}.")
    return found
