"""Nearest words by cosine to the sum of some words' unit vectors minus the sum of others'.

The search runs over a copy of the vectors in 8 bits, a quarter of the memory to read. The rounding error
has a known bound, so rescoring the few words within it gives the exact answer.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numkong
import numpy as np
from numpy.typing import NDArray

from semcore.errors import SemcoreError
from semcore.lexicon import lexicon
from semcore.offensive import is_offensive
from semcore.spaces.lookup import WordResult
from semcore.spaces.space import Space
from semcore.spaces.word_list import Matrix, unit
from semcore.stored import once_per_space
from semcore.word_sets import word_set

MAX_NEIGHBOURS = 1_000
_LONGEST_FRAGMENT = 4
_ROWS_PER_STEP = 10_000
# The kernels read 64 bytes at a time, and are quickest on rows that fill whole reads.
_ROW_BYTES = 64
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
    _index(space)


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
    no_names = space.encoder is not None and all(lexicon().get(key, "NNP") != "NNP" for key in keys)

    def is_offered(word: str) -> bool:
        if no_names and _is_name_or_fragment(word):
            return False
        return spelling(word) not in inputs and not is_offensive(word)

    words: list[tuple[str, float]] = []
    seen, reach = 0, 2 * (n + len(inputs))
    while len(words) < n and seen < len(listed):
        rows, cosines = nearest_rows(space, unit(query), reach)
        ranked = zip(map(listed.__getitem__, rows[seen:].tolist()), cosines[seen:].tolist(), strict=True)
        words += islice((pair for pair in ranked if is_offered(pair[0])), n - len(words))
        seen, reach = len(rows), 4 * reach
    return NearResult(
        model=space.name,
        coverage=added.coverage + subtracted.coverage,
        words=tuple(words),
        positive=added.words,
        negative=subtracted.words,
    )


def _is_name_or_fragment(word: str) -> bool:
    tag = lexicon().get(word)
    return tag == "NNP" or (tag is None and len(word) <= _LONGEST_FRAGMENT)


def spelling(word: str) -> str:
    """What a word's mere respellings share: no case, accents, joiners, punctuation or British endings."""
    bare = _JOINER_OR_ACCENT.sub("", unicodedata.normalize("NFKD", word.casefold()))
    for british, american in _BRITISH:
        bare = british.sub(american, bare)
    return bare or word


def nearest_rows(space: Space, direction: Matrix, count: int) -> tuple[NDArray[np.intp], Matrix]:
    """The `count` rows of the word list with the highest cosine to a unit vector, best first."""
    codes, steps, worst_error = _index(space)
    code, step, error = _quantise(direction[None])
    rough = np.multiply(np.asarray(numkong.cdist(code, codes, "dot"))[0], steps, dtype=np.float32)
    slack = 2 * (worst_error + error * (1 + worst_error)) / step[0]
    rows = np.flatnonzero(rough >= _floor(rough, count) - slack)
    cosines = np.vecdot(unit(space.word_list.matrix[rows]), direction)
    best = np.argsort(-cosines, kind="stable")[:count]
    return rows[best], cosines[best]


def _floor(values: Matrix, count: int) -> float:
    """A value that at least `count` of them reach: one of many strips' maxima, which is quick to find."""
    strips = 32 * count
    if len(values) >= 2 * strips:
        values = values[: len(values) // strips * strips].reshape(-1, strips).max(axis=0)
    return np.partition(values, -count)[-count] if count < len(values) else -np.inf


def _quantise(directions: Matrix) -> tuple[NDArray[np.int8], Matrix, float]:
    """Each row as whole numbers and the size of their step, and the longest rounding error of any row."""
    steps = np.maximum(np.abs(directions).max(axis=1, keepdims=True), 1e-9) / 127
    rounded = np.rint(directions / steps)
    width = directions.shape[1]
    codes = np.zeros((len(directions), width + -width % _ROW_BYTES), np.int8)
    codes[:, :width] = rounded
    return codes, steps[:, 0], float(np.linalg.norm(directions - rounded * steps, axis=1).max())


@once_per_space
def _index(space: Space) -> tuple[NDArray[np.int8], Matrix, float]:
    matrix = space.word_list.matrix

    def build(folder: Path) -> None:
        steps, worst_error = np.empty(len(matrix), np.float32), 0.0
        with (folder / "codes.i8").open("wb") as stream:
            for start in range(0, len(matrix), _ROWS_PER_STEP):
                rows = slice(start, start + _ROWS_PER_STEP)
                codes, steps[rows], error = _quantise(unit(matrix[rows]))
                stream.write(codes.tobytes())
                worst_error = max(worst_error, error)
        np.savez(folder / "steps.npz", steps=steps, worst_error=worst_error)

    folder = space.derived("neighbours-2", build)
    codes = np.asarray(np.memmap(folder / "codes.i8", dtype=np.int8, mode="r")).reshape(len(matrix), -1)
    with np.load(folder / "steps.npz") as stored:
        return codes, stored["steps"], float(stored["worst_error"])
