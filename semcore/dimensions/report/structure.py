"""The report's sections on what the dimensions are: words, raw dimensions, components and poles."""

from collections.abc import Iterator, Mapping, Sequence

from semcore.dimensions import paper
from semcore.dimensions.poles import POLE_SIZES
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
from semcore.dimensions.results import Contest, DimensionsResult, Group, Match, Poles
from semcore.dimensions.sources import ACQUISITION, SPECIFICITY, VARIABLES, files_for
from semcore.dimensions.wording import decimal, p_value, verdict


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
            ends = f"{', '.join(poles.high[:3])} ↔ {', '.join(poles.low[:3])}"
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
        rows = [
            [file.credit or "A further table", f"{file.name}: {file.note or ', '.join(file.variables)}"]
            for file in result.files
        ]
        merged = {credit: "; ".join(use for other, use in rows if other == credit) for credit, _ in rows}
        parts.append(table("Norms read", ["Source", "File and variables"], merged.items(), prose=1))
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


def face_validity(result: DimensionsResult) -> Section:
    shown = [poles for poles in result.poles if poles.label or poles.component <= paper.TABLE_1_COMPONENTS]
    unlabelled = (f"{name} {_commas(high)} ↔ {_commas(low)}." for name, high, low in paper.UNLABELLED_POLES)
    return Section(
        "Face validity",
        [
            paragraph(
                f"The {POLE_SIZES[1]} words at each pole, the first {POLE_SIZES[0]} in bold, with the mean "
                "[SD] of their ratings and Welch's t. A component with no label is tested on its strongest "
                "variable. The lists are the model's own, and may hold offensive words."
            ),
            *(pole_card(result, poles) for poles in shown),
            paragraph(
                from_paper(f"The paper's guesses at two components with no label: {' '.join(unlabelled)}")
            ),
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
            finding = (
                f" Here the {variable} rating is strongest on {_place(match.dimension, match.r)}, {outcome}."
            )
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


def pole_card(result: DimensionsResult, poles: Poles) -> Markup:
    share = f"{result.variance[poles.component - 1]:.1%} of the variance"
    rows = [
        [
            f"{test.variable}, {test.size}",
            mean_sd(test.high),
            mean_sd(test.low),
            "–" if test.t is None else f"{test.t:.1f} ({test.df:.0f})".replace("-", "−"),
            "–" if test.p is None else p_value(test.p),
        ]
        for test in poles.tests
    ]
    return element(
        "article",
        element("h3", f"PC{poles.component}: {poles.label or 'no label'} ({share})"),
        paragraph("High: ", *_pole_words(poles.high)),
        paragraph("Low: ", *_pole_words(poles.low)),
        table("Ratings at the poles", ["Rating, words", "High", "Low", "t (df)", "p"], rows),
        *_papers_poles(result, poles),
    )


def mean_sd(values: Group, digits: int = 2) -> str:
    return f"{values.mean:.{digits}f} [{values.sd:.{digits}f}]".replace("-", "−")


def _papers_poles(result: DimensionsResult, poles: Poles) -> Iterator[Markup]:
    for match in result.components:
        name = match.variable
        if name in paper.POLE_WORDS and match.dimension == poles.component and poles.label in (name, None):
            high, low = map(_commas, paper.POLE_WORDS[name])
            ratings = "; ".join(
                f"{rating} {figures}"
                for (label, rating), figures in paper.POLE_RATINGS.items()
                if label == name
            )
            where = f"The paper's {name} component, PC{paper.PC_LABELS[name][0]}"
            yield paragraph(from_paper(f"{where}: {high} ↔ {low}; {ratings}."))


def _pole_words(ranked: Sequence[str]) -> list[str]:
    few = POLE_SIZES[0]
    return [element("strong", ", ".join(ranked[:few])), ", ", ", ".join(ranked[few:])]


def _commas(spaced: str) -> str:
    return spaced.replace(" ", ", ")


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
    def contest(found: Contest | None, rival_prefix: str) -> str:
        if found is None:
            return "no rival"
        p = p_value(found.p)
        test = f"z\u00a0=\u00a0{found.z:.2f}, p\u00a0{p if '<' in p else f'= {p}'}".replace("-", "−")
        return f"{'✓' if found.won else '✗'} {rival_prefix}{found.rival} ({decimal(abs(found.r))}); {test}"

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
    header = ["Variable", "Best (|r|)", "1. Against the next dimension", "2. Against the nearest variable"]
    return table("The two criteria", header, rows, prose=2)
