"""Users' words, cut to fit a row or a picture."""


def clipped(text: str, most: int = 22) -> str:
    printable = "".join(filter(str.isprintable, " ".join(text.split())))
    return printable if len(printable) <= most else f"{printable[: most - 1].rstrip()}…"
