"""Words with one vector each, and how they are stored."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from semcore.text.offensive import is_offensive

Matrix = NDArray[np.float32]
Float = TypeVar("Float", bound=np.floating)

WORDS_FILE = "words.json"
VECTORS_FILE = "vectors.f32"
_JOINERS = " _-"


def unit(vectors: NDArray[Float]) -> NDArray[Float]:
    """Scale a vector, or each row of a matrix, to length 1. Zero vectors stay zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / (lengths + (lengths == 0))


class Vocabulary:
    """A model's words, which can be searched before their vectors exist."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self.index = dict(zip(words, range(len(words)), strict=True))

    def key(self, word: str) -> str | None:
        """The listed form of `word`: as typed, or else in another casing or with its parts joined anew."""
        if word in self.index:
            return word
        return next((form for form in _other_forms(word) if form in self.index), None)

    def near_spelling(self, word: str) -> str | None:
        """The listed word one typing slip away from `word`; of several, the first in its casing."""
        if not 4 <= len(word) <= 30:
            return None
        forms = (form for slip in _slips(word.lower()) for form in (slip, slip.capitalize()))
        listed = (form for form in forms if form in self.index and not is_offensive(form))
        return min(
            listed, key=lambda form: (form.islower() != word.islower(), self.index[form]), default=None
        )


class WordList:
    """A vocabulary with a row of `matrix` for each word."""

    def __init__(self, vocabulary: Vocabulary, matrix: Matrix) -> None:
        self.words = vocabulary.words
        self.index = vocabulary.index
        self.key = vocabulary.key
        self.matrix = matrix

    @classmethod
    def open(cls, folder: Path, vocabulary: Vocabulary) -> "WordList":
        values = np.memmap(folder / VECTORS_FILE, dtype="<f4", mode="r")
        return cls(vocabulary, np.asarray(values).reshape(len(vocabulary.words), -1))


def load_words(folder: Path) -> list[str]:
    return json.loads((folder / WORDS_FILE).read_bytes())


def save_words(folder: Path, words: Sequence[str]) -> None:
    (folder / WORDS_FILE).write_text(json.dumps(list(words)), encoding="ascii")


def _other_forms(word: str) -> Iterator[str]:
    word = word.replace("’", "'")
    parts = word.replace("_", " ").replace("-", " ").split()
    joined = [joiner.join(parts) for joiner in _JOINERS] if len(parts) > 1 else []
    for form in (word, *joined):
        yield from (form, form.lower(), form.capitalize(), form.title(), form.upper())


def _slips(word: str) -> Iterator[str]:
    # People rarely slip on the first letter, and changing it mostly finds unrelated words.
    for cut in range(1, len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]
