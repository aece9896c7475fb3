"""Passages to vectors, on either kind of model."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np

from semcore.spaces.encoder import MAX_PIECES, WIDTH, Encoder
from semcore.spaces.space import Space
from semcore.spaces.word_list import Matrix, WordList
from semcore.text.lexicon import lexicon
from semcore.text.passages import Passage, read_paragraphs
from semcore.text.tokens import HASH, PUNCTUATION, signs

DENIED_WEIGHT = -0.4
"""On word vectors, a denied word pulls the passage a little the other way."""
_FUNCTION_WORD_RARITY = 3.0
_UNLISTED_WEIGHT = 1.0


class Reading(NamedTuple):
    whole: Matrix
    """The passage's vector, of length 1; zero if the model could read none of it."""
    words: Matrix
    """A unit vector for each content word that is not denied."""
    positions: list[int]
    """Where in the passage those words are."""
    unknown: Sequence[str] = ()


class Weighting(NamedTuple):
    """How far each kind of model is trusted, against the lexicon, and how well a tag must fit."""

    best_word: float
    cue: float
    agreement: float
    model_valence: float
    word_valence: float
    clear_emotion: float
    clear_tag: float


class Reader(Protocol):
    width: int
    frames: tuple[str, ...]
    """The sentences in which a tag is read."""
    weighting: Weighting

    def read(self, passages: Sequence[Passage]) -> Iterator[tuple[int, Reading]]:
        """Each passage's position and its reading, in no set order."""


def reader_for(space: Space) -> Reader:
    return EncoderReader(space.encoder) if space.encoder else VectorReader(space.word_list)


def embed(reader: Reader, texts: Sequence[str]) -> Matrix:
    """A vector for each short text, read as a user's text would be."""
    owned = [
        (owner, passage)
        for owner, text in enumerate(texts)
        for _, passages in read_paragraphs(text)
        for passage in passages
    ]
    vectors = np.zeros((len(texts), reader.width), np.float32)
    for at, reading in reader.read([passage for _, passage in owned]):
        vectors[owned[at][0]] += reading.whole
    return vectors


@cache
def _word_weights() -> dict[str, float]:
    """Rare words say more than common ones; function words and punctuation say nothing."""
    known = lexicon()
    weights = {word: min((rarity - 2) / 3, 1.0) for word, rarity in known.rarity.items()}
    for word, rarity in known.rarity.items():
        if word in known.cues:
            weights[word] = 1.0
        elif rarity < _FUNCTION_WORD_RARITY or "'" in word or word in known.boosts:
            weights[word] = 0.0
    return weights | dict.fromkeys(PUNCTUATION, 0.0)


def _unit(vector: Matrix) -> Matrix:
    return vector / (float(vector @ vector) ** 0.5 or 1.0)


def _unit_rows(rows: Matrix) -> Matrix:
    return rows / np.sqrt(np.vecdot(rows, rows) + 1e-30)[:, None]


class VectorReader:
    """A passage is the weighted sum of its words."""

    frames: tuple[str, ...] = ("{}",)
    weighting = Weighting(0.25, 0.3, 0.15, 0.8, 0.75, 0.3, 0.15)

    def __init__(self, words: WordList) -> None:
        self._words = words
        self.width: int = words.matrix.shape[1]

    def read(self, passages: Sequence[Passage]) -> Iterator[tuple[int, Reading]]:
        return enumerate(map(self._read, passages))

    def _read(self, passage: Passage) -> Reading:
        index, word_weights, denied = self._words.index, _word_weights(), passage.negation.denied
        rows, weights, positions, denied_rows, denied_weights, unknown = [], [], [], [], [], []
        for at, word in enumerate(passage.words):
            weight = word_weights.get(word, _UNLISTED_WEIGHT)
            if not weight:
                continue
            row = index.get(word)
            if row is None and (row := self._other_row(word, passage.typed[at])) is None:
                if word.isalpha():
                    unknown.append(word)
            elif at in denied:
                denied_rows.append(row)
                denied_weights.append(DENIED_WEIGHT * weight)
            else:
                rows.append(row)
                weights.append(weight)
                positions.append(at)
        vectors = _unit_rows(self._words.matrix.take(rows + denied_rows, axis=0))
        whole = _unit(np.array(weights + denied_weights, np.float32) @ vectors)
        return Reading(whole, vectors[: len(rows)], positions, unknown)

    def _other_row(self, word: str, typed: str) -> int | None:
        index = self._words.index
        plain = signs().get(word) or word.removesuffix("'s")
        for form in (plain, typed, plain.capitalize(), plain.upper()):
            if form in index:
                return index[form]
        return None


class EncoderReader:
    """One pass gives the passage's vector and, from the same token states, each word's in its context."""

    width = WIDTH
    frames: tuple[str, ...] = ("{}", "I feel {}.", "This is about {}.")
    weighting = Weighting(0.4, 0.3, 0.15, 0.9, 0.5, 0.3, 0.15)

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def read(self, passages: Sequence[Passage]) -> Iterator[tuple[int, Reading]]:
        windows, owners, layouts = [], [], []
        for owner, passage in enumerate(passages):
            pieces, layout = self._pieces(passage)
            starts = range(0, max(len(pieces), 1), MAX_PIECES)
            windows += [pieces[start : start + MAX_PIECES] for start in starts]
            owners += [owner] * len(starts)
            layouts.append((len(starts), layout))
        pending: dict[int, dict[int, Matrix]] = {}
        for window, states in self._encoder.token_states(windows):
            owner = owners[window]
            count, layout = layouts[owner]
            parts = pending.setdefault(owner, {})
            parts[window] = states
            if len(parts) == count:
                yield owner, _reading([part for _, part in sorted(pending.pop(owner).items())], layout)

    def _pieces(self, passage: Passage) -> tuple[list[int], list[tuple[int, int, int]]]:
        """The passage's pieces, and for each content word its position, first piece and end."""
        pieces: list[int] = []
        layout = []
        word_weights, denied = _word_weights(), passage.negation.denied
        for at, text in _spoken(passage):
            start = len(pieces)
            pieces += self._encoder.pieces(text)
            if word_weights.get(passage.words[at], 1) and at not in denied and len(pieces) > start:
                layout.append((at, start, len(pieces)))
        return pieces, layout


def _spoken(passage: Passage) -> list[tuple[int, str]]:
    """What the encoder is to read for each word: lower case, feelings for signs, and only plain negation."""
    spoken: list[tuple[int, str]] = []
    rewording, feelings = passage.negation.rewording, signs()
    previous = HASH
    for at, word in enumerate(passage.words):
        text = rewording.get(at, feelings.get(word, word))
        if not text or word == HASH or (word == previous and not word.isalnum()):
            continue
        if word in PUNCTUATION and word not in "(-":
            if spoken:
                spoken[-1] = (spoken[-1][0], spoken[-1][1] + word)
        else:
            spoken.append((at, text.replace("_", " ")))
        previous = word
    return spoken


def _reading(windows: list[Matrix], layout: list[tuple[int, int, int]]) -> Reading:
    whole = _unit(np.sum([states.sum(axis=0) for states in windows], axis=0))
    states = np.concatenate([window[1:-1] for window in windows])
    membership = np.zeros((len(layout), len(states)), np.float32)
    for row, (_, start, stop) in enumerate(layout):
        membership[row, start:stop] = 1
    return Reading(whole, _unit_rows(membership @ states), [at for at, _, _ in layout])
