"""Whether groups of texts differ, in valence and in their shares of each tag or theme.

Valence: Welch's t with Hedges' g for two groups; Welch's ANOVA with eta squared for more.
Shares: Pearson's chi-squared or, where under 5 are expected in a cell, Fisher's exact test; with Cramér's V.
Holm's adjustment is over all the tests.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from semcore.tagging.tally import Group
from semcore.words.significance.p_values import holm

SMALLEST_GROUP = 10
VALENCE = "valence"

_MOST_LABELS_TESTED, _RAREST_TESTED = 20, 5
_LEAST_EXPECTED = 5
_SEED = 1922


@dataclass(frozen=True)
class GroupSummary:
    name: str
    n: int
    valence: float
    interval: tuple[float, float]
    """The 95% confidence interval of the mean valence."""
    counts: Mapping[str, int]


@dataclass(frozen=True)
class Difference:
    subject: str
    """VALENCE for the first test, and then a tag."""
    test: str
    statistic: float | None
    p: float
    effect_name: str
    effect: float
    highest: str
    p_holm: float = 1


@dataclass(frozen=True)
class Comparison:
    by: str
    groups: tuple[GroupSummary, ...]
    too_small: Mapping[str, int]
    """The groups that have no figures and take part in no test, with their sizes."""
    labels: tuple[str, ...]
    """The tags that were tested, the commonest first."""
    differences: tuple[Difference, ...]


def compare(by: str, groups: Sequence[Group], smallest: int = SMALLEST_GROUP) -> Comparison:
    ordered = sorted(
        groups, key=lambda group: (len(group.name) * group.name.isdigit(), group.name.casefold())
    )
    large = [group for group in ordered if len(group.valences) >= smallest]
    totals = sum((group.counts for group in large), Counter[str]())
    labels = sorted(
        (label for label in totals if totals[label] >= _RAREST_TESTED), key=lambda it: (-totals[it], it)
    )
    del labels[_MOST_LABELS_TESTED:]
    tests = [_of_valence(large), *(_of_share(label, large) for label in labels)] if len(large) > 1 else []
    differences = [test for test in tests if test]
    adjusted = holm(np.array([test.p for test in differences])).tolist() if differences else []
    return Comparison(
        by,
        tuple(map(_summary, large)),
        {group.name: len(group.valences) for group in ordered if len(group.valences) < smallest},
        tuple(labels),
        tuple(replace(test, p_holm=p) for test, p in zip(differences, adjusted, strict=True)),
    )


def _summary(group: Group) -> GroupSummary:
    from scipy import stats

    values = np.array(group.valences)
    mean, reach = values.mean().item(), float(stats.t.ppf(0.975, len(values) - 1) * stats.sem(values))
    return GroupSummary(group.name, len(values), mean, (mean - reach, mean + reach), dict(group.counts))


def _of_valence(groups: Sequence[Group]) -> Difference | None:
    """None if a group's valence does not vary, as Welch's tests then divide by zero."""
    from scipy import stats

    samples = [np.array(group.valences) for group in groups]
    if not all(map(np.ptp, samples)):
        return None
    highest = groups[int(np.argmax([sample.mean() for sample in samples]))].name
    everyone = np.concatenate(samples)
    within = sum(sample.var() * len(sample) for sample in samples)
    if len(samples) > 2:
        anova, explained = (
            stats.f_oneway(*samples, equal_var=False),
            1 - within / (everyone.var() * len(everyone)),
        )
        return Difference(
            VALENCE, "Welch's F", float(anova.statistic), float(anova.pvalue), "η²", explained, highest
        )
    test, freedom = stats.ttest_ind(*samples, equal_var=False), len(everyone) - 2
    g = (samples[0].mean() - samples[1].mean()) / np.sqrt(within / freedom) * (1 - 3 / (4 * freedom - 1))
    return Difference(
        VALENCE, f"Welch's t({test.df:.1f})", float(test.statistic), float(test.pvalue), "g", g, highest
    )


def _of_share(label: str, groups: Sequence[Group]) -> Difference | None:
    from scipy import stats

    table = np.array([(group.counts[label], len(group.valences) - group.counts[label]) for group in groups])
    if not table.sum(axis=0).all():
        return None
    highest = groups[int((table[:, 0] / table.sum(axis=1)).argmax())].name
    test, v = stats.chi2_contingency(table, correction=False), float(stats.contingency.association(table))
    if test.expected_freq.min() >= _LEAST_EXPECTED:
        return Difference(
            label, f"χ²({test.dof})", float(test.statistic), float(test.pvalue), "V", v, highest
        )
    method = stats.MonteCarloMethod(rng=np.random.default_rng(_SEED)) if len(groups) > 2 else None
    return Difference(
        label, "Fisher's test", None, float(stats.fisher_exact(table, method=method).pvalue), "V", v, highest
    )
