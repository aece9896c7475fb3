"""A set of words as the word tools take it: not too long, and not empty."""

from collections.abc import Iterable
from itertools import islice

from semcore.errors import SemcoreError
from semcore.spaces.lookup import Lookup
from semcore.spaces.space import Space

MAX_WORDS = 2_000


def word_set(space: Space, words: Iterable[str], role: str, *, optional: bool = False) -> Lookup:
    """Look the words up, refusing by the name `role` a set that cannot be used."""
    items = [words] if isinstance(words, str) else list(islice(words, MAX_WORDS + 1))
    if len(items) > MAX_WORDS:
        raise SemcoreError(f"There are too many {role}: the limit is {MAX_WORDS:,}.")
    found = space.require(items, role)
    if not found.words and not optional:
        raise SemcoreError(f"There are no {role}.")
    return found
