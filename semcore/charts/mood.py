"""Messages over time, stacked by family of emotion."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from datetime import datetime

import numpy as np
from matplotlib.ticker import MaxNLocator

from semcore.charts.canvas import BLUE, GREEN, GREY, ORANGE, PURPLE, SKY, VERMILION, YELLOW, canvas, png
from semcore.text import emotions

_UNCLEAR = "no clear emotion"
_COLOURS = {
    "joy": ORANGE, "love": PURPLE, "surprise": SKY, "sadness": BLUE, "fear": GREEN, "anger": VERMILION,
    "disgust": YELLOW, "shame": GREY, "guilt": "#333333", _UNCLEAR: "#DDDDDD",
}  # fmt: skip
_MOST_LABELS, _LETTERS_ON_THE_AXIS = 12, 38


def mood_chart(
    counts: Mapping[tuple[datetime, str], int],
    edges: Sequence[datetime],
    label_format: str,
    title: str,
    note: str = "",
) -> bytes:
    """A bar from each of the `edges` to the next."""
    bars = len(edges) - 1
    layers = {name: np.zeros(bars, np.int64) for name in _COLOURS}
    for (time, tag), messages in counts.items():
        family = emotions()[tag].family if tag in emotions() else _UNCLEAR
        layers[family][np.clip(bisect_right(edges, time) - 1, 0, bars - 1)] += messages
    labels = [f"{edge:{label_format}}" for edge in edges[:-1]]
    named = [at for at, label in enumerate(labels) if at == 0 or label != labels[at - 1]]
    named = named[:: -(-len(named) // min(_MOST_LABELS, _LETTERS_ON_THE_AXIS // len(labels[0])))]
    with canvas(height=4.6) as figure:
        axes, below = figure.subplots(), np.zeros(bars, np.int64)
        for name, heights in layers.items():
            if heights.any():
                axes.bar(range(bars), heights, 0.85, below, color=_COLOURS[name], label=name)
                below = below + heights
        axes.set_xticks(named, [labels[at] for at in named], fontsize=10.5)
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.set(
            title=title, xlabel=note, ylabel="messages", xlim=(-0.7, bars - 0.3), ylim=(0, 1.05 * below.max())
        )
        figure.legend(loc="outside lower center", ncols=3)
        return png(figure)
