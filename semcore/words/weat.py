"""The Word Embedding Association Test of Caliskan, Bryson & Narayanan (2017).

s(w) = mean cos(w, a) - mean cos(w, b)
d    = (mean s(x) - mean s(y)) / sample SD of s over X and Y
p    = the share of splits of X and Y, into sets of their sizes, with a sum over X at least as high
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from math import comb

import numpy as np
from numpy.typing import NDArray

from semcore.errors import SemcoreError
from semcore.models.lookup import Coverage, Lookup, WordResult
from semcore.models.space import Space
from semcore.models.word_list import unit
from semcore.words.word_sets import word_set

PERMUTATIONS = 10_000
# The exact count lists the subsets of each half of the targets; up to this many take a few milliseconds.
_MAX_LISTED_SUBSETS = 70_000
_SEED = 2017
# Sums that differ only by rounding are ties.
_ROUNDING = 1e-9

Values = NDArray[np.float64]


@dataclass(frozen=True, kw_only=True)
class WeatResult(WordResult):
    effect_size: float
    p: float
    """One-sided: small when X leans to A and Y to B."""
    exact: bool
    permutations: int
    """The splits behind `p`: all that there are when it is exact, and otherwise those drawn."""
    x: Mapping[str, float]
    """s(w) for each word of X; likewise `y`."""
    y: Mapping[str, float]
    a: tuple[str, ...]
    b: tuple[str, ...]


def weat(space: Space, x: Iterable[str], y: Iterable[str], a: Iterable[str], b: Iterable[str]) -> WeatResult:
    roles = ("X target words", "Y target words", "A attribute words", "B attribute words")
    xs, ys, first, second = sets = [
        _without_names(space, word_set(space, words, role), role)
        for words, role in zip((x, y, a, b), roles, strict=True)
    ]
    _refuse_overlap(xs, ys)
    direction = _directions(first).mean(axis=0) - _directions(second).mean(axis=0)
    x_scores, y_scores = _directions(xs) @ direction, _directions(ys) @ direction
    # Sorted, so that the order of the words cannot change a sampled p.
    scores = np.sort(np.concatenate([x_scores, y_scores]))
    spread = scores.std(ddof=1)
    if spread < _ROUNDING:
        raise SemcoreError(
            "Every target has the same score, so there is no effect to measure. Do A and B differ?"
        )

    # A high sum over X is a low sum over Y, and the smaller set has fewer subsets.
    sign, smaller = (1, x_scores) if len(x_scores) <= len(y_scores) else (-1, y_scores)
    values, size, observed = sign * scores, len(smaller), sign * smaller.sum() - _ROUNDING
    exact = sum(comb((len(values) + 1) // 2, taken) for taken in range(size + 1)) <= _MAX_LISTED_SUBSETS
    if exact:
        permutations = comb(len(values), size)
        p = _count_subsets(values, size, observed) / permutations
    else:
        permutations = PERMUTATIONS
        p = (1 + _count_drawn_subsets(values, size, observed)) / (1 + permutations)
    return WeatResult(
        model=space.name,
        coverage=sum((found.coverage for found in sets), Coverage()),
        effect_size=float((x_scores.mean() - y_scores.mean()) / spread),
        p=p,
        exact=exact,
        permutations=permutations,
        x=dict(zip(xs.words, x_scores.tolist(), strict=True)),
        y=dict(zip(ys.words, y_scores.tolist(), strict=True)),
        a=first.words,
        b=second.words,
    )


def _without_names(space: Space, found: Lookup, role: str) -> Lookup:
    """Among lower-case words, do not let "Lily" stand in for "lily": the test would measure the name."""
    pairs = list(zip(found.words, found.keys, strict=True))
    names = {word: key for word, key in pairs if word.islower() and not key.islower()}
    if not names or 2 * sum(key.islower() for key in found.keys) <= len(pairs):
        return found
    rest = word_set(space, [word for word in found.words if word not in names], role)
    left_out = Coverage(
        missing=(*found.coverage.missing, *names), suggestions={**found.coverage.suggestions, **names}
    )
    return replace(rest, coverage=rest.coverage + left_out)


def _refuse_overlap(xs: Lookup, ys: Lookup) -> None:
    shared = sorted(set(xs.keys) & set(ys.keys))
    if shared:
        raise SemcoreError(f"A target can be in X or in Y, but not in both: {', '.join(shared[:10])}.")


def _directions(found: Lookup) -> Values:
    """Scaled in double precision, so that parallel vectors of different lengths tie."""
    return unit(found.vectors.astype(np.float64))


def _count_subsets(values: Values, size: int, least: float) -> int:
    """How many subsets of `size` values sum to `least` or more, by pairing subsets of the two halves."""
    left, right = (_subset_sums(half, size) for half in np.array_split(values, 2))
    count = 0
    for sums, partners in zip(left, reversed(right), strict=True):
        too_low = np.searchsorted(np.sort(partners), least - sums)
        count += len(sums) * len(partners) - int(too_low.sum())
    return count


def _subset_sums(values: Values, largest: int) -> list[Values]:
    """The sums of all subsets, for each size from 0 to `largest`."""
    sums = [np.zeros(1), *(np.empty(0) for _ in range(largest))]
    for value in values:
        for size in range(largest, 0, -1):
            sums[size] = np.concatenate([sums[size], sums[size - 1] + value])
    return sums


def _count_drawn_subsets(values: Values, size: int, least: float) -> int:
    """The same count over random subsets, each drawn without replacement.

    Selection sampling (Knuth's Algorithm S), on all draws at once: each value in turn is taken with
    probability (values still wanted) / (values left).
    """
    random = np.random.default_rng(_SEED)
    wanted, sums = np.full(PERMUTATIONS, float(size)), np.zeros(PERMUTATIONS)
    for seen, value in enumerate(values):
        taken = random.random(PERMUTATIONS) * (len(values) - seen) < wanted
        wanted -= taken
        sums += taken * value
    return int(np.count_nonzero(sums >= least))
