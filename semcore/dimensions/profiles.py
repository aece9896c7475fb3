"""Where words sit on the labelled components."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from semcore.dimensions.results import Axis, DimensionsResult
from semcore.errors import SemcoreError
from semcore.models.lookup import WordResult
from semcore.models.space import Space

MAX_PROFILE_WORDS = 5_000


@dataclass(frozen=True, kw_only=True)
class ProfileResult(WordResult):
    axes: tuple[Axis, ...]
    n_words: int
    """The words of the analysis, among which the percentiles are counted."""
    percentiles: Mapping[str, Mapping[str, float]]
    """By word and label: the percentage of the analysis's words that lie lower on that component."""


def profile(space: Space, dimensions: DimensionsResult, words: Iterable[str]) -> ProfileResult:
    words = [words] if isinstance(words, str) else list(words)
    if len(words) > MAX_PROFILE_WORDS:
        raise SemcoreError(f"A profile takes up to {MAX_PROFILE_WORDS:,} words, and this has {len(words):,}.")
    if not dimensions.axes:
        raise SemcoreError(
            f"No component of {dimensions.model} met the criteria for a label, so there is nothing to place "
            "words on. More norms may give one."
        )
    found = space.require(words, "words")
    if not found.words:
        raise SemcoreError("Give at least one word to profile.")
    places = {
        axis.label: np.interp(
            found.vectors @ np.array(axis.weights), axis.quantiles, np.linspace(0, 100, len(axis.quantiles))
        )
        for axis in dimensions.axes
    }
    percentiles = {
        word: {label: float(values[at]) for label, values in places.items()}
        for at, word in enumerate(found.words)
    }
    return ProfileResult(
        model=space.name,
        coverage=found.coverage,
        axes=dimensions.axes,
        n_words=dimensions.n_words,
        percentiles=percentiles,
    )
