"""Valence through a text."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from semcore.charts.canvas import BLUE, VERMILION, canvas, png
from semcore.charts.text import drawable, head_and_foot
from semcore.tagging.results import TagResult

MAX_NAMED_BARS = 20
_POINTS_PER_WINDOW = 12


def valence_chart(result: TagResult) -> bytes:
    """A bar for each passage, from the top down as the text is read. Few bars are named, many get a trend."""
    valences = [valence for each in result.paragraphs for valence in each.passage_valences]
    is_named = len(valences) <= MAX_NAMED_BARS
    with canvas(height=2.0 + 0.4 * len(valences) if is_named else 7) as figure:
        axes = figure.subplots()
        note = _named_bars(axes, result, valences) if is_named else _trend(axes, valences)
        axes.axvline(0, color="black", linewidth=0.8)
        axes.set(xlim=(-1, 1), xticks=(-1, -0.5, 0, 0.5, 1), ylim=(len(valences) + 0.6, 0.4))
        axes.set_xlabel("← unpleasant      pleasant →", fontsize=10.5)
        whole = f"Whole text: {result.valence:+.2f}. Model: {result.model}."
        head_and_foot(figure, "Valence through the text", f"{note}{whole}")
        return png(figure)


def _named_bars(axes: Axes, result: TagResult, valences: Sequence[float]) -> str:
    places = range(1, len(valences) + 1)
    axes.barh(places, valences, color=[BLUE if value >= 0 else VERMILION for value in valences], height=0.7)
    starts = [start for each in result.paragraphs for start in each.passage_starts]
    axes.set_yticks(places, [drawable(start, 26) for start in starts], fontsize=10.5)
    for place, value in zip(places, valences, strict=True):
        # On the empty side of the axis, a number never runs off the picture.
        side, offset = ("right", -0.03) if value >= 0 else ("left", 0.03)
        axes.text(offset, place, f"{round(value, 2) + 0.0:+.2f}", ha=side, va="center", fontsize=10)
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0)
    return ""


def _trend(axes: Axes, valences: Sequence[float]) -> str:
    values, places = np.array(valences), np.arange(1, len(valences) + 1)
    edges = np.arange(len(values) + 1) + 0.5
    for part, colour in ((values.clip(min=0), BLUE), (values.clip(max=0), VERMILION)):
        axes.stairs(part, edges, orientation="horizontal", fill=True, color=colour, alpha=0.7)
    window = np.hanning(2 * (len(values) // _POINTS_PER_WINDOW) + 5)
    smooth = np.convolve(values, window, "same") / np.convolve(np.ones(len(values)), window, "same")
    axes.plot(smooth, places, color="black", linewidth=2)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_ylabel("passage, from first to last", fontsize=10.5)
    return "The line is a moving average. "
