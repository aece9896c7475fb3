"""A group's messages through the day or the week, stacked by family of emotion."""

from collections.abc import Mapping
from datetime import UTC, datetime

import numpy as np
from matplotlib.ticker import MaxNLocator

from semcore.charts.canvas import BLUE, GREEN, GREY, ORANGE, PURPLE, SKY, VERMILION, canvas, png
from semcore.text.default_tags import emotions

_OTHER, _UNCLEAR = "other", "no clear emotion"
_COLOURS = {
    "joy": ORANGE, "love": PURPLE, "surprise": SKY, "sadness": BLUE, "fear": GREEN, "anger": VERMILION,
    _OTHER: GREY, _UNCLEAR: "#DDDDDD",
}  # fmt: skip


def mood_chart(counts: Mapping[tuple[int, str], int], hours: range, period: str) -> bytes:
    hours_a_bar, hours_a_tick, tick_format = (1, 6, "%H:%M") if period == "day" else (6, 24, "%a")
    first = hours.start - hours.start % hours_a_bar
    starts = np.arange(first, hours.stop, hours_a_bar)
    layers = {name: np.zeros(len(starts), np.int64) for name in _COLOURS}
    for (hour, tag), messages in counts.items():
        family = emotions()[tag].family if tag in emotions() else _UNCLEAR
        bar = min((hour - first) // hours_a_bar, len(starts) - 1)
        layers.get(family, layers[_OTHER])[bar] += messages
    with canvas(height=4.6) as figure:
        axes, below = figure.subplots(), np.zeros(len(starts), np.int64)
        for name, bars in layers.items():
            if bars.any():
                axes.bar(
                    starts, bars, 0.9 * hours_a_bar, below, align="edge", color=_COLOURS[name], label=name
                )
                below = below + bars
        ticks = [hour for hour in range(first, hours.stop + 1) if hour % hours_a_tick == 0]
        axes.set_xticks(
            ticks, [f"{datetime.fromtimestamp(hour * 3600, UTC):{tick_format}}" for hour in ticks]
        )
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.set(title=f"The mood of the last {period}", xlabel="time (UTC)", ylabel="messages")
        axes.set(xlim=(first, starts[-1] + hours_a_bar), ylim=(0, 1.05 * below.max()))
        figure.legend(loc="outside lower center", ncols=3)
        return png(figure)
