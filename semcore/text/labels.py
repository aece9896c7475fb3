"""Users' words, cut to fit a row or a picture."""

from collections.abc import Iterable


def clipped(text: str, most: int = 22) -> str:
    printable = "".join(filter(str.isprintable, " ".join(text.split())))
    return printable if len(printable) <= most else f"{printable[: most - 1].rstrip()}…"


def told_apart(names: Iterable[str]) -> list[str]:
    """Names that are the same get a number each, in the order given."""
    listed = list(names)
    return [
        f"{name} #{listed[: at + 1].count(name)}" if listed.count(name) > 1 else name
        for at, name in enumerate(listed)
    ]
