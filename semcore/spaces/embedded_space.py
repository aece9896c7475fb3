"""Word vectors from the sentence encoder."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from semcore.lexicon import is_ordinary
from semcore.spaces.encoder import WIDTH, Encoder
from semcore.spaces.space import Space
from semcore.spaces.word_list import VECTORS_FILE, Matrix, Vocabulary, WordList, load_words, save_words, unit

LISTED_WORDS = 30_000
# Embedded bare, a word is read as a fragment. As an example of its kind it follows human ratings better.
FRAME = "such as a {}."

_BARE = "{}"
_FRAMES = (FRAME, _BARE)
_LATIN_WORD = re.compile(r"[a-zß-ž]+")
# Down to here, two words run together are a set phrase ("realestate"); further down they are accidents.
_COMPOUND_RANK = 85_000
_SHORTEST_PART = 3
_MEAN_SAMPLE_STEP = 20
_WORDS_PER_STEP = 1_000
_MEANS_FILE = "means.npy"
_COMPOUNDS_FILE = "compounds.txt"
_VECTORS_FOLDER = "words-2"


class EmbeddedSpace(Space):
    """Words are embedded on demand until a tool needs the whole list, which is then stored."""

    encoder: Encoder

    def __init__(self, name: str, folder: Path) -> None:
        super().__init__(name, folder)
        self.encoder = Encoder(folder)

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
        if "word_list" not in vars(self) and not (self.folder / _VECTORS_FOLDER).is_dir():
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
        return dict(zip(_FRAMES, np.load(self._vocabulary_folder / _MEANS_FILE), strict=True))

    @cached_property
    def _compounds(self) -> frozenset[str]:
        return frozenset((self._vocabulary_folder / _COMPOUNDS_FILE).read_text(encoding="ascii").split())

    def _embedded(self, words: Sequence[str]) -> Matrix:
        vectors = np.empty((len(words), WIDTH), np.float32)
        for start in range(0, len(words), _WORDS_PER_STEP):
            step = slice(start, start + _WORDS_PER_STEP)
            vectors[step] = self._read(words[step], FRAME)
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
        return self.encoder.encode([frame.format(word) for word in words])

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
        np.save(folder / _MEANS_FILE, [self._in_frame(sample, frame).mean(axis=0) for frame in _FRAMES])

    def _build_word_list(self, folder: Path) -> None:
        from tqdm import tqdm

        words = self.vocabulary.words
        bar = tqdm(total=len(words), desc="Building the word list", unit=" words", disable=None)
        with bar, (folder / VECTORS_FILE).open("wb") as stream:
            for start in range(0, len(words), _WORDS_PER_STEP):
                vectors = self._embedded(words[start : start + _WORDS_PER_STEP])
                stream.write(vectors.astype("<f4").tobytes())
                bar.update(len(vectors))
