"""Principal components of standardised dimensions, and the chance models beside them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from semcore.dimensions.statistics import Array
from semcore.spaces.word_list import Matrix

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
    centred = vectors - vectors.mean(axis=0)
    matrix, scale = _correlation_matrix(centred.T @ centred)
    values, loadings = np.linalg.eigh(matrix)
    variance, loadings = values[::-1] / values.sum(), loadings[:, ::-1]
    real = variance > _NEGLIGIBLE
    variance, loadings = variance[real], loadings[:, real]
    loadings = loadings * np.sign(loadings[np.abs(loadings).argmax(axis=0), np.arange(len(variance))])
    weights = loadings * (scale * np.sqrt(len(vectors) - 1))[:, None]
    return Components(variance, weights, centred @ weights)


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
    """`principal_components(vectors).variance` alone, several times sooner."""
    sums = np.ones(len(vectors), np.float32) @ vectors
    products = (vectors.T @ vectors).astype(np.float64) - np.outer(sums, sums) / len(vectors)
    values = np.linalg.eigvalsh(_correlation_matrix(products)[0])
    return values[::-1] / values.sum()


def _correlation_matrix(products: Array) -> tuple[Array, Array]:
    """From centred cross-products, with the factor that scaled each dimension: 0 for a constant one."""
    squares = products.diagonal()
    scale = np.where(squares > 1e-20 * squares.max(), squares, np.inf) ** -0.5
    return products * np.outer(scale, scale), scale
