"""A very long text, in pieces that are each tagged in a moment."""

from collections.abc import Iterator

MAX_PIECE_LENGTH = 8_000
_BREAKS = (("\n", ". ", "! ", "? ", "。"), (" ",))


def pieces(text: str) -> Iterator[str]:
    """Cut after a sentence if one ends in a piece's second half, or else after a word."""
    start = 0
    while len(text) - start > MAX_PIECE_LENGTH:
        limit = start + MAX_PIECE_LENGTH
        half = start + MAX_PIECE_LENGTH // 2
        ends = (max(text.rfind(mark, half, limit) for mark in marks) + 1 for marks in _BREAKS)
        end = next(filter(None, ends), limit)
        yield text[start:end]
        start = end
    yield text[start:]
