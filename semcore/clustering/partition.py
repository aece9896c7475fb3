"""PCA, then K-means, then the choice of k, with nothing left to chance.

K-means starts from Ward's tree and not from random centres. One tree gives a good start for every k, and
the same points always give the same clusters. scikit-learn's estimators spend longer checking a dozen
words than all of this takes, and scipy's tree would add 40 MB to the bot's memory.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from heapq import nlargest

import numpy as np
from numpy.typing import NDArray

from semcore.spaces.word_list import Matrix, unit

Labels = NDArray[np.intp]

MAX_COMPONENTS = 100
_MAX_CHOSEN_K = 150
_SMALL_CLUSTER_DISCOUNT = 0.5
# K-means changes a cut of the tree too little to make a poor one the best.
_STARTS_REFINED = 5
_MAX_ROUNDS = 100
_NEGLIGIBLE = 1e-5


def principal_components(vectors: Matrix) -> Matrix:
    """Each row's direction from the mean of them all, in the first components."""
    left, lengths, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    return unit((left * lengths)[:, :MAX_COMPONENTS])


def partition(points: Matrix, k: int | None) -> Labels:
    """A cluster number for each point. Without `k`, the clustering with the best silhouette."""
    if k:
        return _k_means(points, next(_ward_cuts(points, [k])))
    merit = partial(_merit, points)
    starts = list(_ward_cuts(points, _candidates(len(points))))
    if len(starts) > _STARTS_REFINED:
        starts = nlargest(_STARTS_REFINED, starts, key=merit)
    return max((_k_means(points, start) for start in starts), key=merit)


def silhouettes(points: Matrix, labels: Labels) -> Matrix:
    """Rousseeuw's silhouette of each unit vector, by cosine distance; 0 for one that is alone."""
    sums, sizes = totals(points, labels)
    if len(sizes) == 1:
        return np.zeros(len(points), np.float32)
    own = np.arange(len(points)), labels
    distances = sizes - points @ sums.T
    within = distances[own] / np.maximum(sizes[labels] - 1, 1)
    distances[own] = np.inf
    between = (distances / sizes).min(axis=1)
    return (sizes[labels] > 1) * (between - within) / np.maximum(np.maximum(between, within), _NEGLIGIBLE)


def totals(points: Matrix, labels: Labels) -> tuple[Matrix, Matrix]:
    """The sum of each cluster's points, and their number."""
    membership = (labels == np.arange(labels.max() + 1)[:, None]).astype(np.float32)
    return membership @ points, membership.sum(axis=1)


def _merit(points: Matrix, labels: Labels) -> float:
    """The mean silhouette, discounted in small clusters: any two near-synonyms make a tight pair."""
    sizes = np.bincount(labels)[labels]
    return float(silhouettes(points, labels) @ (1 - _SMALL_CLUSTER_DISCOUNT / sizes)) / len(labels)


def _candidates(count: int) -> list[int]:
    """Every k up to 16, then steps of an eighth, up to two words a cluster."""
    ks = [2]
    while (following := ks[-1] + max(1, ks[-1] // 8)) <= min((count + 1) // 2, _MAX_CHOSEN_K):
        ks.append(following)
    return ks


def _ward_cuts(points: Matrix, ks: Sequence[int]) -> Iterator[Labels]:
    """Join the two clusters that add least variance, over and over; yield the labels at each of `ks`."""
    count = len(points)
    squares = (points * points).sum(axis=1)
    costs = (-2 * points) @ points.T
    costs += squares
    costs += squares[:, None]
    np.fill_diagonal(costs, np.inf)
    sizes, labels = np.ones(count, np.float32), np.arange(count)
    # Each cluster's cheapest partner is kept up to date, which spares a search of the whole table.
    partners, cheapest = costs.argmin(axis=1), costs.min(axis=1)
    for left in range(count, min(ks) - 1, -1):
        if left in ks:
            yield (np.cumsum(np.bincount(labels) > 0) - 1)[labels]
        if left == min(ks):
            return
        kept = cheapest.argmin()
        gone = partners[kept]
        joined = (sizes[kept] + sizes) * costs[kept] + (sizes[gone] + sizes) * costs[gone]
        sizes[kept] += sizes[gone]
        costs[kept] = costs[:, kept] = (joined - sizes * cheapest[kept]) / (sizes[kept] + sizes)
        costs[gone] = costs[:, gone] = cheapest[gone] = np.inf
        labels[labels == gone] = kept
        partners[gone] = -1
        stale = np.flatnonzero((partners == kept) | (partners == gone))
        partners[stale] = costs[stale].argmin(axis=1)
        cheapest[stale] = costs[stale, partners[stale]]


def _k_means(points: Matrix, labels: Labels) -> Labels:
    """Lloyd's rounds; when they stall, Hartigan's best single move, which allows for the centres shifting."""
    rows = np.arange(len(points))
    squares = (points * points).sum(axis=1, keepdims=True)
    for _ in range(_MAX_ROUNDS):
        sums, sizes = totals(points, labels)
        centres = sums / sizes[:, None]
        distances = squares - 2 * points @ centres.T + (centres * centres).sum(axis=1)
        nearest, own = distances.argmin(axis=1), distances[rows, labels]
        if (own - distances[rows, nearest]).max() > _NEGLIGIBLE and len(set(nearest.tolist())) == len(sizes):
            labels = nearest
            continue
        saved = own * np.where(sizes > 1, sizes / np.maximum(sizes - 1, 1), 0)[labels]
        gains = saved[:, None] - distances * (sizes / (sizes + 1))
        gains[rows, labels] = 0
        point, cluster = divmod(int(gains.argmax()), len(sizes))
        if gains[point, cluster] <= _NEGLIGIBLE:
            break
        labels[point] = cluster
    return labels
