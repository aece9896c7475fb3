"""Where a score stands among the pool's scores, or among the differences between them."""

import math

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

TAILS = ("positive", "negative", "both")
# The pool is scored in single precision: a score this close to another, relative to the largest, is a tie.
_ROUNDING = 1e-6


class Distribution:
    """The N scores of a pool or, if `paired`, the N(N-1) differences between two of its words."""

    def __init__(self, scores: NDArray[np.floating], paired: bool) -> None:
        self._scores = np.sort(scores).astype(np.float64)
        self._paired = paired
        count = len(scores)
        self.size = count * (count - 1) if paired else count
        mean = float(self._scores.sum()) / count
        self.mean = 0.0 if paired else mean
        variance = float(np.square(self._scores - mean).sum()) / (count - 1)
        # Over all ordered pairs of different words, the mean squared difference is twice the sample variance.
        self.sd = math.sqrt(2 * variance if paired else variance)
        self._tie = _ROUNDING * max(-self._scores[0], self._scores[-1])

    def p(self, observed: Values, tail: str) -> Values:
        """(1 + the number at least as extreme) / (1 + size); for both tails, twice the smaller one."""
        if tail == "both" and self._paired:
            # The differences are symmetric, which spares counting the other tail.
            return np.minimum(1, 2 * self.p(np.abs(observed), "positive"))
        if tail == "both":
            return np.minimum(1, 2 * np.minimum(self.p(observed, "positive"), self.p(observed, "negative")))
        if tail == "positive":
            extreme = self.size - self.count_below(observed - self._tie)
        else:
            extreme = self.count_below(observed + self._tie)
        return (1 + extreme) / (1 + self.size)

    def count_below(self, values: Values) -> NDArray[np.intp]:
        scores = self._scores
        if not self._paired:
            return np.searchsorted(scores, values)
        # a - b < value where a < b + value; a word paired with itself gives 0, and is taken out again.
        pairs = np.array([np.searchsorted(scores, scores + value).sum() for value in values])
        return pairs - len(scores) * (values > 0)


def holm(p: Values) -> Values:
    """Holm's step-down adjustment, which holds the chance of any false positive at the level tested."""
    order = np.argsort(p, kind="stable")
    adjusted = np.empty_like(p)
    adjusted[order] = np.minimum(1, np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)))
    return adjusted
