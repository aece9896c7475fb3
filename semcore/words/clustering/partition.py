"""PCA, then K-means, then the choice of k, with nothing left to chance.

K-means starts from Ward's tree and not from random centres. One tree gives a good start for every k, and
the same points always give the same clusters.
"""

import threading
from heapq import nlargest

import numpy as np
from numpy.typing import NDArray
from scipy.cluster import hierarchy
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances, silhouette_samples
from threadpoolctl import ThreadpoolController

from semcore.models.word_list import Matrix, unit
from semcore.progress import report

Labels = NDArray[np.intp]

MAX_COMPONENTS = 100
_MAX_CHOSEN_K = 150
_SMALL_CLUSTER_DISCOUNT = 0.5
# K-means changes a cut of the tree too little to make a poor one the best.
_STARTS_REFINED = 5
# K-means lowers the whole process's BLAS threads while it runs, and two at once would not restore them.
_one_fit_at_a_time = threading.Lock()
_thread_pools = ThreadpoolController()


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

    tree = hierarchy.ward(points)
    # Cut by the order of the joins and not by their height, which ties among equal points.
    order = np.arange(len(tree), dtype=np.float64)
    starts = [
        hierarchy.fcluster(tree, len(points) - count - 0.5, "monocrit", monocrit=order) - 1
        for count in ([k] if k else _candidates(len(points)))
    ]
    if len(starts) > _STARTS_REFINED:
        starts = nlargest(_STARTS_REFINED, starts, key=merit)
    best = max((_k_means(points, start) for start in starts), key=merit)
    return best, silhouettes(best)


def cluster_sums(points: Matrix, labels: Labels) -> Matrix:
    return np.array([points[labels == label].sum(axis=0) for label in range(labels.max() + 1)])


def _candidates(count: int) -> list[int]:
    """Every k up to 16, then steps of an eighth, up to two words a cluster."""
    ks = [2]
    while (following := ks[-1] + max(1, ks[-1] // 8)) <= min((count + 1) // 2, _MAX_CHOSEN_K):
        ks.append(following)
    return ks


def _k_means(points: Matrix, start: Labels) -> Labels:
    centres = cluster_sums(points, start) / np.bincount(start)[:, None]
    # Equal points that were split to obey k would be joined again.
    if len(np.unique(centres.round(4) + 0.0, axis=0)) < len(centres):
        return start
    # On so few points, threads only wait for each other.
    with _one_fit_at_a_time, _thread_pools.limit(limits=1):
        return KMeans(len(centres), init=centres).fit_predict(points)
