"""Correlation, least squares and their tests, for many columns at once."""

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats

from semcore.dimensions.results import ALPHA, Group

Array = NDArray[np.float64]

_NEARLY_ONE = 1 - 1e-15


def correlations(columns: Array, values: Array) -> Array:
    """Pearson's r of each column with `values`, over the rows that have a value. A constant gives 0."""
    known = ~np.isnan(values)
    if not known.all():
        columns, values = columns[known], values[known]
    columns, values = columns - columns.mean(axis=0), values - values.mean()
    scale = np.sqrt(np.einsum("ij,ij->j", columns, columns) * (values @ values))
    return np.clip(values @ columns / np.where(scale > 0, scale, np.inf), -1, 1)


def correlation(first: Array, second: Array) -> float:
    return float(correlations(first[:, None], second)[0])


def reliable(r: Array, n: int, tests: int) -> NDArray[np.bool_]:
    """Which correlations pass a two-sided test at .05, Bonferroni-corrected for so many tests."""
    t = -special.stdtrit(n - 2, ALPHA / tests / 2)
    return np.abs(r) > t / np.sqrt(n - 2 + t * t)


def fisher_test(r1: float, n1: int, r2: float, n2: int) -> tuple[float, float]:
    """z and two-sided p for the difference in strength of two correlations from independent samples."""
    z1, z2 = np.arctanh(np.minimum(np.abs([r1, r2]), _NEARLY_ONE))
    z = (z1 - z2) / np.sqrt(1 / (n1 - 3) + 1 / (n2 - 3))
    return float(z), float(2 * special.ndtr(-abs(z)))


def group(values: Array) -> Group:
    return Group(float(values.mean()), float(values.std(ddof=1)))


def welch_test(first: Array, second: Array) -> tuple[float, float, float] | tuple[None, None, None]:
    """t, degrees of freedom and two-sided p; None when neither group varies."""
    if first.var() + second.var() < 1e-24:
        return None, None, None
    # SciPy warns of lost precision in a group that does not vary, unless its value is 0.
    shift = min(first, second, key=np.var)[0]
    test = stats.ttest_ind(first - shift, second - shift, equal_var=False)
    return float(test.statistic), float(test.df), float(test.pvalue)


def f_test(r2_without: float, r2_with: float, df: int) -> tuple[float, float]:
    """F(1, df) and p for one more predictor."""
    f = max(r2_with - r2_without, 0) * df / max(1 - r2_with, 1 - _NEARLY_ONE)
    return f, float(special.fdtrc(1, df, f))


def solve(products: Array, with_outcome: Array) -> Array:
    """Least-squares weights from the predictors' cross-products. A redundant predictor does no harm."""
    ridge = 1e-12 * max(products.diagonal().max(initial=0), 1e-100)
    return np.asarray(np.linalg.solve(products + ridge * np.eye(len(products)), with_outcome), np.float64)


def standardised(columns: Array) -> Array:
    spread = columns.std(axis=0, ddof=1)
    return (columns - columns.mean(axis=0)) / np.where(spread > 0, spread, np.inf)
