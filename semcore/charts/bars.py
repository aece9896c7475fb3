"""A bar for each word."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matplotlib.patches import Patch

from semcore.charts.canvas import BLUE, ORANGE, VERMILION, canvas, png
from semcore.charts.text import drawable, head_and_foot, label_poles, poles, some
from semcore.text import p_statement
from semcore.words.neighbours import NearResult
from semcore.words.similarity import SimResult
from semcore.words.weat import WeatResult

MAX_BARS = 30


class Bar(NamedTuple):
    value: float
    word: str
    colour: str


def sim_chart(result: SimResult) -> bytes:
    bars = [Bar(score, word, BLUE if score >= 0 else VERMILION) for word, score in result.scores.items()]
    title = result.scale.name.capitalize() if result.scale else "Similarity scores"
    if result.contrast:
        title += f", compared with {drawable(result.contrast)}"
    return _draw(bars, title, poles(result), f"Model: {result.model}; metric: {result.metric}.", {})


def near_chart(result: NearResult) -> bytes:
    bars = [Bar(cosine, word, BLUE) for word, cosine in result.words[:MAX_BARS]]
    return _draw(
        bars,
        f"Nearest to {drawable(result.expression, 70)}",
        ("", "nearer"),
        f"The cosine. Model: {result.model}.",
        {},
    )


def weat_chart(result: WeatResult) -> bytes:
    sides = ((result.x, BLUE), (result.y, ORANGE))
    bars = [Bar(score, word, colour) for scores, colour in sides for word, score in scores.items()]
    legend = {f"X: {some(list(result.x))}": BLUE, f"Y: {some(list(result.y))}": ORANGE}
    title = f"WEAT: effect size {result.effect_size:.2f}, {p_statement(result.p)}"
    return _draw(bars, title, (some(result.b), some(result.a)), f"Model: {result.model}.", legend)


def _draw(
    bars: Sequence[Bar], title: str, ends: tuple[str, str], note: str, legend: Mapping[str, str]
) -> bytes:
    bars = sorted(bars)
    if len(bars) > MAX_BARS:
        half = MAX_BARS // 2
        note = f"The {half} highest and {half} lowest of {len(bars):,} words. {note}"
        bars = [*bars[:half], *bars[-half:]]
    values, words, colours = zip(*bars, strict=True)
    with canvas(height=1.9 + 0.3 * len(bars) + 0.5 * bool(legend)) as figure:
        axes = figure.subplots()
        drawn = axes.barh(range(len(bars)), values, color=colours, height=0.7)
        axes.bar_label(drawn, fmt="{:+.3f}", padding=3, fontsize=10)
        axes.set_yticks(range(len(bars)), map(drawable, words))
        axes.axvline(0, color="black", linewidth=0.8)
        low, high = min(0, *values), max(0, *values)
        room = 0.28 * (high - low) or 1
        axes.set(
            xlim=(low - room * (low < 0), high + room * (high > 0 or low == 0)), ylim=(-0.6, len(bars) - 0.4)
        )
        axes.locator_params(axis="x", nbins=5)
        label_poles(axes, *ends)
        axes.spines["left"].set_visible(False)
        axes.tick_params(axis="y", length=0)
        if legend:
            handles = [Patch(color=colour, label=label) for label, colour in legend.items()]
            axes.legend(handles=handles, loc="lower left", bbox_to_anchor=(0, 1), fontsize=10.5)
        head_and_foot(figure, title, note)
        return png(figure)
