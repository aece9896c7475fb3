"""Passages to vectors, on either kind of model."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np

from semcore.spaces.encoder import MAX_PIECES, WIDTH, Encoder
from semcore.spaces.space import Space
from semcore.spaces.word_list import Matrix, WordList
from semcore.text.emotions import emotions
from semcore.text.lexicon import lexicon
from semcore.text.passages import Passage, read_paragraphs
from semcore.text.tokens import HASH, PUNCTUATION, signs

_DENIED_WEIGHT, _OPPOSITE_WEIGHT = -0.4, 0.5
"""On word vectors, a denied word pulls the passage away from itself, or toward its opposite if it has one."""
_FUNCTION_WORD_RARITY = 3.0
_UNLISTED_WEIGHT = 1.0
_PADDING_STEP = 8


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


def embed_as_tags(reader: Reader, phrases: Sequence[str]) -> Matrix:
    framed = embed(reader, [frame.format(phrase) for phrase in phrases for frame in reader.frames])
    return framed.reshape(len(phrases), len(reader.frames), -1).mean(axis=1)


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


def _opposite(word: str) -> str:
    """The default tag that "not <word>" points to; empty if there is none."""
    expressed = [tag for tag, strength in lexicon().cues.get(word, {}).items() if strength == 1]
    return (expressed and emotions()[expressed[0]].denied) or ""


def _unit(vector: Matrix) -> Matrix:
    return vector / (float(vector.dot(vector)) ** 0.5 or 1.0)


def _unit_rows(rows: Matrix) -> Matrix:
    return rows / np.sqrt(np.vecdot(rows, rows) + 1e-30)[:, None]


class VectorReader:
    """A passage is the weighted sum of its words."""

    frames: tuple[str, ...] = ("{}",)
    weighting = Weighting(
        best_word=0.2,
        cue=0.35,
        agreement=0.1,
        model_valence=0.5,
        word_valence=0.75,
        clear_emotion=0.27,
        clear_tag=0.08,
    )

    def __init__(self, words: WordList) -> None:
        self._words = words
        self.width: int = words.matrix.shape[1]
        sample = words.matrix[:: len(words.matrix) // 100 + 1]
        self._has_unit_rows = np.allclose(np.vecdot(sample, sample), 1, atol=1e-3)

    def read(self, passages: Sequence[Passage]) -> Iterator[tuple[int, Reading]]:
        return enumerate(map(self._read, passages))

    def _read(self, passage: Passage) -> Reading:
        index, word_weights = self._words.index, _word_weights()
        denied, rewording = passage.negation.denied, passage.negation.rewording
        rows, weights, positions, denied_rows, denied_weights, unknown = [], [], [], [], [], []
        for at, word in enumerate(passage.words):
            weight = word_weights.get(word, _UNLISTED_WEIGHT)
            if not weight or (rewording and rewording.get(at) == ""):
                continue
            row = index.get(word)
            if row is None and (row := self._other_row(word, passage.typed[at])) is None:
                if word.isalpha():
                    unknown.append(word)
            elif at in denied:
                opposite = index.get(_opposite(word))
                denied_rows.append(row if opposite is None else opposite)
                denied_weights.append(weight * (_DENIED_WEIGHT if opposite is None else _OPPOSITE_WEIGHT))
            else:
                rows.append(row)
                weights.append(weight)
                positions.append(at)
        vectors = self._words.matrix.take(rows + denied_rows, axis=0)
        if not self._has_unit_rows:
            vectors = _unit_rows(vectors)
        whole = _unit(np.array(weights + denied_weights, np.float32).dot(vectors))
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
    weighting = Weighting(
        best_word=0.4,
        cue=0.3,
        agreement=0.15,
        model_valence=0.85,
        word_valence=0.52,
        clear_emotion=0.39,
        clear_tag=0.15,
    )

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
        for window, states in self._encoder.token_states(windows, _PADDING_STEP):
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
