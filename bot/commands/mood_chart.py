"""A group's messages through the day or the week, stacked by family of emotion."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import UTC, datetime

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from bot.store.records import HOUR
from semcore.figures import GREY, PALETTE, canvas, png
from semcore.text.emotions import emotions

_FAMILIES_SHOWN = 5
_UNCLEAR = "no clear emotion"


def mood_chart(counts: Mapping[tuple[int, str], int], hours: range, period: str) -> bytes:
    hours_a_bar, hours_a_tick, tick_format = (1, 6, "%H:%M") if period == "day" else (6, 24, "%a")
    first = hours.start - hours.start % hours_a_bar
    starts = np.arange(first, hours.stop, hours_a_bar)
    families: dict[str, NDArray[np.int64]] = defaultdict(lambda: np.zeros(len(starts), np.int64))
    for (hour, tag), messages in counts.items():
        family = emotions()[tag].family if tag in emotions() else _UNCLEAR
        families[family][min((hour - first) // hours_a_bar, len(starts) - 1)] += messages
    unclear = families.pop(_UNCLEAR, None)
    ranked = sorted(families.items(), key=lambda family: -family[1].sum())
    layers = [(*family, colour) for family, colour in zip(ranked[:_FAMILIES_SHOWN], PALETTE, strict=False)]
    if others := [bars for _, bars in ranked[_FAMILIES_SHOWN:]]:
        layers.append(("other", np.sum(others, axis=0), GREY))
    if unclear is not None:
        layers.append((_UNCLEAR, unclear, "#DDDDDD"))
    with canvas(height=4.6) as figure:
        axes, below = figure.subplots(), np.zeros(len(starts), np.int64)
        for name, bars, colour in layers:
            axes.bar(starts, bars, 0.9 * hours_a_bar, below, align="edge", color=colour, label=name)
            below = below + bars
        ticks = [hour for hour in range(first, hours.stop + 1) if hour % hours_a_tick == 0]
        axes.set_xticks(
            ticks, [f"{datetime.fromtimestamp(hour * HOUR, UTC):{tick_format}}" for hour in ticks]
        )
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.set(title=f"The mood of the last {period}", xlabel="time (UTC)", ylabel="messages")
        axes.set(xlim=(first, starts[-1] + hours_a_bar), ylim=(0, 1.05 * below.max()))
        figure.legend(loc="outside lower center", ncols=3)
        return png(figure)
