"""A name for each cluster: a category where one fits, or else a nearby word that is not a member."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np

from semcore.data import data_file
from semcore.models.space import Space
from semcore.models.word_list import Matrix, unit
from semcore.text.offensive import is_offensive
from semcore.text.parts_of_speech import stems
from semcore.words.clustering.kinds import KindMap
from semcore.words.neighbours import nearest_rows

_LEAST_COSINE = 0.5
# A category well behind a cluster's best one would be a wrong name, even if the best is taken.
_MOST_BEHIND = 0.12
_MIXED_SHARE = 1 / 3
_JUST_AHEAD = 0.001
_NEIGHBOURS_TRIED = 60


def category_names(
    kind_map: KindMap, groups: Sequence[Matrix], members: Sequence[Sequence[str]]
) -> dict[int, str]:
    """Give each category to the cluster that it fits best. A cluster that none fits is left out."""
    names: dict[int, str] = {}
    if not kind_map.names:
        return names
    cosines = np.array([_category_fits(kind_map, vectors) for vectors in groups])
    least = np.maximum(cosines.max(axis=1, keepdims=True) - _MOST_BEHIND, _LEAST_COSINE)
    clusters, categories = np.nonzero(cosines >= least)
    for pair in np.argsort(-cosines[clusters, categories], kind="stable"):
        cluster, name = int(clusters[pair]), kind_map.names[categories[pair]]
        if cluster not in names and name not in names.values() and name not in members[cluster]:
            names[cluster] = name
    return names


def _category_fits(kind_map: KindMap, vectors: Matrix) -> Matrix:
    """Each category's cosine with the cluster. For birds mixed with mammals, "animals" goes above both."""
    by_word = vectors @ kind_map.centres.T
    fits = kind_map.centres @ unit(vectors.sum(axis=0))
    best = kind_map.names[int(fits.argmax())]
    if (wider := _broader().get(best)) in kind_map.names:
        own = (kind_map.names[category] for category in by_word.argmax(axis=1).tolist())
        others = sum(name != best and _broader().get(name, name) == wider for name in own)
        if others >= _MIXED_SHARE * len(vectors):
            fits[kind_map.names.index(wider)] = fits.max() + _JUST_AHEAD
    return fits


@cache
def _broader() -> dict[str, str]:
    return {name: wider for wider, names in data_file("categories")["broader"].items() for name in names}


def neighbour_name(space: Space, vectors: Matrix, taken: Sequence[str]) -> str | None:
    """The word nearest to the mean of `vectors` that is no form of a `taken` one; an ordinary one if any."""
    rows, _ = nearest_rows(space, unit(unit(vectors).mean(axis=0)), len(vectors) + _NEIGHBOURS_TRIED)
    taken_stems = set(map(_stem, taken))
    nearby = [space.vocabulary.words[row] for row in rows.tolist()]
    ordinary_first = chain(filter(stems().__contains__, nearby), nearby)
    return next((w for w in ordinary_first if _stem(w) not in taken_stems and not is_offensive(w)), None)


def _stem(word: str) -> str:
    lower = word.lower()
    return stems().get(lower, lower.removesuffix("s"))
