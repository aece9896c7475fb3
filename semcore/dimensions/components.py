"""Principal components of standardised dimensions, and the chance models beside them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.decomposition import PCA

from semcore.dimensions.statistics import Array
from semcore.models.word_list import Float, Matrix

CHANCE_MODELS = 100
SEED = 2016
_VARIANCE_KEPT = 0.95
# Below this share, a component is rounding error: the vectors were stored in single precision.
_NEGLIGIBLE = 1e-10
_ROWS_PER_BLOCK = 256


@dataclass(frozen=True)
class Components:
    variance: Array
    """Each component's share, largest first."""
    weights: Array
    """A column per component, to be applied to raw vectors."""
    scores: Array


def principal_components(vectors: Array) -> Components:
    """As R's `prcomp(scale. = TRUE)`. Each component's largest weight is positive."""
    scaled, spread = _standardised(vectors)
    pca = PCA(svd_solver="covariance_eigh").fit(scaled)
    real = pca.explained_variance_ratio_ > _NEGLIGIBLE
    loadings = pca.components_[real].T
    return Components(pca.explained_variance_ratio_[real], loadings / spread[:, None], scaled @ loadings)


def needed_for_95(variance: Array) -> int:
    return int(np.searchsorted(np.cumsum(variance), _VARIANCE_KEPT)) + 1


def chance_models(vectors: Matrix) -> Iterator[Matrix]:
    """The vectors with the values shuffled within each. Every model is written into the same array.

    Drawing the shuffles costs more than all the rest, so one shuffle per word is drawn once and dealt
    out anew for each model. Within a model, every word still has a random shuffle of its own.
    """
    random = np.random.default_rng(SEED)
    count, width = vectors.shape
    shuffles = random.permuted(np.tile(np.arange(width, dtype=np.int32), (count, 1)), axis=1)
    starts = np.arange(_ROWS_PER_BLOCK)[:, None] * width
    shuffled = np.empty_like(vectors)
    for _ in range(CHANCE_MODELS):
        deal = random.permutation(count)
        # A block at a time stays in the processor's cache.
        for start in range(0, count, _ROWS_PER_BLOCK):
            block = slice(start, start + _ROWS_PER_BLOCK)
            places = shuffles[deal[block]]
            vectors[block].take(places + starts[: len(places)], out=shuffled[block], mode="clip")
        yield shuffled


def variance_shares(vectors: Matrix) -> Array:
    """`principal_components(vectors).variance` alone, in single precision."""
    return PCA(svd_solver="covariance_eigh").fit(_standardised(vectors)[0]).explained_variance_ratio_


def _standardised(vectors: NDArray[Float]) -> tuple[NDArray[Float], NDArray[Float]]:
    """With each dimension's spread. A constant one has an infinite spread, and so no weight."""
    spread = vectors.std(axis=0, ddof=1)
    spread[spread <= 1e-10 * spread.max()] = np.inf
    return (vectors - vectors.mean(axis=0)) / spread, spread
