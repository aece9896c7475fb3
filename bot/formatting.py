"""Pieces that many replies share."""

import re
from collections.abc import Iterable, Sequence

from bot.content import Block, Code, Italic, Span, Text
from semcore import WordResult

_MAX_NAMED = 30
_WOULD_LINK = re.compile(r"(\S*(?:[@#$]\w|\w\.[^\W\d]{2}|://)[^\s,”]*)")


def word_list(words: Iterable[str], most: int = _MAX_NAMED) -> Code:
    listed = list(words)
    more = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return Code(", ".join(listed[:most]) + more)


def inert(sentence: str) -> list[Span]:
    """Spans for a sentence that quotes a user, so that no part of it becomes a mention or a link."""
    parts = _WOULD_LINK.split(sentence)
    return [Code(part) if number % 2 else part for number, part in enumerate(parts) if part]


def lines(rows: Iterable[Sequence[Span]]) -> Text:
    """One paragraph with a line for each row of spans."""
    return Text(*[span for row in rows for span in ("\n", *row)][1:])


def footer(result: WordResult, notes: Iterable[Sequence[Span]] = ()) -> Block:
    """The reply's last block: `notes`, every unknown or substituted word, and the model."""
    coverage = result.coverage
    rows = list(notes)
    if coverage.missing:
        rows.append(["Left out, as the model lacks them: ", word_list(coverage.missing)])
    if coverage.unlisted:
        rows.append(["Outside the word list, so read from the spelling: ", word_list(coverage.unlisted)])
    if coverage.suggestions:
        rows.append(["Did you mean: ", arrows(coverage.suggestions.items())])
    if coverage.substituted:
        rows.append(["Read as: ", arrows(coverage.substituted.items())])
    return lines([*rows, [Italic(f"Model: {result.model}")]])


def arrows(pairs: Iterable[tuple[str, str]]) -> Code:
    return word_list(f"{typed} → {used}" for typed, used in pairs)
