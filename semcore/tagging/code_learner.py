"""Kernel ridge regression from a few coded texts, helped by the texts that are not coded.

A first guess at each of those is shared with its neighbours, and the model then learns from the guesses too,
for a few rounds.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax
from sklearn.kernel_ridge import KernelRidge
from sklearn.preprocessing import normalize

from semcore.models.word_list import Matrix
from semcore.progress import still_working
from semcore.tagging.text_features import TextFeatures, neighbour_graph, sample_of

_LETTERS_SHARE, _LETTERS_SHARE_OF_SEVERAL = 0.3, 0.7
"""Where a text has several codes, each tends to hang on a word, which its mean meaning blurs."""
_RIDGE = 0.3
_NEIGHBOURS, _FROM_NEIGHBOURS, _STEPS = 10, 0.6, 10
_ROUNDS, _GUESS_WEIGHT = 3, 0.2
_SHARPNESS = 12
_PRESENT = 0.35
"""Ridge shrinks a rare code's scores towards 0, so it counts as present well under a half."""
_SEVERAL = 0.05
"""Rows have several codes, or none, if more than this share of the coded ones do."""


class CodeLearner:
    def __init__(
        self,
        coded: Sequence[str],
        marks: Matrix,
        names: Sequence[str],
        others: Sequence[str],
        vectors_of: Callable[[Sequence[str]], Matrix],
    ) -> None:
        """`marks` has a row of 0 and 1 for each coded text. A code's name is one more example of it."""
        self.coded, self._vectors_of = coded, vectors_of
        self.has_several = bool(np.mean(marks.sum(axis=1) != 1) > _SEVERAL)
        self._marks = np.vstack([marks, np.eye(len(names), dtype=np.float32)])
        texts = [*coded, *names, *others[sample_of(len(others))]]
        vectors = vectors_of(texts)
        self._known = dict(zip(texts, vectors, strict=True))
        self._features = TextFeatures(
            texts, vectors, _LETTERS_SHARE_OF_SEVERAL if self.has_several else _LETTERS_SHARE
        )
        self._rows = self._features(texts, vectors)
        self._likeness = self._features.likeness(self._rows, self._rows)
        self._graph = normalize(neighbour_graph(self._likeness, _NEIGHBOURS), "l1")

    def learn(self, hidden: Sequence[int] = ()) -> Callable[[Sequence[str]], Matrix]:
        """What scores texts from 0 to 1 for each code. The `hidden` coded texts are taken as not coded."""
        seen = np.setdiff1d(np.arange(len(self._marks)), hidden).astype(np.intp)
        model = KernelRidge(_RIDGE, kernel="precomputed").fit(
            self._likeness[np.ix_(seen, seen)], self._marks[seen]
        )
        taught = seen
        weights = np.full(len(self._likeness), _GUESS_WEIGHT, np.float32)
        weights[seen] = 1
        for _ in range(0 if self.has_several else _ROUNDS):
            still_working()
            guesses = self._shared(self._scores(model.predict(self._likeness[:, taught])), seen)
            model, taught = model.fit(self._likeness, guesses, weights), np.arange(len(guesses))
        rows = self._rows[taught]

        def predict(texts: Sequence[str]) -> Matrix:
            new = [text for text in texts if text not in self._known]
            vectors = self._known | dict(zip(new, self._vectors_of(new), strict=True))
            features = self._features(texts, np.array([vectors[text] for text in texts]))
            return self._scores(model.predict(self._features.likeness(features, rows)))

        return predict

    def _scores(self, fits: Matrix) -> Matrix:
        return (
            expit(_SHARPNESS * (fits - _PRESENT)) if self.has_several else softmax(_SHARPNESS * fits, axis=1)
        )

    def _shared(self, guesses: Matrix, seen: NDArray[np.intp]) -> Matrix:
        guesses[seen] = self._marks[seen]
        shared = guesses
        for _ in range(_STEPS):
            shared = guesses + _FROM_NEIGHBOURS * (self._graph @ shared)
        shared = normalize(shared**3, "l1")
        # A code that is guessed far less often than it was given is being swallowed by a neighbour.
        shared = normalize(shared * self._marks[seen].mean(axis=0) / shared.mean(axis=0).clip(min=1e-6), "l1")
        shared[seen] = self._marks[seen]
        return shared
