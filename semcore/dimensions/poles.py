"""Face validity: the words at the two ends of a component, and how their ratings differ."""

from collections.abc import Mapping, Sequence

import numpy as np

from semcore.dimensions.results import Poles, PoleTest
from semcore.dimensions.statistics import Array, group, welch_test

POLE_SIZES = (5, 20)


def poles(
    component: int, label: str | None, scores: Array, words: Sequence[str], ratings: Mapping[str, Array]
) -> Poles:
    order = np.argsort(scores, kind="stable")
    tests = []
    for variable, values in ratings.items():
        rated = values[order][~np.isnan(values[order])]
        for size in POLE_SIZES:
            high, low = rated[-size:], rated[:size]
            tests.append(PoleTest(variable, size, group(high), group(low), *welch_test(high, low)))
    most = max(POLE_SIZES)
    ends = (tuple(words[at] for at in end[:most]) for end in (order[::-1], order))
    return Poles(component, label, next(ends), next(ends), tuple(tests))
