"""Fitting users' words into a picture."""

import textwrap
from collections.abc import Sequence

from matplotlib.figure import Figure

from semcore.similarity import SimResult

_TITLE_COLUMNS = 46


def clipped(text: str, most: int = 22) -> str:
    printable = "".join(filter(str.isprintable, text))
    return printable if len(printable) <= most else printable[: most - 1] + "…"


def some(words: Sequence[str], most: int = 2) -> str:
    return clipped(", ".join(words[:most]) + ("…" if len(words) > most else ""), 24)


def poles(result: SimResult) -> str:
    """An axis label that says what each direction means."""
    scale = result.scale
    low, high = (scale.low, scale.high) if scale else (some(result.negative), some(result.positive))
    return "      ".join([*([f"← {low}"] if low else []), *([f"{high} →"] if high else [])])


def head_and_foot(figure: Figure, title: str, note: str) -> None:
    figure.suptitle(textwrap.fill(title, _TITLE_COLUMNS), fontweight="bold", fontsize=14)
    figure.supxlabel(textwrap.fill(note, 72), fontsize=9.5, color="#444444")
