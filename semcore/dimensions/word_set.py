"""The words that the analysis runs on, with their vectors and variables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from semcore.dimensions.norms import Norms
from semcore.dimensions.ratings import Ratings
from semcore.dimensions.sources import VARIABLES
from semcore.dimensions.stand_ins import ORIGINS, StandIns
from semcore.dimensions.statistics import Array
from semcore.errors import SemcoreError
from semcore.models.space import MAX_ITEM_LENGTH, Space
from semcore.models.word_list import Matrix

MIN_WORDS = 50


@dataclass(frozen=True)
class WordSet:
    n_normed: int
    words: Sequence[str]
    vectors: Matrix
    variables: Mapping[str, Array]
    """Those of the paper's eight that are to be had. Only a stand-in can have gaps, which are NaN."""
    stand_ins: Mapping[str, str]


def word_set(space: Space, norms: Norms) -> WordSet:
    """The words that have every one of the paper's variables that a file gave, letter case included."""
    given = {name: norms.paper[name] for name in VARIABLES if name in norms.paper}
    stand_ins = StandIns()
    if given:
        normed = sorted(set.intersection(*map(set, given.values())))
    else:
        normed = sorted(stand_ins.valence.keys() & stand_ins.lexicon)
    words, vectors = _with_vectors(space, normed)
    if len(words) < MIN_WORDS:
        counts = ", ".join(f"{name} {len(ratings):,}" for name, ratings in given.items())
        raise SemcoreError(
            f"The analysis needs at least {MIN_WORDS} words. The norms have {len(normed):,} in common, "
            f"and the model {space.name} knows {len(words):,} of those."
            + (f" Words rated: {counts}." if counts else "")
        )
    if not np.ptp(vectors, axis=0).any():
        raise SemcoreError(f"The model {space.name} gives all the words the same vector.")
    borrowed = {name: stand_ins.ratings(name, words) for name in ORIGINS if name not in given}
    found = given | borrowed
    variables = usable(words, {name: found[name] for name in VARIABLES if name in found})
    origins = {name: ORIGINS[name] for name in variables if name in borrowed}
    return WordSet(len(normed), words, vectors, variables, origins)


def usable(words: Sequence[str], variables: Mapping[str, Ratings]) -> dict[str, Array]:
    """A column for each variable that rates enough of the words, and not all alike."""
    columns = {
        name: np.array([ratings.get(word, np.nan) for word in words], dtype=np.float64)
        for name, ratings in variables.items()
    }
    return {
        name: values
        for name, values in columns.items()
        if np.count_nonzero(~np.isnan(values)) >= MIN_WORDS and np.nanmax(values) > np.nanmin(values)
    }


def _with_vectors(space: Space, words: Sequence[str]) -> tuple[list[str], Matrix]:
    listed = space.word_list
    if space.has_encoder:
        found = space.look_up(word for word in words if len(word) <= MAX_ITEM_LENGTH)
        return list(found.words), found.vectors
    known = [word for word in words if word in listed.index]
    return known, space.vectors(known)
