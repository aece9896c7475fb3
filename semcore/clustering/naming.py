"""A name for each cluster: a category where one fits, or else a nearby word that is not a member."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from semcore.clustering.kinds import KindMap
from semcore.lexicon import stems
from semcore.neighbours import nearest_rows
from semcore.offensive import is_offensive
from semcore.spaces.space import Space
from semcore.spaces.word_list import Matrix, unit

_LEAST_COSINE = 0.5
# A category well behind a cluster's best one would be a wrong name, even if the best is taken.
_MOST_BEHIND = 0.12
_NEIGHBOURS_TRIED = 60


def category_names(kind_map: KindMap, centres: Matrix, members: Sequence[Sequence[str]]) -> dict[int, str]:
    """Give each category to the cluster that it fits best. A cluster that none fits is left out."""
    names: dict[int, str] = {}
    cosines = unit(centres) @ kind_map.centres.T
    least = np.maximum(cosines.max(axis=1, initial=0, keepdims=True) - _MOST_BEHIND, _LEAST_COSINE)
    clusters, categories = np.nonzero(cosines >= least)
    for pair in np.argsort(-cosines[clusters, categories], kind="stable"):
        cluster, name = int(clusters[pair]), kind_map.names[categories[pair]]
        if cluster not in names and name not in names.values() and name not in members[cluster]:
            names[cluster] = name
    return names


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
