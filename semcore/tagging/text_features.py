"""What tells the texts of one set apart: their meaning, beside the runs of letters in their words.

An encoder finds "card lost" and "card declined" alike. Within one survey, the wording is what differs.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.neighbors import kneighbors_graph

from semcore.models.word_list import Matrix, unit

SAMPLE = 2_000
"""Methods learn from at most so many texts, and apply that to the rest, so time grows in step."""
_LETTERS_READ = 1_000
_LETTER_RUNS = HashingVectorizer(
    analyzer="char_wb",
    ngram_range=(3, 5),
    n_features=2**16,
    alternate_sign=False,
    norm=None,
    dtype=np.float32,
)


class TextFeatures:
    def __init__(self, texts: Sequence[str], vectors: Matrix, letters_share: float) -> None:
        counts = _letter_runs(texts)
        self._weights, self._mean = TfidfTransformer(sublinear_tf=True).fit(counts), vectors.mean(axis=0)
        # A run that only one text has says nothing about any other.
        self._weights.idf_ *= counts.getnnz(axis=0) > 1
        self._letters_share = letters_share

    def __call__(self, texts: Sequence[str], vectors: Matrix) -> sparse.csr_matrix:
        meaning = sparse.csr_matrix(unit(vectors - self._mean) * (1 - self._letters_share) ** 0.5)
        wording = self._weights.transform(_letter_runs(texts)) * self._letters_share**0.5
        return sparse.hstack([meaning, wording], format="csr")

    def likeness(self, these: sparse.csr_matrix, those: sparse.csr_matrix) -> Matrix:
        """Their inner products. The meaning's columns are full, and multiply far faster as an array."""
        width = len(self._mean)
        meaning = these[:, :width].toarray() @ those[:, :width].toarray().T
        return meaning + (these[:, width:] @ those[:, width:].T).toarray()


def sample_of(count: int) -> slice:
    """Evenly spread. Of sorted texts, it does not depend on the order in which they came."""
    return slice(None, None, -(-count // SAMPLE) or 1)


def neighbour_graph(likeness: Matrix, neighbours: int) -> sparse.csr_matrix:
    """Each text linked to its nearest, more strongly the more alike they are."""
    ceiling = likeness.max() + 1
    graph = kneighbors_graph(
        ceiling - likeness, min(neighbours, len(likeness) - 1), mode="distance", metric="precomputed"
    )
    graph.data = (ceiling - graph.data).clip(min=0.01) ** 2
    return (graph + graph.T) / 2


def _letter_runs(texts: Sequence[str]) -> sparse.csr_matrix:
    return _LETTER_RUNS.transform(text[:_LETTERS_READ] for text in texts)
