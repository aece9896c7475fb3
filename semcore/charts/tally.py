"""One picture for a file: the share of each tag and, for a chat, its mood over time and by speaker."""

from collections.abc import Mapping, Sequence
from datetime import datetime

import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

from semcore.charts.canvas import BLUE, GREY, VERMILION, canvas, png
from semcore.charts.text import drawable
from semcore.tagging.findings import Findings
from semcore.tagging.tally import Mean, Tally
from semcore.text import counted, percent, signed, told_apart

_MOST_TAGS = 16
_MOST_SPEAKERS = 10
_LABEL_LENGTH = 26


def findings_chart(findings: Findings, model: str) -> bytes:
    tally = findings.tally
    shares = tally.shares(_MOST_TAGS, findings.unlabelled)
    period, moods = tally.over_time()
    everyone = tally.speakers()
    speakers = everyone[:_MOST_SPEAKERS]
    heights = [0.9 + 0.3 * len(shares)]
    heights += [2.6] if moods else []
    heights += [1.1 + 0.3 * len(speakers)] if speakers else []
    with canvas(height=sum(heights) + 0.3) as figure:
        # Each panel has a figure of its own, so that long names in one do not narrow the others.
        parts = figure.subfigures(len(heights), height_ratios=heights, squeeze=False)
        panels = (part.subplots() for part in parts.flat)
        title = f"{findings.method.capitalize()} in {counted(tally.valence.count, findings.unit)}"
        _draw_shares(next(panels), shares, tally, title)
        if moods:
            _draw_over_time(next(panels), period, moods)
        if speakers:
            _draw_speakers(next(panels), speakers, len(everyone))
        figure.supxlabel(f"Model: {model}", size=9, color=GREY)
        return png(figure)


def _draw_shares(axes: Axes, shares: Sequence[tuple[str, int]], tally: Tally, title: str) -> None:
    counts = np.array([count for _, count in shares])
    colours = [BLUE] * (len(shares) - 1) + [GREY if tally.tags[None] else BLUE]
    bars = axes.barh(range(len(shares)), counts, color=colours)
    axes.bar_label(bars, [percent(count, tally.valence.count) for count in counts], padding=3)
    axes.set_yticks(range(len(shares)), [drawable(tag, _LABEL_LENGTH) for tag, _ in shares])
    axes.set(xticks=[], xlim=(0, counts.max() * 1.18), ylim=(len(shares) - 0.4, -0.6), title=title)
    axes.spines["bottom"].set_visible(False)


def _draw_over_time(axes: Axes, period: str, moods: Mapping[datetime, Mean]) -> None:
    times = np.array(list(moods), dtype="datetime64[s]")
    values = np.array([mean.value for mean in moods.values()])
    counts = np.array([mean.count for mean in moods.values()])
    largest = min(70, 1_200 / len(times))
    axes.axhline(0, color=GREY, linewidth=1)
    axes.plot(times, values, color=GREY, linewidth=1, zorder=1)
    axes.scatter(times, values, s=8 + largest * counts / counts.max(), c=_colours(values), zorder=2)
    if len(times) == 1:
        axes.set_xlim(times[0] - np.timedelta64(3, "h"), times[0] + np.timedelta64(3, "h"))
    locator = AutoDateLocator(minticks=3, maxticks=7)
    axes.xaxis.set(major_locator=locator, major_formatter=ConciseDateFormatter(locator))
    limit = max(0.2, 1.2 * np.abs(values).max())
    axes.set(
        ylim=(-limit, limit), ylabel="mean valence", title=f"Mood by {period} (larger dot, more messages)"
    )


def _draw_speakers(axes: Axes, speakers: Sequence[tuple[str, Mean]], total: int) -> None:
    values = np.array([mean.value for _, mean in speakers])
    bars = axes.barh(range(len(speakers)), values, color=_colours(values))
    axes.bar_label(bars, [signed(value, 2) for value in values], padding=3)
    names = told_apart(drawable(name, _LABEL_LENGTH) for name, _ in speakers)
    labels = [f"{name} ({mean.count:,})" for name, (_, mean) in zip(names, speakers, strict=True)]
    axes.set_yticks(range(len(speakers)), labels)
    axes.axvline(0, color=GREY, linewidth=1)
    limit = max(0.2, 1.6 * np.abs(values).max())
    axes.set(xlim=(-limit, limit), ylim=(len(speakers) - 0.4, -0.6), xlabel="mean valence")
    axes.set_title("Mood by speaker (messages)")
    if total > len(speakers):
        axes.set_xlabel(f"mean valence; {len(speakers)} of {total:,} speakers")


def _colours(valences: Sequence[float] | np.ndarray) -> list[str]:
    return [BLUE if valence >= 0 else VERMILION for valence in valences]
