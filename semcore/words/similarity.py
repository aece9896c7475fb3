"""SemSim: score(t) = mean(t · p for p in positive) - mean(t · n for n in negative).

The dot product is linear, so that is t · (mean of positive - mean of negative): one axis scores any word.
Source: Gladwin, Semantic Vector Tools.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from semcore.errors import SemcoreError
from semcore.models.lookup import Coverage, Lookup, WordResult
from semcore.models.space import Space
from semcore.models.word_list import Matrix, unit
from semcore.words.named_scales import Scale, named_scale
from semcore.words.word_sets import MAX_TARGETS, word_set

METRICS = ("dot", "cosine")


@dataclass(frozen=True, kw_only=True)
class SimResult(WordResult):
    scores: Mapping[str, float]
    positive: tuple[str, ...]
    """The positive words that the model knew; likewise `negative`."""
    negative: tuple[str, ...]
    contrast: str | None
    metric: str
    scale: Scale | None


@dataclass(frozen=True)
class Axis:
    """The direction from the negative words to the positive ones."""

    positive: Lookup
    negative: Lookup
    metric: str
    scale: Scale | None
    direction: Matrix

    @classmethod
    def between(
        cls, space: Space, positive: Iterable[str], negative: Iterable[str], metric: str, scale: str | None
    ) -> "Axis":
        metric = metric.strip().lower()
        if metric not in METRICS:
            raise SemcoreError(f"There is no metric “{metric[:30]}”. Choose {' or '.join(METRICS)}.")
        named = named_scale(scale) if scale else None
        if named:
            if any(positive or ()) or any(negative or ()):
                raise SemcoreError("Give either a scale or your own positive and negative words, not both.")
            positive, negative = named.positive, named.negative
        high = word_set(space, positive, "positive words", optional=True)
        low = word_set(space, negative, "negative words", optional=True)
        if not high.words and not low.words:
            raise SemcoreError(
                "There is nothing to compare with: give positive or negative words, or a scale."
            )
        if set(high.keys) == set(low.keys):
            raise SemcoreError("The positive and negative words are the same, so every score would be 0.")
        return cls(high, low, metric, named, _centre(high, metric) - _centre(low, metric))

    def score(self, vectors: Matrix) -> NDArray[np.float64]:
        # Row by row in double precision, so that a word's score does not depend on its company.
        return np.einsum("ij,j->i", _measured(vectors, self.metric), self.direction, dtype=np.float64)


def sim(
    space: Space,
    targets: Iterable[str],
    positive: Iterable[str] = (),
    negative: Iterable[str] = (),
    contrast: str | None = None,
    *,
    metric: str = "dot",
    scale: str | None = None,
) -> SimResult:
    found = word_set(space, targets, "target words", most=MAX_TARGETS)
    axis = Axis.between(space, positive, negative, metric, scale)
    return score_targets(space, found, axis, contrast_word(space, contrast))


def contrast_word(space: Space, contrast: str | None) -> Lookup:
    return space.require([contrast] if contrast else [], "contrast words")


def score_targets(space: Space, targets: Lookup, axis: Axis, contrast: Lookup) -> SimResult:
    scores = axis.score(targets.vectors) - axis.score(contrast.vectors).sum()
    lookups = (targets, axis.positive, axis.negative, contrast)
    return SimResult(
        model=space.name,
        coverage=sum((lookup.coverage for lookup in lookups), Coverage()),
        scores=dict(zip(targets.words, scores.tolist(), strict=True)),
        positive=axis.positive.words,
        negative=axis.negative.words,
        contrast=next(iter(contrast.words), None),
        metric=axis.metric,
        scale=axis.scale,
    )


def _measured(vectors: Matrix, metric: str) -> Matrix:
    return unit(vectors) if metric == "cosine" else vectors


def _centre(side: Lookup, metric: str) -> Matrix:
    """The mean vector of a set; zero for an empty one."""
    return _measured(side.vectors, metric).sum(axis=0) / max(len(side.words), 1)
