"""The sections on what the dimensions are: words, raw dimensions, components, further ratings."""

from collections.abc import Iterator, Mapping, Sequence

from semcore.dimensions import paper
from semcore.dimensions.report import charts
from semcore.dimensions.report.page import (
    Beside,
    Cell,
    Markup,
    Section,
    element,
    from_paper,
    needs,
    note,
    paragraph,
    picture,
    table,
)
from semcore.dimensions.report.pole_cards import masked, pole_card, statistic_line
from semcore.dimensions.results import Contest, DimensionsResult, Match, NormsFile
from semcore.dimensions.sources import ACQUISITION, SPECIFICITY, VARIABLES, files_for
from semcore.dimensions.wording import decimal, verdict, with_direction


def summary(result: DimensionsResult, heat_map: bytes) -> list[Markup]:
    matches = {match.variable: match for match in result.components}
    rows: list[list[Cell]] = []
    for variable in dict.fromkeys([*result.pc_labels, *paper.PC_LABELS]):
        match, theirs = matches.get(variable), paper.PC_LABELS.get(variable)
        papers = _place(*theirs) if theirs else "no label"
        if match is None:
            rows.append([variable, Beside("–", papers), "not rated: its file is missing"])
        elif match.labelled:
            poles = result.poles_of(match.dimension)
            ends = f"{masked(poles.high[:3])} ↔ {masked(poles.low[:3])}"
            rows.append([variable, Beside(_place(match.dimension, match.r), papers, strong=True), ends])
        else:
            why = f"Short of the criteria: best on {_place(match.dimension, match.r)}, but {verdict(match)}."
            rows.append([variable, Beside("no label", papers), why])
    return [
        paragraph(
            "The analysis of Hollis & Westbury (2016), “The principals of meaning”, run on this model. ",
            from_paper("Figures in this style are the paper's"),
            ", for the Google News word2vec vectors.",
        ),
        table("Labelled components", ["Variable", "Component, |r|", "Its two ends"], rows, prose=1),
        picture(heat_map, "Heat map of the correlations in Table 1"),
    ]


def words(result: DimensionsResult) -> Section:
    counts: list[list[Cell]] = [
        ["Words that the norms share", f"{result.n_normed:,}"],
        ["Of those, words with a vector", Beside(f"{result.n_words:,}", f"{paper.WORDS:,}")],
        ["Dimensions", Beside(str(result.n_dimensions), str(paper.DIMENSIONS))],
    ]
    parts = [table("The word set", ["", "Count"], counts)]
    if result.files:
        parts.append(element("ul", *_files_read(result.files)))
    if result.stand_ins:
        origins = "; ".join(f"{variable}, {origin}" for variable, origin in result.stand_ins.items())
        parts.append(paragraph(f"Installed packages stand in for these variables: {origins}."))
    if all(variable in result.needs for variable in VARIABLES):
        parts.append(
            paragraph("The words are VADER's, chosen for their feeling, which makes valence stand out.")
        )
    if missing := [variable for variable in VARIABLES if variable in result.needs]:
        parts.append(needs(f"For the paper's own {', '.join(missing)}, add: {files_for(*missing)}."))
    parts.append(note("The norms are matched letter for letter, so that aids and AIDS are two words."))
    return Section("Words and norms", parts)


def raw_dimensions(result: DimensionsResult) -> Section:
    tests = len(result.raw) * result.n_dimensions
    found = [f"dimension {number}, {name} ({decimal(r)})" for name, (number, r) in result.raw_labels.items()]
    return Section(
        "Raw dimensions",
        [
            paragraph(
                f"Each variable is correlated with each dimension, at α = .05/{tests:,}. In the chance "
                "model, the values are shuffled within each word's vector."
            ),
            _reliable_counts(result.raw, result.raw_by_chance, paper.RAW_RELIABLE, paper.RAW_BY_CHANCE),
            paragraph(
                "A variable labels a dimension if it follows that dimension more closely than any other "
                "(criterion 1), and more closely than any other variable does (criterion 2). Both are tested "
                "at .05 by Fisher's r-to-z for independent samples, and the correlation must be reliable."
            ),
            paragraph(element("strong", f"Labelled: {'; '.join(found) or 'none'}.")),
            _criteria(result.raw, "", paper.RAW_LABELS),
        ],
    )


