"""Blocks as plain text."""

import re
from collections.abc import Iterable

from wcwidth import wcswidth

from bot.commands.reply import Block, Span, Table

# Control characters could drive a terminal, and Telegram refuses a lone surrogate.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_WIDEST_PADDED_CELL = 18


def span_text(span: Span) -> str:
    return _UNPRINTABLE.sub("", span if isinstance(span, str) else span.text)


def table_lines(table: Table) -> list[str]:
    rows = [table.header, *table.rows] if table.header else table.rows
    cells = [[span_text(cell).replace("\n", " ").replace("\t", " ") for cell in row] for row in rows]
    widths = [0] * len(table.align)
    for row in cells:
        if len(row) > 1:
            for column, cell in enumerate(row):
                if (width := _width(cell)) <= _WIDEST_PADDED_CELL:
                    widths[column] = max(widths[column], width)
    return [line for row in cells for line in _row_lines(row, widths, table.align)]


def plain_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(
        "\n".join(table_lines(block)) if isinstance(block, Table) else "".join(map(span_text, block.spans))
        for block in blocks
    )


def _row_lines(row: list[str], widths: list[int], align: str) -> list[str]:
    if len(row) == 1:
        return row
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
