"""The report's pictures."""

import numpy as np

from semcore.charts.canvas import BLUE, GREY, VERMILION, canvas, png
from semcore.dimensions.paper import TABLE_1_COMPONENTS
from semcore.dimensions.results import Association, DimensionsResult
from semcore.text.figures import decimal

_MAX_COLUMNS = 11
_MAX_FURTHER_ROWS = 12


def heat_map(result: DimensionsResult) -> bytes:
    """The first components, and any later one that has a label, against each variable."""
    matches = result.components + result.further[:_MAX_FURTHER_ROWS]
    first = range(1, min(TABLE_1_COMPONENTS, len(result.variance)) + 1)
    shown = sorted({*first, *(match.dimension for match in matches if match.labelled)})[:_MAX_COLUMNS]
    r = np.array([[match.correlations[number - 1] for number in shown] for match in matches])
    limit = max(0.5, float(np.abs(r).max()))
    with canvas(height=1.3 + 0.36 * len(matches), width=6.4) as figure:
        axes = figure.subplots()
        axes.imshow(r, cmap="RdBu_r", vmin=-limit, vmax=limit, aspect="auto")
        axes.set_xticks(range(len(shown)), [str(number) for number in shown])
        axes.set_yticks(range(len(matches)), [match.variable[:22] for match in matches])
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        axes.spines[:].set_visible(False)
        for (row, column), value in np.ndenumerate(r):
            labelled = matches[row].labelled and matches[row].dimension == shown[column]
            colour = "white" if abs(value) > 0.6 * limit else "black"
            weight = "bold" if labelled else "normal"
            axes.text(
                column, row, decimal(value), ha="center", va="center", size=10, color=colour, weight=weight
            )
            if labelled:
                axes.bar(column, 0.94, 0.96, row - 0.47, fill=False, linewidth=2, clip_on=False)
        if result.further:
            axes.axhline(len(result.components) - 0.5, color="white", linewidth=5, zorder=0.5)
        axes.set(xlim=(-0.5, len(shown) - 0.5), ylim=(len(matches) - 0.5, -0.5))
        axes.set_title("principal component", size=11, weight="normal")
        figure.suptitle(f"What the components of {result.model[:28]} follow", size=13, weight="bold")
        some = "" if all(match.n == result.n_words for match in matches) else "up to "
        figure.supxlabel(f"Pearson r over {some}{result.n_words:,} words. A box marks a label.", size=10)
        return png(figure)


def variance_curve(result: DimensionsResult) -> bytes:
    curves = (
        (result.variance, f"this model: {result.pcs_for_95}", BLUE, "-"),
        (result.chance_variance, f"chance: {result.chance_pcs_for_95}", VERMILION, "--"),
    )
    with canvas(height=3.6) as figure:
        axes = figure.subplots()
        for shares, label, colour, style in curves:
            axes.plot(100 * np.cumsum([0, *shares]), style, color=colour, label=label)
        axes.axhline(95, color=GREY, linewidth=1)
        axes.set(xlabel="components", ylabel="variance, %", xlim=(0, None), ylim=(0, 101))
        axes.legend(title="needed for 95%", loc="lower right")
        return png(figure)


def association_by_component(association: Association) -> bytes:
    explained = 100 * np.square(association.by_component)
    numbers = np.arange(1, len(explained) + 1)
    with canvas(height=3.6) as figure:
        axes = figure.subplots()
        axes.scatter(numbers, explained, s=12, color=BLUE)
        line = np.polyval(np.polyfit(numbers, explained, 1), numbers)
        axes.plot(numbers, line, color=VERMILION, label=f"trend, r = {decimal(association.trend)}")
        axes.set(xlabel="principal component", ylabel="variance accounted for, %", ylim=(0, None))
        axes.legend(loc="upper right")
        return png(figure)
