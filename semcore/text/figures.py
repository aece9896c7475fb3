"""Numbers as they are written, the same in a chat, a chart and a report."""


def decimal(value: float, digits: int = 2) -> str:
    """With no leading zero, as is usual for a figure that cannot pass 1."""
    rounded = round(value, digits) + 0.0
    return f"{rounded:.{digits}f}".replace("0.", ".", int(abs(rounded) < 1)).replace("-", "−")


def signed(value: float, digits: int = 3) -> str:
    return f"{round(value, digits) + 0.0:+.{digits}f}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(count: float, total: float) -> str:
    return "<1%" if 0 < 200 * count <= total else f"{count / total:.0%}"


def p_text(p: float) -> str:
    """Without the leading zero, and never rounded to 0, nor up to .05 from below."""
    if p < 0.0001:
        return "<.0001"
    if 0.0495 <= p < 0.05:
        return "<.05"
    return f"{p:.{4 if p < 0.001 else 3}f}".removeprefix("0")


def p_statement(p: float) -> str:
    shown = p_text(p)
    return f"p < {shown[1:]}" if shown.startswith("<") else f"p = {shown}"
