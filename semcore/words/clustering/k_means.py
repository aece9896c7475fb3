"""K-means with nothing left to chance, for words and for texts.

It starts from Ward's tree and not from random centres. One tree gives a good start for every k, and the
same points always give the same clusters.
"""

import threading
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from threadpoolctl import ThreadpoolController

from semcore.models.word_list import Matrix

Labels = NDArray[np.intp]

_MOST_MOVES, _NEGLIGIBLE = 30, 1e-5
# K-means lowers the whole process's BLAS threads while it runs, and two at once would not restore them.
_one_fit_at_a_time = threading.Lock()
_thread_pools = ThreadpoolController()


def ward_starts(points: Matrix, counts: Iterable[int]) -> list[Labels]:
    tree = hierarchy.ward(points)
    # Cut by the order of the joins and not by their height, which ties among equal points.
    order = np.arange(len(tree), dtype=np.float64)
    return [hierarchy.fcluster(tree, len(points) - k - 0.5, "monocrit", monocrit=order) - 1 for k in counts]


def k_means(points: Matrix, start: Labels) -> Labels:
    centres = cluster_sums(points, start) / np.bincount(start)[:, None]
    # Equal points that were split to obey k would be joined again.
    if len(np.unique(centres.round(4) + 0.0, axis=0)) < len(centres):
        return start
    # On so few points, threads only wait for each other.
    with _one_fit_at_a_time, _thread_pools.limit(limits=1):
        return _with_single_moves(points, KMeans(len(centres), init=centres).fit_predict(points))


def _with_single_moves(points: Matrix, labels: Labels) -> Labels:
    """Hartigan's step, which scikit-learn lacks. In a small cluster a point holds its own centre near."""
    rows = np.arange(len(points))
    for _ in range(_MOST_MOVES):
        sizes = np.bincount(labels)
        distances = cdist(points, cluster_sums(points, labels) / sizes[:, None], "sqeuclidean")
        saved = distances[rows, labels] * ((sizes > 1) * sizes / np.maximum(sizes - 1, 1))[labels]
        gains = saved[:, None] - distances * sizes / (sizes + 1)
        gains[rows, labels] = 0
        point, cluster = divmod(int(gains.argmax()), len(sizes))
        if gains[point, cluster] <= _NEGLIGIBLE:
            break
        labels[point] = cluster
    return labels


def cluster_sums(points: Matrix, labels: Labels) -> Matrix:
    return np.array([points[labels == label].sum(axis=0) for label in range(labels.max() + 1)])
