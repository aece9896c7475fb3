"""Endless made-up chat messages and commands, none of which repeats."""

import random
from collections.abc import Iterator

from wordfreq import top_n_list

_WORDS = [word for word in top_n_list("en", 6_000)[100:] if word.isalpha() and len(word) > 2]
_OPENINGS = ("I feel", "We had a", "Why is the", "Honestly not", "They said it was", "So much", "My")


def short_messages(seed: int = 0) -> Iterator[str]:
    """From 5 to 12 words, as most chat messages are."""
    draw = random.Random(seed)
    while True:
        words = " ".join(draw.sample(_WORDS, draw.randint(4, 8)))
        yield f"{draw.choice(_OPENINGS)} {words}{draw.choice('.!?')}"


def word_lists(*sizes: int, seed: int = 0) -> Iterator[str]:
    """Fields of a word command, with so many words each."""
    draw = random.Random(seed)
    while True:
        words = iter(draw.sample(_WORDS, sum(sizes)))
        yield " | ".join(", ".join(next(words) for _ in range(size)) for size in sizes)