def components(result: DimensionsResult) -> Section:
    fewest, most = min(result.chance_counts), max(result.chance_counts)
    spread = "all the same" if fewest == most else f"from {fewest} to {most}"
    counts: list[list[Cell]] = [
        ["This model", Beside(str(result.pcs_for_95), str(paper.PCS_FOR_95))],
        [
            f"Median of {len(result.chance_counts)} chance models ({spread})",
            Beside(str(result.chance_pcs_for_95), str(paper.CHANCE_PCS_FOR_95)),
        ],
    ]
    specificity = (
        note("Specificity is age of acquisition times length. It is tried after the other variables.")
        if any(match.variable == SPECIFICITY for match in result.components)
        else needs(f"Specificity, which is age of acquisition times length, needs {files_for(ACQUISITION)}.")
    )
    return Section(
        "Principal components",
        [
            paragraph(
                "Each dimension is centred and scaled to unit variance. A component's sign is arbitrary, so "
                "each is turned to rise with the variable that it follows most."
            ),
            table("Components needed for 95% of the variance", ["", "Components"], counts),
            picture(charts.variance_curve(result), "Cumulative variance, beside the chance models"),
            _reliable_counts(
                result.components, result.components_by_chance, paper.PC_RELIABLE, paper.PC_BY_CHANCE
            ),
            _first_components("Table 1. Correlations with the first components", result.components),
            note("Bold marks a label. The paper's figures are strengths, with no sign."),
            _criteria(result.components, "PC", paper.PC_LABELS),
            specificity,
        ],
    )


def further_variables(result: DimensionsResult) -> Section:
    title = "Beyond the paper: further ratings"
    matches = {match.variable: match for match in result.further}
    parts = [
        paragraph(
            "Any other table of words and ratings joins in here, on those of the words that it rates. "
            "It changes neither the word set nor the labels above, and must beat every other variable."
        )
    ]
    for variable, (guess, component) in paper.GUESSES.items():
        opening = from_paper(f"The paper guessed at {guess} for its PC{component}.")
        if match := matches.get(variable):
            outcome = "and meets both criteria" if match.labelled else f"but {verdict(match)}"
            best = _place(match.dimension, match.r)
            finding = f" Here, {with_direction(variable)} is strongest on {best}, {outcome}."
            parts.append(paragraph(opening, finding))
        else:
            parts.append(needs(f"Testing the paper's guess about {guess} needs {files_for(variable)}."))
    unused = [
        variable
        for file in result.files
        for variable in file.variables
        if not file.credit and variable not in matches
    ]
    if unused:
        parts.append(
            needs(f"Left out, as they rate too few of the words, or all alike: {', '.join(unused)}.")
        )
    if result.further:
        parts += [_first_components("Correlations with the first components", result.further)]
        parts += [_criteria(result.further, "PC", {})]
        later = {match.dimension for match in result.further if match.dimension > paper.TABLE_1_COMPONENTS}
        parts += [pole_card(result, result.poles_of(number)) for number in sorted(later)]
    return Section(title, parts)


def _files_read(files: Sequence[NormsFile]) -> Iterator[Markup]:
    groups: dict[tuple[str, str], list[str]] = {}
    for file in files:
        groups.setdefault((file.credit, file.note or ", ".join(file.variables)), []).append(file.name)
    for (credit, use), names in groups.items():
        yield element("li", f"{credit or 'Another file'}: {use}", element("small", ", ".join(names)))


def _place(dimension: int, r: float, prefix: str = "PC") -> str:
    return f"{prefix}{dimension} ({decimal(abs(r))})"


def _reliable_counts(
    matches: Sequence[Match],
    by_chance: Sequence[Match],
    papers: Mapping[str, int],
    papers_chance: Mapping[str, int],
) -> Markup:
    rows = (
        (
            match.variable,
            Beside(str(match.n_reliable), str(papers[match.variable])),
            f"{match.n_reliable / len(match.correlations):.0%}",
            Beside(str(chance.n_reliable), str(papers_chance[match.variable])),
        )
        for match, chance in zip(matches, by_chance, strict=False)
    )
    return table("How many correlate reliably", ["Variable", "Count", "Share", "By chance"], rows)


def _first_components(caption: str, matches: Sequence[Match]) -> Markup:
    numbers = range(1, min(paper.TABLE_1_COMPONENTS, len(matches[0].correlations)) + 1)

    def cell(match: Match, number: int) -> Cell:
        theirs = paper.TABLE_1.get((match.variable, number))
        return Beside(
            decimal(match.correlations[number - 1]),
            None if theirs is None else decimal(theirs),
            strong=match.labelled and match.dimension == number,
        )

    rows = ((match.variable, *(cell(match, number) for number in numbers)) for match in matches)
    return table(caption, ["Variable", *(f"PC{number}" for number in numbers)], rows)


def _criteria(matches: Sequence[Match], prefix: str, papers: Mapping[str, tuple[int, float]]) -> Markup:
    def contest(found: Contest | None, rival_prefix: str) -> Cell:
        if found is None:
            return "no rival"
        outcome = f"{'✓' if found.won else '✗'}\u00a0{rival_prefix}{found.rival} ({decimal(abs(found.r))})"
        return element("span", outcome, statistic_line(f"z = {found.z:.2f},", found.p))

    rows = (
        (
            match.variable,
            Beside(
                _place(match.dimension, match.r, prefix),
                _place(*papers[match.variable], prefix) if match.variable in papers else None,
                strong=match.labelled,
            ),
            contest(match.over_dimensions, prefix),
            contest(match.over_variables, ""),
        )
        for match in matches
    )
    header = ["Variable", "Best (|r|)", "1. Next dimension", "2. Nearest variable"]
    return table("The two criteria", header, rows, prose=2)
