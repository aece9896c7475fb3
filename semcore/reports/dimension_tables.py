"""Every table of the report in full, unrounded, with one observation a row."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from itertools import zip_longest

from semcore.dimensions.results import MAIN_TABLE_FILE, Contest, DimensionsResult, Match

Rows = Iterator[Sequence[object]]


def csv_tables(result: DimensionsResult) -> dict[str, list[Sequence[object]]]:
    """By file name. A table with no rows under its header is left out."""
    tables = {
        MAIN_TABLE_FILE: _correlations("component", result.components + result.further),
        "components-by-chance.csv": _correlations("component", result.components_by_chance),
        "raw-dimensions.csv": _correlations("dimension", result.raw),
        "raw-dimensions-by-chance.csv": _correlations("dimension", result.raw_by_chance),
        "labels.csv": _labels(result),
        "variance.csv": _variance(result),
        "chance-models.csv": iter([("model", "components_for_95"), *enumerate(result.chance_counts, 1)]),
        "pole-words.csv": _pole_words(result),
        "pole-tests.csv": _pole_tests(result),
        "association.csv": _association(result),
        "behaviour-by-component.csv": _behaviour(result),
        "lexical-access.csv": _access(result),
        "nested-models.csv": _nested_models(result),
        "forward-steps.csv": _steps(result),
    }
    return {name: rows for name, table in tables.items() if len(rows := list(table)) > 1}


def _correlations(unit: str, matches: Sequence[Match]) -> Rows:
    yield [unit, "label", *(match.variable for match in matches)]
    for number, r in enumerate(zip(*(match.correlations for match in matches), strict=True), 1):
        labels = (match.variable for match in matches if match.labelled and match.dimension == number)
        yield [number, "; ".join(labels), *r]


def _labels(result: DimensionsResult) -> Rows:
    def cells(contest: Contest | None) -> Sequence[object]:
        return astuple(contest) if contest else [None] * 5

    tests = [f"criterion_{n}_{name}" for n in (1, 2) for name in ("rival", "rival_r", "z", "p", "met")]
    yield ["space", "variable", "words", "reliable", "best", "r", "labelled", *tests]
    for space, matches in (
        ("raw", result.raw),
        ("components", result.components),
        ("further", result.further),
    ):
        for m in matches:
            figures = (m.variable, m.n, m.n_reliable, m.dimension, m.r, m.labelled)
            yield [space, *figures, *cells(m.over_dimensions), *cells(m.over_variables)]


def _variance(result: DimensionsResult) -> Rows:
    yield ["component", "share", "mean_share_by_chance"]
    for number, shares in enumerate(zip_longest(result.variance, result.chance_variance), 1):
        yield [number, *shares]


def _pole_words(result: DimensionsResult) -> Rows:
    yield ["component", "label", "rank", "high", "low"]
    for poles in result.poles:
        for rank, pair in enumerate(zip(poles.high, poles.low, strict=True), 1):
            yield [poles.component, poles.label, rank, *pair]


def _pole_tests(result: DimensionsResult) -> Rows:
    yield ["component", "variable", "words", "high_mean", "high_sd", "low_mean", "low_sd", "t", "df", "p"]
    for poles in result.poles:
        for test in poles.tests:
            groups = (*astuple(test.high), *astuple(test.low))
            yield [poles.component, test.variable, test.size, *groups, test.t, test.df, test.p]


def _association(result: DimensionsResult) -> Rows:
    yield ["pairs", "raw_cosine_r", "rotated_cosine_r", "trend_r", "joint_r"]
    if found := result.association:
        yield [found.n_pairs, found.raw_cosine, found.rotated_cosine, found.trend, found.joint]


def _behaviour(result: DimensionsResult) -> Rows:
    columns = {access.measure: access.correlations for access in result.access}
    if result.association:
        columns["association"] = result.association.by_component
    yield ["component", *columns]
    for number, r in enumerate(zip(*columns.values(), strict=True), 1):
        yield [number, *r]


def _access(result: DimensionsResult) -> Rows:
    fits = ["r2_components", "r2_training", "r2_validation", "r2_strict_validation"]
    yield ["measure", "words", "mean_ms", "sd_ms", "reliable_components", *fits]
    for a in result.access:
        counts = (a.n, *astuple(a.time), len(a.reliable))
        yield [a.measure, *counts, a.components, a.training, a.validation, a.strict_validation]


def _nested_models(result: DimensionsResult) -> Rows:
    yield ["measure", "model", "terms", "r2", "r2_with_components", "f", "df", "p", "cross_validated_gain"]
    for access in result.access:
        for name, gain in (("base", access.base), ("full", access.full)):
            if gain:
                yield [access.measure, name, *astuple(gain)]


def _steps(result: DimensionsResult) -> Rows:
    yield ["measure", "step", "component", "aic_change", "r", "candidate"]
    for access in result.access:
        for number, step in enumerate(access.steps, 1):
            r = access.correlations[step.component - 1]
            yield [access.measure, number, *astuple(step), r, step.component in result.candidates]
