"""Fitting users' words into a picture."""

import textwrap
from collections.abc import Sequence
from functools import cache

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.ft2font import FT2Font

from semcore.text.emoji_words import emoji_meaning
from semcore.text.labels import clipped
from semcore.words.similarity import SimResult

_TITLE_COLUMNS = 40


def drawable(text: str, most: int = 22) -> str:
    """Clipped, and without the characters that would be drawn as boxes, if it can be read without them."""
    kept = "".join(character for character in text if character.isspace() or ord(character) in _glyphs())
    if kept != text and not any(map(str.isalpha, kept)):
        kept = emoji_meaning(text) or text
    return clipped(kept, most)


@cache
def _glyphs() -> frozenset[int]:
    return frozenset(FT2Font(findfont(FontProperties())).get_charmap())


def some(words: Sequence[str], most: int = 2) -> str:
    return clipped(
        ", ".join(drawable(word, 24) for word in words[:most]) + ("…" if len(words) > most else ""), 24
    )


def poles(result: SimResult) -> tuple[str, str]:
    """What a low score and a high one mean."""
    scale = result.scale
    return (scale.low, scale.high) if scale else (some(result.negative), some(result.positive))


def label_poles(axes: Axes, low: str, high: str) -> None:
    """Under the axis, at the two edges of the picture."""
    label = axes.set_xlabel(f"{high} →" if high else " ", fontsize=10.5, loc="right")
    if low:
        at = ("figure fraction", label)
        axes.annotate(f"← {low}", (0.02, 1), xycoords=at, va="top", fontsize=10.5, in_layout=False)


def head_and_foot(figure: Figure, title: str, note: str) -> None:
    figure.suptitle(textwrap.fill(title, _TITLE_COLUMNS), fontweight="bold", fontsize=14, wrap=True)
    figure.supxlabel(textwrap.fill(note, 72), fontsize=9.5, color="#444444")
