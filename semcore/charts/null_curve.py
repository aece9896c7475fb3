"""The null distribution, with the targets marked on rows beneath it."""

import numpy as np

from semcore.charts.canvas import BLUE, GREY, SKY, VERMILION, canvas, png
from semcore.charts.text import drawable, head_and_foot, label_poles, poles
from semcore.text import p_statement
from semcore.words.significance import ALPHA, NullResult

MAX_MARKED = 12
_BINS = 60


def null_chart(result: NullResult) -> bytes:
    distribution = result.distribution
    marked = sorted(sorted(result.p, key=result.p.__getitem__)[:MAX_MARKED], key=result.scores.__getitem__)
    edges = distribution.mean + distribution.sd * np.linspace(-4.5, 4.5, _BINS + 1)
    centres = (edges[:-1] + edges[1:]) / 2
    shares = np.diff(distribution.count_below(edges)) / distribution.size
    in_tail = distribution.p(centres, result.tail) < ALPHA

    rows_height = 0.2 + 0.3 * len(marked)
    with canvas(height=3.9 + rows_height) as figure:
        curve, rows = figure.subplots(2, sharex=True, height_ratios=(2.3, rows_height))
        width = edges[1] - edges[0]
        curve.bar(centres[~in_tail], shares[~in_tail], width, color=SKY)
        curve.bar(centres[in_tail], shares[in_tail], width, color=VERMILION, label="p < .05")
        curve.legend(loc="upper left", fontsize=10.5, borderaxespad=0, handlelength=1)
        curve.set_yticks([])
        for row, target in enumerate(marked):
            score, significant = result.scores[target], result.p[target] < ALPHA
            colour = VERMILION if significant else BLUE
            curve.axvline(score, color=colour, linewidth=1, ymax=0.85)
            rows.plot([score, score], [row, len(marked)], color=colour, linewidth=1)
            rows.plot(score, row, "D" if significant else "o", color=colour, markersize=8)
        labels = [f"{drawable(str(target), 14)}, {p_statement(result.p[target])}" for target in marked]
        rows.set_yticks(range(len(marked)), labels, fontsize=11)
        rows.set_ylim(-0.6, len(marked) - 0.4)
        rows.grid(axis="y", color=GREY, linewidth=0.5, linestyle=":")
        rows.locator_params(axis="x", nbins=5)
        label_poles(rows, *poles(result))
        for axes in (curve, rows):
            axes.spines["left"].set_visible(False)
            axes.tick_params(axis="y", length=0)

        pool = f"{result.pool_size:,} {result.word_class}"
        title = f"Differences between two of {pool}" if result.contrast else f"Scores of {pool}"
        shown = f"The {MAX_MARKED} lowest p of {len(result.p):,}. " if len(result.p) > MAX_MARKED else ""
        head_and_foot(figure, title, f"{shown}Unadjusted p; tail: {result.tail}. Model: {result.model}.")
        return png(figure)
