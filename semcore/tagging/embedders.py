"""Passages to vectors, on either kind of model."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np

from semcore.models.encoders import Encoder
from semcore.models.word_list import Matrix, WordList, unit
from semcore.tagging.word_states import word_states
from semcore.text.default_tags import emotions
from semcore.text.lexicon import lexicon
from semcore.text.passages import Passage, read_paragraphs
from semcore.text.spoken import signs_named, spoken
from semcore.text.tokens import PUNCTUATION, signs

_DENIED_WEIGHT, _OPPOSITE_WEIGHT = -0.4, 0.5
"""On word vectors, a denied word pulls the passage away from itself, or toward its opposite if it has one."""
_FUNCTION_WORD_RARITY = 3.0
_UNLISTED_WEIGHT = 1.0


class Embedding(NamedTuple):
    whole: Matrix
    """The passage's vector, of length 1; zero if the model could read none of it."""
    words: Matrix
    """A unit vector for each content word that is not denied."""
    positions: list[int]
    """Where in the passage those words are."""
    unknown: Sequence[str] = ()


class Embedder(Protocol):
    width: int
    frames: tuple[str, ...]
    """The sentences in which a tag is read."""

    def read(self, passages: Sequence[Passage]) -> Iterator[tuple[int, Embedding]]:
        """Each passage's position and its embedding, in no set order."""


def embed(embedder: Embedder, texts: Sequence[str]) -> Matrix:
    """A vector for each short text, read as a user's text would be."""
    owned = [
        (owner, passage)
        for owner, text in enumerate(texts)
        for _, passages in read_paragraphs(text)
        for passage in passages
    ]
    vectors = np.zeros((len(texts), embedder.width), np.float32)
    for at, embedding in embedder.read([passage for _, passage in owned]):
        vectors[owned[at][0]] += embedding.whole
    return vectors


def embed_as_tags(embedder: Embedder, phrases: Sequence[str]) -> Matrix:
    framed = embed(embedder, [frame.format(phrase) for phrase in phrases for frame in embedder.frames])
    return framed.reshape(len(phrases), len(embedder.frames), -1).mean(axis=1)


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


class WordVectorEmbedder:
    """A passage is the weighted sum of its words."""

    frames: tuple[str, ...] = ("{}",)

    def __init__(self, words: WordList) -> None:
        self._words = words
        self.width: int = words.matrix.shape[1]

    def read(self, passages: Sequence[Passage]) -> Iterator[tuple[int, Embedding]]:
        return enumerate(map(self._read, passages))

    def _read(self, passage: Passage) -> Embedding:
        index, word_weights = self._words.index, _word_weights()
        denied = passage.negation.denied
        rows, weights, positions, denied_rows, denied_weights, unknown = [], [], [], [], [], []
        for at, word in enumerate(passage.words):
            weight = word_weights.get(word, _UNLISTED_WEIGHT)
            if not weight or passage.negation.only_frames(at):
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
        vectors = unit(self._words.matrix.take(rows + denied_rows, axis=0))
        whole = unit(np.array(weights + denied_weights, np.float32).dot(vectors))
        return Embedding(whole, vectors[: len(rows)], positions, unknown)

    def _other_row(self, word: str, typed: str) -> int | None:
        index = self._words.index
        plain = signs().get(word) or word.removesuffix("'s")
        for form in (plain, typed, plain.capitalize(), plain.upper()):
            if form in index:
                return index[form]
        return None


class EncoderEmbedder:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self.width = encoder.record.width
        self.frames = encoder.record.tag_frames

    def read(self, passages: Sequence[Passage]) -> Iterator[tuple[int, Embedding]]:
        texts = [
            spoken(passage.words, signs_named(passage.words) | passage.negation.rewording)
            for passage in passages
        ]
        for at, whole, states, positions in word_states(self._encoder, texts):
            words, denied = passages[at].words, passages[at].negation.denied
            kept = [
                row
                for row, position in enumerate(positions)
                if _word_weights().get(words[position], 1) and position not in denied
            ]
            yield at, Embedding(unit(whole), unit(states[kept]), [positions[row] for row in kept])
