"""Slurs and obscenities, which the tools never offer by themselves. Users may still ask about them."""

import re
from functools import cache

from semcore.data import data_file

_ENDINGS = ("", "s", "es", "z", "d", "ed", "ing", "in", "er", "ers", "y", "ier", "iest", "ies", "ish")
_NOT_A_LETTER = re.compile(r"[\W\d_]+")
_MASKED = re.compile(r"[a-z]\*+[a-z]|^[a-z]{1,2}\*{2,}")
_STRETCHED = re.compile(r"(.)\1{2,}")


def is_offensive(word: str) -> bool:
    """Whether a word, in any casing or inflection, or any part of a phrase, is a slur or an obscenity."""
    forms, anywhere, innocent = _lists()
    lower = word.lower()
    if lower in innocent:
        return False
    if _MASKED.search(lower):
        return True
    for spelling in {lower, _STRETCHED.sub(r"\1", lower), _STRETCHED.sub(r"\1\1", lower)}:
        parts = _NOT_A_LETTER.split(spelling)
        if anywhere.search(spelling) or not forms.isdisjoint([*parts, "".join(parts)]):
            return True
    return False


@cache
def _lists() -> tuple[frozenset[str], re.Pattern[str], frozenset[str]]:
    lists = {name: words.split() for name, words in data_file("offensive").items()}
    inflected = {
        stem + ending
        for word in lists["inflected"]
        for ending in _ENDINGS
        for stem in (
            (word, word + word[-1], word.removesuffix("e")) if ending not in ("", "s", "z", "d") else (word,)
        )
    }
    innocent = frozenset(lists["innocent"])
    forms = frozenset([*inflected, *lists["exact"]]) - innocent
    return forms, re.compile("|".join(lists["anywhere"])), innocent
