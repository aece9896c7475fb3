"""Short labels, shared by a file's summary and its chart."""


def clipped(name: str, length: int) -> str:
    name = " ".join(name.split())
    return name if len(name) <= length else f"{name[: length - 1]}…"


def percent(count: int, total: int) -> str:
    return "<1%" if 200 * count <= total else f"{count / total:.0%}"
