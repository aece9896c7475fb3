"""The report's sections on what the components predict: association and lexical access."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations

from semcore.dimensions import paper
from semcore.dimensions.lexical_access import FOLDS, FORWARD_STEPS
from semcore.dimensions.report import charts
from semcore.dimensions.report.page import (
    Beside,
    Cell,
    Markup,
    Section,
    from_paper,
    needs,
    note,
    paragraph,
    picture,
    table,
)
from semcore.dimensions.report.pole_cards import mean_sd, pole_card
from semcore.dimensions.results import Access, DimensionsResult, Gain
from semcore.dimensions.sources import ASSOCIATION, MEASURES, SEMANTIC, files_for
from semcore.dimensions.wording import decimal, p_value


def association(result: DimensionsResult) -> Section:
    title, found = "Word association", result.association
    if found is None:
        return Section(title, [_lacking(result, ASSOCIATION)])
    figures = (
        ("Cosine of the raw vectors", found.raw_cosine, paper.RAW_COSINE),
        ("Cosine of the rotated vectors", found.rotated_cosine, paper.ROTATED_COSINE),
        ("All the components' differences, in one regression", found.joint, paper.JOINT),
        ("Trend from the first component to the last (Figure 1)", found.trend, paper.TREND),
    )
    rows = [(name, Beside(decimal(ours, 3), decimal(theirs))) for name, ours, theirs in figures]
    return Section(
        title,
        [
            paragraph(
                "Forward association strength is the share of people who answer a cue with a given target. "
                f"Both words are in the word set for {found.n_pairs:,} pairs ",
                from_paper(f"({paper.PAIRS:,})"),
                ".",
            ),
            table("Correlation with association strength", ["Predictor", "r"], rows),
            picture(charts.association_by_component(found), "Variance in association strength, by component"),
            note(
                "Figure 1. The variance in association strength that the absolute difference between cue and "
                "target accounts for, on each component."
            ),
        ],
    )


def lexical_access(result: DimensionsResult) -> Section:
    measured = [access.measure for access in result.access]
    missing = [measure for measure in MEASURES if measure not in measured]
    parts = [_lacking(result, *missing)] if missing else []
    if measured:
        parts = [
            paragraph(
                "Response times are regressed on the components that correlate with them reliably, at "
                f"α = .05/{len(result.variance)}. That regression's prediction then joins other models as "
                "one term."
            ),
            *_reliable_components(result),
            _models(result),
            note(
                "The base model is frequency, neighbours and length. The full model adds the semantic "
                "variables, and every term's interaction with frequency."
            ),
            *_nested_tests(result, "base", lambda access: access.base, paper.BASE_F),
            *_nested_tests(result, "full", lambda access: access.full, paper.FULL_F),
            note(
                "As in the paper, F counts the added term as one degree of freedom, although it was fitted "
                "to the same times, so p is too small. The cross-validated gain is free of this: over "
                f"{FOLDS} folds, the components are chosen and every weight is fitted without the words "
                "that are scored."
            ),
            *parts,
        ]
        if not any(access.full for access in result.access):
            parts.append(needs(f"The full model needs semantic variables: {files_for(*SEMANTIC)}."))
    return Section("Lexical access", parts)


def new_variables(result: DimensionsResult) -> Section:
    title = "Candidates for new variables"
    if not result.access:
        return Section(title, [_lacking(result, *MEASURES)])
    steps = (
        [
            f"Step\u00a0{at + 1}",
            *(
                f"PC{a.steps[at].component} ({a.steps[at].aic_change:.0f})".replace("-", "−")
                if at < len(a.steps)
                else "–"
                for a in result.access
            ),
        ]
        for at in range(FORWARD_STEPS)
    )
    rows = [
        [f"PC{number}", *(decimal(access.correlations[number - 1], 3) for access in result.access)]
        for number in result.candidates
    ]
    known = {number: f" (already labelled {label})" for label, (number, _) in result.pc_labels.items()}
    names = ", ".join(f"PC{number}{known.get(number, '')}" for number in result.candidates) or "none"
    return Section(
        title,
        [
            paragraph(
                "Starting from the largest model of the known variables, each step adds the reliable "
                "component that lowers AIC most. Candidates are those that enter for two measures or more: "
                f"{names}. With a single measure, all of its steps count. ",
                from_paper(f"The paper's: {', '.join(f'PC{number}' for number in paper.CANDIDATES)}."),
            ),
            table("Forward steps, with the change in AIC", _header(result), steps),
            *(
                [table("Table 3. The candidates' correlations with response time", _header(result), rows)]
                if rows
                else []
            ),
            *(pole_card(result, result.poles_of(number)) for number in result.candidates),
        ],
    )


def _lacking(result: DimensionsResult, *variables: str) -> Markup:
    absent = [variable for variable in variables if variable in result.needs]
    scarce = [variable for variable in variables if variable not in result.needs]
    sentences = [f"For {', '.join(absent)}, this section needs {files_for(*absent)}."] if absent else []
    if scarce:
        sentences.append(f"Too few of the words have a value for {', '.join(scarce)}.")
    return needs(" ".join(sentences))


def _header(result: DimensionsResult) -> list[str]:
    return ["", *(access.measure for access in result.access)]


def _row(
    result: DimensionsResult,
    name: str,
    ours: Callable[[Access], str],
    papers: Mapping[str, object] | None = None,
) -> list[Cell]:
    theirs = {measure: str(figure) for measure, figure in (papers or {}).items()}
    return [name, *(Beside(ours(access), theirs.get(access.measure)) for access in result.access)]


def _fit_row(
    result: DimensionsResult, name: str, ours: Callable[[Access], float | None], papers: Mapping[str, float]
) -> list[Cell]:
    def shown(access: Access) -> str:
        return "–" if (fit := ours(access)) is None else decimal(fit, 3)

    return _row(result, name, shown, {measure: decimal(fit, 3) for measure, fit in papers.items()})


def _reliable_components(result: DimensionsResult) -> Iterator[Markup]:
    def strongest(access: Access) -> str:
        r, number = max((abs(r), number) for number, r in enumerate(access.correlations, 1))
        return f"PC{number} ({decimal(r)})"

    rows = [
        _row(result, "Words", lambda access: f"{access.n:,}"),
        _row(result, "Mean [SD], ms", lambda access: mean_sd(access.time, 0), paper.ACCESS_TIMES),
        _row(result, "Reliable components", lambda access: str(len(access.reliable)), paper.ACCESS_RELIABLE),
        _row(result, "Strongest (|r|)", strongest, paper.ACCESS_STRONGEST),
        _fit_row(result, "R², training half", lambda access: access.training, paper.ACCESS_COMPONENTS),
        _fit_row(result, "R², validation half", lambda access: access.validation, paper.ACCESS_VALIDATION),
        _fit_row(result, "R², strict validation", lambda a: a.strict_validation, {}),
    ]
    yield table("The components alone", _header(result), rows)
    yield note(
        "The weights are fitted on the training half, for components that were chosen on all the words. "
        "In the strict validation, they are chosen on the training half too."
    )
    shared: list[list[Cell]] = []
    for first, second in combinations(result.access, 2):
        theirs = paper.SHARED_RELIABLE.get((first.measure, second.measure))
        count = len(set(first.reliable) & set(second.reliable))
        shared.append(
            [f"{first.measure} and {second.measure}", Beside(str(count), str(theirs) if theirs else None)]
        )
    if shared:
        yield table("Components reliable for two measures", ["", "Count"], shared)


def _models(result: DimensionsResult) -> Markup:
    rows = [
        _fit_row(result, "Components", lambda a: a.components, paper.ACCESS_COMPONENTS),
        _fit_row(result, "Base", lambda a: a.base.without, paper.ACCESS_BASE),
        _fit_row(result, "Base + components", lambda a: a.base.with_components, paper.ACCESS_BASE_PLUS),
    ]
    if terms := max(access.full.terms if access.full else 0 for access in result.access):
        rows += [
            _fit_row(
                result,
                f"Full, {terms} terms",
                lambda a: a.full.without if a.full else None,
                paper.ACCESS_FULL,
            ),
            _fit_row(
                result,
                "Full + components",
                lambda a: a.full.with_components if a.full else None,
                paper.ACCESS_FULL_PLUS,
            ),
        ]
    return table("Table 2. R² of the models", _header(result), rows)


def _nested_tests(
    result: DimensionsResult,
    model: str,
    gain_of: Callable[[Access], Gain | None],
    papers_f: Mapping[str, float],
) -> Iterator[Markup]:
    def row(name: str, ours: Callable[[Gain], str], papers: Mapping[str, float] | None = None) -> list[Cell]:
        return _row(result, name, lambda access: ours(gain) if (gain := gain_of(access)) else "–", papers)

    if any(map(gain_of, result.access)):
        rows = [
            row("F", lambda gain: f"{gain.f:.2f}", papers_f),
            row("df", lambda gain: f"(1, {gain.df})"),
            row("p", lambda gain: p_value(gain.p)),
            row("Gain in R²", lambda gain: decimal(gain.with_components - gain.without, 4)),
            row("Cross-validated gain", lambda gain: decimal(gain.cross_validated, 4)),
        ]
        yield table(f"What the components add to the {model} model", _header(result), rows)
