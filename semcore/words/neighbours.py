"""Nearest words by cosine to the sum of some words' unit vectors minus the sum of others'."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from semcore.errors import SemcoreError
from semcore.models.lookup import WordResult
from semcore.models.space import Space, once_per_space
from semcore.models.word_list import Matrix, unit
from semcore.text.offensive import is_offensive
from semcore.text.parts_of_speech import usual_tags
from semcore.words.word_sets import word_set

MAX_NEIGHBOURS = 1_000
_LONGEST_FRAGMENT = 4
# Symbols, a decimal point and other scripts' vowel signs stay: C++ is not C#, nor 3.5 35.
_JOINER_OR_ACCENT = re.compile(r"[\s_\-–'’\"“”!?:;()]|(?<!\d)[.,]|[.,](?!\d)|(?<=[a-z])[\u0300-\u036f]+")
# British spellings, and the American ones that they stand for. Each needs a stem, to spare "four" and "rise".
_BRITISH = tuple(
    (re.compile(british), american)
    for british, american in (
        (r"(?<=\w{3})our", "or"),
        (r"(?<=\w{3}[iy])s(?=e|ing|ation)", "z"),
        (r"(?<=\w{2}[bt])re(?=s?$)", "er"),
        (r"(?<=\w{3}en)ce(?=s?$)", "se"),
        (r"(?<=\w{3}og)ue(?=s?$)", ""),
        (r"(?<=\w{3}el)l(?=ed|ing|er)", ""),
        (r"^grey", "gray"),
    )
)


@dataclass(frozen=True, kw_only=True)
class NearResult(WordResult):
    words: tuple[tuple[str, float], ...]
    """The nearest words with their cosines, best first."""
    positive: tuple[str, ...]
    negative: tuple[str, ...]

    @property
    def expression(self) -> str:
        return " − ".join([" + ".join(self.positive), *self.negative]).strip()


def prepare(space: Space) -> None:
    _lengths(space)


def near(space: Space, positive: Iterable[str], negative: Iterable[str] = (), n: int = 10) -> NearResult:
    if not isinstance(n, int | np.integer) or not 1 <= n <= MAX_NEIGHBOURS:
        raise SemcoreError(f"The number of neighbours must be a whole number from 1 to {MAX_NEIGHBOURS:,}.")
    added = word_set(space, positive, "words to add", optional=True)
    subtracted = word_set(space, negative, "words to subtract", optional=True)
    if not added.words and not subtracted.words:
        raise SemcoreError("There are no words to find the neighbours of.")
    query = unit(added.vectors).sum(axis=0) - unit(subtracted.vectors).sum(axis=0)
    if np.linalg.norm(query) < 1e-5:
        raise SemcoreError("These words cancel each other out or have no direction, so nothing is near them.")

    listed = space.word_list.words
    keys = added.keys + subtracted.keys
    inputs = set(map(spelling, keys))
    # An encoder reads a name or a fragment for what it spells in any language: "regina" is a queen.
    no_names = space.has_encoder and all(usual_tags().get(key, "NNP") != "NNP" for key in keys)

    def is_offered(word: str) -> bool:
        if no_names and _is_name_or_fragment(word):
            return False
        return spelling(word) not in inputs and not is_offensive(word)

    words: list[tuple[str, float]] = []
    seen, reach = 0, 2 * (n + len(inputs))
    while len(words) < n and seen < len(listed):
        rows, cosines = nearest_rows(space, unit(query), reach)
        ranked = zip(map(listed.__getitem__, rows.tolist()), cosines.tolist(), strict=True)
        words = list(islice((pair for pair in ranked if is_offered(pair[0])), n))
        seen, reach = len(rows), 4 * reach
    return NearResult(
        model=space.name,
        coverage=added.coverage + subtracted.coverage,
        words=tuple(words),
        positive=added.words,
        negative=subtracted.words,
    )


def _is_name_or_fragment(word: str) -> bool:
    tag = usual_tags().get(word)
    return tag == "NNP" or (tag is None and len(word) <= _LONGEST_FRAGMENT)


def spelling(word: str) -> str:
    """What a word's mere respellings share: no case, accents, joiners, punctuation or British endings."""
    bare = _JOINER_OR_ACCENT.sub("", unicodedata.normalize("NFKD", word.casefold()))
    for british, american in _BRITISH:
        bare = british.sub(american, bare)
    return bare or word


def nearest_rows(space: Space, direction: Matrix, count: int) -> tuple[NDArray[np.intp], Matrix]:
    """The `count` rows of the word list with the highest cosine to a unit vector, best first."""
    cosines = space.word_list.matrix @ direction / _lengths(space)
    rows = np.sort(np.argpartition(-cosines, min(count, len(cosines) - 1))[:count])
    rows = rows[np.argsort(-cosines[rows], kind="stable")]
    return rows, cosines[rows]


@once_per_space
def _lengths(space: Space) -> Matrix:
    matrix = space.word_list.matrix
    return np.sqrt(np.vecdot(matrix, matrix)).clip(min=1e-30)
