"""Word vectors from the sentence encoder."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from semcore.cache import is_whole
from semcore.models.encoders import Encoder, EncoderRecord
from semcore.models.int8_encoder import Int8Encoder
from semcore.models.space import Space
from semcore.models.word_list import VECTORS_FILE, Matrix, Vocabulary, WordList, load_words, save_words, unit
from semcore.progress import report
from semcore.text.parts_of_speech import is_ordinary

LISTED_WORDS = 30_000

_BARE = "{}"
_LATIN_WORD = re.compile(r"[a-zß-ž]+")
# Down to here, two words run together are a set phrase ("realestate"); further down they are accidents.
_COMPOUND_RANK = 85_000
_SHORTEST_PART = 3
_MEAN_SAMPLE_STEP = 20
_WORDS_PER_STEP = 200
_MEANS_FILE = "means.npy"
_COMPOUNDS_FILE = "compounds.txt"
_VECTORS_FOLDER = "words-2"


class EmbeddedSpace(Space):
    """Words are embedded on demand until a tool needs the whole list, which is then stored."""

    has_encoder = True

    def __init__(self, record: EncoderRecord, folder: Path) -> None:
        super().__init__(record.name, folder)
        self._record = record
        self._frames = (record.word_frame, _BARE)

    @cached_property
    def encoder(self) -> Encoder:
        return Int8Encoder(self._record, self.folder)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(load_words(self._vocabulary_folder))

    @cached_property
    def word_list(self) -> WordList:
        return WordList.open(self.derived(_VECTORS_FOLDER, self._build_word_list), self.vocabulary)

    def knows_phrase(self, phrase: str) -> bool:
        """The list has single words only, so a phrase counts if people also write it closed: `icecream`."""
        closed = phrase.replace(" ", "").lower()
        return bool(self.vocabulary.key(closed)) or closed in self._compounds

    def vectors(self, keys: Sequence[str]) -> Matrix:
        if "word_list" not in vars(self) and not is_whole(self.folder / _VECTORS_FOLDER):
            return self._embedded(keys)
        rows = np.array([self.vocabulary.index.get(key, -1) for key in keys], np.intp)
        vectors = self.word_list.matrix[rows]
        if unlisted := [key for key in keys if key not in self.vocabulary.index]:
            vectors[rows < 0] = self._embedded(unlisted)
        return vectors

    @cached_property
    def _vocabulary_folder(self) -> Path:
        return self.derived("vocabulary-3", self._build_vocabulary)

    @cached_property
    def _means(self) -> dict[str, Matrix]:
        return dict(zip(self._frames, np.load(self._vocabulary_folder / _MEANS_FILE), strict=True))

    @cached_property
    def _compounds(self) -> frozenset[str]:
        return frozenset((self._vocabulary_folder / _COMPOUNDS_FILE).read_text(encoding="ascii").split())

    def _embedded(self, words: Sequence[str]) -> Matrix:
        vectors = np.empty((len(words), self._record.width), np.float32)
        for start in range(0, len(words), _WORDS_PER_STEP):
            report(f"Reading words: {start:,} of {len(words):,}")
            vectors[start : start + _WORDS_PER_STEP] = self._step(words[start : start + _WORDS_PER_STEP])
        return vectors

    def _step(self, words: Sequence[str]) -> Matrix:
        vectors = self._read(words, self._record.word_frame)
        # In the English frame a foreign word is misread as an English name, so it is read bare as well.
        if foreign := [at for at, word in enumerate(words) if self._may_be_foreign(word)]:
            vectors[foreign] = unit(vectors[foreign] + self._read([words[at] for at in foreign], _BARE))
        return vectors

    def _may_be_foreign(self, phrase: str) -> bool:
        parts = _LATIN_WORD.findall(phrase)
        return any(part not in self.vocabulary.index and not is_ordinary(part) for part in parts)

    def _read(self, words: Sequence[str], frame: str) -> Matrix:
        return unit(self._in_frame(words, frame) - self._means[frame])

    def _in_frame(self, words: Sequence[str], frame: str) -> Matrix:
        vectors = np.empty((len(words), self._record.width), np.float32)
        for at, mean, _ in self.encoder.states([self.encoder.pieces(frame.format(word)) for word in words]):
            vectors[at] = mean
        return vectors

    def _build_vocabulary(self, folder: Path) -> None:
        from wordfreq import iter_wordlist

        plain = (word for word in iter_wordlist("en") if word.isascii() and word.isalpha())
        common = list(islice((word for word in plain if len(word) > 1 or word in "ai"), _COMPOUND_RANK))
        words = common[:LISTED_WORDS]
        save_words(folder, words)
        parts = {word for word in words if len(word) >= _SHORTEST_PART}
        compounds = (
            word
            for word in common[LISTED_WORDS:]
            if any(word[:cut] in parts and word[cut:] in parts for cut in range(len(word)))
        )
        (folder / _COMPOUNDS_FILE).write_text("\n".join(compounds), encoding="ascii")
        # All words share one large component, which would make every pair look alike.
        sample = words[::_MEAN_SAMPLE_STEP]
        np.save(folder / _MEANS_FILE, [self._in_frame(sample, frame).mean(axis=0) for frame in self._frames])

    def _build_word_list(self, folder: Path) -> None:
        self._embedded(self.vocabulary.words).astype("<f4", copy=False).tofile(folder / VECTORS_FILE)
