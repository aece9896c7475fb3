"""The paper's two criteria for giving a dimension a variable's name.

The variable must correlate more strongly with that dimension than with any other (1), and than any
other variable does (2), each by Fisher's r-to-z test at .05. The correlation must itself be reliable.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from semcore.dimensions.results import ALPHA, Contest, Match
from semcore.dimensions.sources import SPECIFICITY
from semcore.dimensions.statistics import Array, correlations, fisher_test, reliable


def match_variables(
    columns: Array, variables: Mapping[str, Array], rivals: tuple[Match, ...] = ()
) -> tuple[Match, ...]:
    """Each variable competes with the others and with `rivals`, which were matched before."""
    found = {
        name: (correlations(columns, values), int(np.count_nonzero(~np.isnan(values))))
        for name, values in variables.items()
    }
    everyone = {**{rival.variable: (np.array(rival.correlations), rival.n) for rival in rivals}, **found}
    return tuple(_match(name, everyone, tests=columns.shape[1] * len(everyone)) for name in found)


def with_specificity(columns: Array, matches: tuple[Match, ...], specificity: Array) -> tuple[Match, ...]:
    """As in the paper it is tried after the eight, and takes over a dimension only by beating them."""
    (added,) = match_variables(columns, {SPECIFICITY: specificity}, matches)
    kept = []
    for match in matches:
        if added.labelled and match.labelled and match.dimension == added.dimension:
            beaten = _contest(match.r, match.n, SPECIFICITY, added.r, added.n)
            match = replace(match, over_variables=beaten)
        kept.append(match)
    return (*kept, added)


def _match(name: str, everyone: Mapping[str, tuple[Array, int]], tests: int) -> Match:
    r, n = everyone[name]
    best, *others = np.argsort(-np.abs(r), kind="stable")
    over_dimensions = _contest(r[best], n, str(others[0] + 1), r[others[0]], n) if others else None
    contests = (
        _contest(r[best], n, rival, theirs[best], count)
        for rival, (theirs, count) in everyone.items()
        if rival != name
    )
    over_variables = min(contests, key=lambda contest: contest.z, default=None)
    passed = reliable(r, n, tests)
    return Match(
        name, n, tuple(r.tolist()), int(passed.sum()), int(best) + 1, float(r[best]),
        bool(passed[best]), over_dimensions, over_variables,
    )  # fmt: skip


def _contest(r: float, n: int, rival: str, rival_r: float, rival_n: int) -> Contest:
    z, p = fisher_test(r, n, rival_r, rival_n)
    return Contest(rival, float(rival_r), z, p, won=z > 0 and p < ALPHA)
