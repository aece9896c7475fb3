"""The labelled texts that the tagging benchmarks share."""

from pathlib import Path
from typing import Literal

from bench.words_data import shared

Half = Literal["tuning", "held-out", "all"]
_ROWS = {"tuning": slice(0, None, 2), "held-out": slice(1, None, 2), "all": slice(None)}


def rows_of(path: Path, half: Half) -> list[list[str]]:
    """Choices are made on every other row; the rest are held out."""
    lines = path.read_text(encoding="utf-8").rstrip("\n").split("\n")
    return [line.split("\t", lines[0].count("\t")) for line in lines[1:][_ROWS[half]]]


def shared_rows(name: str, half: Half) -> list[list[str]]:
    return rows_of(shared() / "data" / "bench" / f"{name}.tsv", half)


def labelled(name: str, half: Half = "all") -> tuple[list[str], list[str]]:
    """A set's labels and its texts."""
    rows = shared_rows(name, half)
    return [row[0] for row in rows], [row[-1] for row in rows]
