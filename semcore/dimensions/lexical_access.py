"""How well the components predict the time that people take to recognise or say a word.

Every regression is solved from one matrix of cross-products, so leaving out a fold is a subtraction.
A model is a vector of weights over that matrix's columns: the intercept, the variables and their
interactions, the components, and last the response time.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from semcore.dimensions.components import SEED
from semcore.dimensions.results import Access, Gain, Step
from semcore.dimensions.sources import FREQUENCY, LEXICAL, SEMANTIC
from semcore.dimensions.statistics import Array, f_test, group, reliable, solve, standardised

FOLDS = 10
FORWARD_STEPS = 5
_AIC_PENALTY = 2


@dataclass(frozen=True)
class _Products:
    matrix: Array
    first_component: int

    def __sub__(self, other: "_Products") -> "_Products":
        return _Products(self.matrix - other.matrix, self.first_component)

    @property
    def n(self) -> int:
        return round(self.matrix[0, 0])

    def fit(self, columns: Iterable[int], prediction: Array | None = None) -> Array:
        """Regress the time on an intercept, the columns and, as one more term, another model's prediction."""
        terms = np.eye(len(self.matrix))[[0, *columns]]
        if prediction is not None:
            terms = np.vstack([terms, prediction])
        crossed = terms @ self.matrix
        return solve(crossed @ terms.T, crossed[:, -1]) @ terms

    def squared_error(self, model: Array) -> float:
        residual = np.append(-model[:-1], 1)
        return max(float(residual @ self.matrix @ residual), 1e-12)

    def r2(self, model: Array) -> float:
        return 1 - self.squared_error(model) / self.squared_error(self.fit(()))

    def correlations(self) -> Array:
        """Of each component with the time."""
        sums = self.matrix[0]
        squares = np.maximum(self.matrix.diagonal() - sums**2 / self.n, 1e-12)
        with_time = self.matrix[-1] - sums * sums[-1] / self.n
        return (with_time / np.sqrt(squares * squares[-1]))[self.first_component : -1]

    def reliable_columns(self) -> list[int]:
        r = self.correlations()
        return (np.flatnonzero(reliable(r, self.n, tests=len(r))) + self.first_component).tolist()

    def component_model(self) -> Array:
        return self.fit(self.reliable_columns())


def lexical_access(measure: str, times: Array, scores: Array, variables: Mapping[str, Array]) -> Access:
    timed = ~np.isnan(times)
    complete = {
        name: values[timed] for name, values in variables.items() if not np.isnan(values[timed]).any()
    }
    terms, base, full = _terms(complete, int(timed.sum()))
    design = np.column_stack([terms, standardised(np.column_stack([scores[timed], times[timed]]))])
    first = terms.shape[1]

    order = np.random.default_rng(SEED).permutation(len(design))
    parts = (design[rows] for rows in np.array_split(order, FOLDS))
    folds = [_Products(part.T @ part, first) for part in parts]
    whole = _Products(np.sum([fold.matrix for fold in folds], axis=0), first)
    training = _Products(np.sum([fold.matrix for fold in folds[::2]], axis=0), first)
    trained = training.fit(whole.reliable_columns())
    return Access(
        measure=measure,
        n=whole.n,
        time=group(times[timed]),
        correlations=tuple(whole.correlations().tolist()),
        reliable=tuple(column - first + 1 for column in whole.reliable_columns()),
        training=training.r2(trained),
        validation=(whole - training).r2(trained),
        strict_validation=(whole - training).r2(training.component_model()),
        components=whole.r2(whole.component_model()),
        base=_gain(whole, folds, base),
        full=_gain(whole, folds, full) if full else None,
        steps=_forward_steps(whole, full or base),
    )


def candidates(measures: Sequence[Access]) -> tuple[int, ...]:
    entries = Counter(step.component for access in measures for step in access.steps)
    return tuple(sorted(component for component, count in entries.items() if count >= min(2, len(measures))))


def _terms(variables: Mapping[str, Array], n: int) -> tuple[Array, range, range]:
    """The intercept and the terms, with the columns of the base model and of the full one, if any."""
    base = [name for name in LEXICAL if name in variables]
    semantic = [name for name in SEMANTIC if name in variables]
    columns = {name: standardised(variables[name]) for name in base + semantic}
    interactions = []
    if semantic and FREQUENCY in columns:
        interactions = [values * columns[FREQUENCY] for name, values in columns.items() if name != FREQUENCY]
    terms = np.column_stack([np.ones(n), *columns.values(), *interactions])
    return terms, range(1, len(base) + 1), range(1, terms.shape[1] if semantic else 1)


def _gain(whole: _Products, folds: Sequence[_Products], columns: range) -> Gain:
    without, with_components = (whole.r2(model) for model in _nested_models(whole, columns))
    df = whole.n - len(columns) - 2
    f, p = f_test(without, with_components, df)
    saved = 0.0
    for fold in folds:
        smaller, larger = _nested_models(whole - fold, columns)
        saved += fold.squared_error(smaller) - fold.squared_error(larger)
    return Gain(len(columns), without, with_components, f, df, p, saved / whole.squared_error(whole.fit(())))


def _nested_models(products: _Products, columns: range) -> tuple[Array, Array]:
    return products.fit(columns), products.fit(columns, products.component_model())


def _forward_steps(whole: _Products, start: range) -> tuple[Step, ...]:
    columns, remaining = list(start), whole.reliable_columns()
    steps: list[Step] = []
    error = whole.squared_error(whole.fit(columns))
    while remaining and len(steps) < FORWARD_STEPS:
        least, best = min((whole.squared_error(whole.fit([*columns, c])), c) for c in remaining)
        change = whole.n * float(np.log(least / error)) + _AIC_PENALTY
        if change >= 0:
            break
        steps.append(Step(best - whole.first_component + 1, change))
        columns.append(best)
        remaining.remove(best)
        error = least
    return tuple(steps)
