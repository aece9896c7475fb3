"""How well the space predicts which word a cue brings to mind."""

from collections.abc import Sequence

import numpy as np

from semcore.dimensions.ratings import PAIR_JOINER, Ratings
from semcore.dimensions.results import Association
from semcore.dimensions.statistics import Array, correlation, solve
from semcore.models.word_list import Matrix, unit

_PAIRS_PER_BLOCK = 2_048
# With fewer, the joint regression would mostly fit noise.
_PAIRS_PER_COMPONENT = 2


def association(
    words: Sequence[str], vectors: Matrix, scores: Array, strengths: Ratings
) -> Association | None:
    """None when too few of the pairs are in the word set."""
    place = {word: at for at, word in enumerate(words)}
    pairs = ((*pair.split(PAIR_JOINER, 1), strength) for pair, strength in sorted(strengths.items()))
    found = np.array(
        [(place[a], place[b], strength) for a, b, strength in pairs if a in place and b in place]
    )
    width = scores.shape[1]
    if len(found) < _PAIRS_PER_COMPONENT * width + 10 or not np.ptp(found[:, 2]):
        return None
    cues, targets = found[:, :2].astype(np.intp).T
    strength = found[:, 2] - found[:, 2].mean()

    raw, rotated = unit(vectors), unit(scores.astype(np.float32))
    cosines = np.empty((2, len(found)))
    products, with_strength, sums = np.zeros((width, width)), np.zeros(width), np.zeros(width)
    for start in range(0, len(found), _PAIRS_PER_BLOCK):
        block = slice(start, start + _PAIRS_PER_BLOCK)
        cue, target = cues[block], targets[block]
        cosines[:, block] = [np.einsum("ij,ij->i", space[cue], space[target]) for space in (raw, rotated)]
        differences = np.abs(scores[cue] - scores[target])
        products += differences.T @ differences
        with_strength += strength[block] @ differences
        sums += differences.sum(axis=0)
    products -= np.outer(sums, sums) / len(found)
    scale = np.where(products.diagonal() > 0, products.diagonal(), np.inf) ** -0.5
    r = with_strength * scale / np.sqrt(strength @ strength)
    return Association(
        n_pairs=len(found),
        raw_cosine=correlation(cosines[0], strength),
        rotated_cosine=correlation(cosines[1], strength),
        by_component=tuple(r.tolist()),
        trend=correlation(np.arange(width, dtype=np.float64), r**2),
        joint=float(np.sqrt(r @ solve(products * np.outer(scale, scale), r))),
    )
