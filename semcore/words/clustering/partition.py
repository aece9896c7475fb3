"""PCA, then K-means, then the choice of k."""

from heapq import nlargest

import numpy as np
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances, silhouette_samples

from semcore.models.word_list import Matrix, unit
from semcore.progress import report
from semcore.words.clustering.k_means import Labels, k_means, ward_starts

MAX_COMPONENTS = 100
_MAX_CHOSEN_K = 150
_SMALL_CLUSTER_DISCOUNT = 0.5
# K-means changes a cut of the tree too little to make a poor one the best.
_STARTS_REFINED = 5


def principal_components(vectors: Matrix) -> Matrix:
    """Each row's direction from the mean of them all, in the first components."""
    with np.errstate(invalid="ignore"):
        return unit(PCA(min(MAX_COMPONENTS, *vectors.shape), svd_solver="full").fit_transform(vectors))


def partition(points: Matrix, k: int | None) -> tuple[Labels, Matrix]:
    """Each point's cluster number and silhouette. Without `k`, the clustering with the best silhouette."""
    distances = pairwise_distances(points, metric="cosine")

    def silhouettes(labels: Labels) -> Matrix:
        report("Comparing ways to group the words")
        if not 1 < labels.max() + 1 < len(labels):
            return np.zeros(len(labels), np.float32)
        return silhouette_samples(distances, labels, metric="precomputed")

    def merit(labels: Labels) -> float:
        """The mean silhouette, discounted in small clusters: any two near-synonyms make a tight pair."""
        return float(
            np.mean(silhouettes(labels) * (1 - _SMALL_CLUSTER_DISCOUNT / np.bincount(labels)[labels]))
        )

    starts = ward_starts(points, [k] if k else _candidates(len(points)))
    if len(starts) > _STARTS_REFINED:
        starts = nlargest(_STARTS_REFINED, starts, key=merit)
    best = max((k_means(points, start) for start in starts), key=merit)
    return best, silhouettes(best)


def _candidates(count: int) -> list[int]:
    """Every k up to 16, then steps of an eighth, up to two words a cluster."""
    ks = [2]
    while (following := ks[-1] + max(1, ks[-1] // 8)) <= min((count + 1) // 2, _MAX_CHOSEN_K):
        ks.append(following)
    return ks
