"""The report's section on face validity: a card for each component, with the words at its poles."""

from collections.abc import Iterator, Sequence

from semcore.dimensions import paper
from semcore.dimensions.poles import POLE_SIZES
from semcore.dimensions.report.page import (
    Markup,
    Section,
    element,
    from_paper,
    note,
    paragraph,
    table,
)
from semcore.dimensions.results import DimensionsResult, Group, Poles
from semcore.dimensions.wording import p_value
from semcore.offensive import is_offensive


def face_validity(result: DimensionsResult) -> Section:
    shown = [poles for poles in result.poles if poles.label or poles.component <= paper.TABLE_1_COMPONENTS]
    unlabelled = (f"{name} {_commas(high)} ↔ {_commas(low)}." for name, high, low in paper.UNLABELLED_POLES)
    return Section(
        "Face validity",
        [
            paragraph(
                f"The {POLE_SIZES[1]} words at each pole, the first {POLE_SIZES[0]} in bold, with the mean "
                "[SD] of their ratings and Welch's t. A component with no label is tested on its strongest "
                "variable. Offensive words are masked; pole-words.csv has them."
            ),
            *(pole_card(result, poles) for poles in shown),
            paragraph(
                from_paper(f"The paper's guesses at two components with no label: {' '.join(unlabelled)}")
            ),
        ],
    )


def pole_card(result: DimensionsResult, poles: Poles) -> Markup:
    share = f"{result.variance[poles.component - 1]:.1%} of the variance"
    rows = [
        (
            element("span", test.variable, element("small", f"{test.size} words")),
            mean_sd(test.high),
            mean_sd(test.low),
            "–" if test.p is None else statistic_line(f"t({test.df:.1f}) = {test.t:.2f},", test.p),
        )
        for test in poles.tests
    ]
    further = (m.variable for m in result.further if m.labelled and m.dimension == poles.component)
    label = poles.label or next((f"{variable}, from a further table" for variable in further), "no label")
    return element(
        "article",
        element("h3", f"PC{poles.component}: {label}", element("small", share)),
        paragraph("High: ", *_pole_words(poles.high)),
        paragraph("Low: ", *_pole_words(poles.low)),
        table("Ratings at the poles", ["Rating", "High", "Low", "Welch's test"], rows),
        *_papers_poles(result, poles),
    )


def mean_sd(values: Group, digits: int = 2) -> str:
    return f"{values.mean:.{digits}f} [{values.sd:.{digits}f}]".replace("-", "−")


def masked(ranked: Sequence[str]) -> str:
    """The page gets shown around, so an offensive word keeps only its place and its first letter."""
    return ", ".join(f"{word[0]}•••" if is_offensive(word) else word for word in ranked)


def statistic_line(statistic: str, p: float) -> Markup:
    """It may break between the statistic and p, and nowhere else."""
    shown = p_value(p)
    halves = (statistic.replace("-", "−"), f"p {shown}" if "<" in shown else f"p = {shown}")
    return element("small", " ".join(half.replace(" ", "\u00a0") for half in halves))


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
            yield note(from_paper(f"{where}: {high} ↔ {low}; {ratings}."))


def _pole_words(ranked: Sequence[str]) -> list[str]:
    few = POLE_SIZES[0]
    return [element("strong", masked(ranked[:few])), ", ", masked(ranked[few:])]


def _commas(spaced: str) -> str:
    return masked(spaced.split())
