"""Blocks as plain text, for front ends that show tables in fixed-width type."""

import re
from collections.abc import Iterable, Sequence

from wcwidth import wcswidth

from bot.content import Bar, Block, Cell, Heading, Note, Span, Table
from semcore.text import clipped

PHONE_COLUMNS = 32

# Control characters could drive a terminal, and Telegram refuses a lone surrogate.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_WIDEST_PADDED_CELL = 18
_SHORTEST_BAR, _LONGEST_BAR = 4, 8


def span_text(span: Span) -> str:
    return _UNPRINTABLE.sub("", span if isinstance(span, str) else span.text)


def plain_text(blocks: Iterable[Block], columns: int = PHONE_COLUMNS) -> str:
    return "\n\n".join(
        "\n".join(table_lines(block, columns))
        if isinstance(block, Table)
        else "".join(map(span_text, block.spans))
        for block in blocks
    )


def table_lines(table: Table, columns: int = PHONE_COLUMNS) -> list[str]:
    rows = [table.header, *table.rows] if table.header else table.rows
    widths = [0] * len(table.align)
    for row in rows:
        for column, cell in enumerate(() if isinstance(row, Heading | Note) else row):
            if isinstance(cell, str) and (width := _width(_text(cell))) <= _WIDEST_PADDED_CELL:
                widths[column] = max(widths[column], width)
    bar_length = max(_SHORTEST_BAR, min(columns - sum(widths) - len(widths) + 1, _LONGEST_BAR))
    lines: list[str] = []
    for row in rows:
        if isinstance(row, Heading | Note):
            lines += [""] * (isinstance(row, Heading) and bool(lines))
            lines += [clipped(row.text, columns)] * bool(row.text)
        else:
            lines += _row_lines([_text(cell, bar_length) for cell in row], widths, table.align)
    return lines


def _text(cell: Cell, bar_length: int = 0) -> str:
    if isinstance(cell, Bar):
        return ("█" if cell.share > 0 else "░") * round(bar_length * min(abs(cell.share), 1)) or "·"
    return span_text(cell).replace("\n", " ").replace("\t", " ")


def _row_lines(row: Sequence[str], widths: Sequence[int], align: str) -> list[str]:
    # An overlong first cell gets a line of its own, so that the other rows stay narrow.
    if row and _width(row[0]) > _WIDEST_PADDED_CELL:
        return [row[0], *_row_lines(["", *row[1:]], widths, align)]
    padded = []
    for cell, width, side in zip(row, widths, align, strict=False):
        padding = " " * (width - _width(cell))
        padded.append(padding + cell if side == "r" else cell + padding)
    return [" ".join(padded).rstrip()]


def _width(cell: str) -> int:
    return len(cell) if cell.isascii() else wcswidth(cell)
