"""SemCluster: PCA of the words' vectors, then K-means on the components.

Source: Gladwin, Semantic Vector Tools. The vectors are first turned to tell kinds apart (see `kinds`).
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from semcore.errors import SemcoreError
from semcore.models.lookup import Lookup, WordResult
from semcore.models.space import Space
from semcore.models.word_list import Matrix, unit
from semcore.text.parts_of_speech import stems
from semcore.words.clustering.kinds import kinds_of
from semcore.words.clustering.naming import category_names, neighbour_name
from semcore.words.word_sets import word_set

MIN_WORDS = 3
_LEAST_FIT = 0.25


@dataclass(frozen=True)
class Cluster:
    label: str
    words: tuple[str, ...]
    """The most typical first."""
    fits: tuple[float, ...]
    """Each word's cosine with the mean of the others; 0 for a word that is alone."""
    loose: tuple[str, ...]
    """The words that fit badly."""
    points: Matrix = field(repr=False, compare=False)
    """Each word's principal components."""


@dataclass(frozen=True, kw_only=True)
class ClusterResult(WordResult):
    clusters: tuple[Cluster, ...]
    """The largest first."""
    silhouette: float
    """From -1 to 1: how much nearer the words are to their own cluster than to the next."""
    k_given: bool


def prepare(space: Space) -> None:
    kinds_of(space)
    stems()


def cluster(space: Space, words: Iterable[str], k: int | None = None) -> ClusterResult:
    found = word_set(space, words, "words to cluster")
    _check(found, k)
    # scikit-learn takes a second to import.
    from semcore.words.clustering.k_means import cluster_sums
    from semcore.words.clustering.partition import partition, principal_components

    # In sorted order, so that the order of the input changes nothing.
    order = np.array(sorted(range(len(found.keys)), key=found.keys.__getitem__))
    keys = [found.keys[row] for row in order]
    kinds = kinds_of(space)
    vectors = kinds.turn(found.vectors[order])
    points = principal_components(vectors)
    labels, widths = partition(points, k)

    sums = cluster_sums(vectors, labels)
    fits = (vectors * unit(sums[labels] - vectors)).sum(axis=1)
    members = _members(labels, fits)
    names = category_names(
        kinds, [vectors[rows] for rows in members], [[keys[row].lower() for row in rows] for rows in members]
    )
    clusters = []
    for number, rows in enumerate(members):
        typed = tuple(found.words[order[row]] for row in rows)
        if number not in names:
            taken = [*(keys[row] for row in rows), *names.values()]
            names[number] = neighbour_name(space, found.vectors[order[rows]], taken) or typed[0]
        badly = (fits[rows] < _LEAST_FIT) | (widths[rows] < 0)
        loose = tuple(word for word, bad in zip(typed, badly, strict=True) if bad)
        clusters.append(Cluster(names[number], typed, tuple(fits[rows].tolist()), loose, points[rows]))
    return ClusterResult(
        model=space.name,
        coverage=found.coverage,
        clusters=tuple(sorted(clusters, key=lambda group: (-len(group.words), group.label))),
        silhouette=float(widths.mean()),
        k_given=k is not None,
    )


def _check(found: Lookup, k: int | None) -> None:
    distinct = len({key.casefold() for key in found.keys})
    if distinct < MIN_WORDS:
        lacking = found.coverage.missing
        raise SemcoreError(
            f"Too few words: clustering needs at least {MIN_WORDS} different ones, and here there "
            + ("is 1." if distinct == 1 else f"are {distinct}.")
            + (f" The model lacks {', '.join(lacking[:10])}." if lacking else "")
        )
    if k is not None and not (isinstance(k, int | np.integer) and 1 <= k <= len(found.keys)):
        raise SemcoreError(f"k must be a whole number from 1 to {len(found.keys):,}, the number of words.")


def _members(labels: NDArray[np.intp], fits: Matrix) -> list[NDArray[np.intp]]:
    """The rows of each cluster, best fit first."""
    # Rounded, as the two words of a pair fit equally well but for rounding.
    rows = np.lexsort((-fits.round(4), labels))
    return np.split(rows, np.cumsum(np.bincount(labels))[:-1])
