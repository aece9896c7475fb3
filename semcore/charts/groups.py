"""Groups side by side: their mean valence, and their shares of the commonest tags."""

import numpy as np

from semcore.charts.canvas import BLUE, GREY, canvas, png
from semcore.charts.text import drawable
from semcore.tagging.groups import Comparison
from semcore.text import told_apart

_MOST_GROUPS, _MOST_LABELS = 10, 10


def groups_chart(comparison: Comparison) -> bytes:
    largest = sorted(comparison.groups, key=lambda group: -group.n)[:_MOST_GROUPS]
    groups, labels = [each for each in comparison.groups if each in largest], comparison.labels[:_MOST_LABELS]
    names = told_apart(drawable(group.name, 16) for group in groups)
    heights = [1.3 + 0.32 * len(groups), *[1.6 + 0.34 * len(labels)] * bool(labels)]
    with canvas(height=sum(heights)) as figure:
        parts = figure.subfigures(len(heights), height_ratios=heights, squeeze=False).flat
        axes = parts[0].subplots()
        means, reach = np.array([(group.valence, group.interval[1] - group.valence) for group in groups]).T
        axes.errorbar(means, range(len(groups)), xerr=reach, fmt="o", color=BLUE, capsize=4)
        axes.axvline(0, color=GREY, linewidth=1)
        axes.set_yticks(
            range(len(groups)), [f"{name} ({each.n:,})" for name, each in zip(names, groups, strict=True)]
        )
        axes.set(ylim=(len(groups) - 0.4, -0.6), xlabel="mean valence, with its 95% interval")
        parts[0].suptitle(f"Valence by {drawable(comparison.by, 30)}", fontweight="bold")
        if labels:
            axes = parts[1].subplots()
            shares = np.array(
                [[group.counts.get(label, 0) / group.n for group in groups] for label in labels]
            )
            axes.imshow(shares, cmap="Blues", vmin=0, aspect="auto")
            for (row, column), share in np.ndenumerate(shares):
                colour = "white" if share > 0.6 * shares.max() else "black"
                axes.text(column, row, f"{100 * share:.0f}", ha="center", va="center", size=10, color=colour)
            slant = {"rotation": 35, "ha": "right"} if sum(map(len, names)) > 30 else {}
            axes.set_xticks(range(len(groups)), names, fontsize=10.5, **slant)
            axes.set_yticks(range(len(labels)), [drawable(label, 24) for label in labels], fontsize=10.5)
            axes.tick_params(length=0)
            axes.spines[:].set_visible(False)
            parts[1].suptitle("Share of each group, %", fontweight="bold")
        return png(figure)
