"""The labelled texts that the tagging benchmarks share."""

from typing import Literal

from bench.words_data import shared

Half = Literal["tuning", "held-out", "all"]
_ROWS = {"tuning": slice(0, None, 2), "held-out": slice(1, None, 2), "all": slice(None)}


def labelled(name: str, half: Half = "all") -> tuple[list[str], list[str]]:
    """A set's labels and its texts. Constants are chosen on every other row; the rest are held out."""
    lines = (shared() / "data" / "bench" / f"{name}.tsv").read_text(encoding="utf-8").rstrip("\n").split("\n")
    rows = [line.split("\t", 1) for line in lines[1:][_ROWS[half]]]
    return [label for label, _ in rows], [text for _, text in rows]
