"""Word vectors from the sentence encoder."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from semcore.spaces.encoder import WIDTH, Encoder
from semcore.spaces.space import Space
from semcore.spaces.word_list import VECTORS_FILE, Matrix, WordList, save_words, unit

LISTED_WORDS = 30_000
# Embedded bare, a word is read as a fragment; the mean over these frames follows human ratings better.
FRAMES = ("{}", "a {}", "This is {}.")
_MEAN_FILE = "mean.npy"
_WORDS_PER_STEP = 1_000


class EncoderSpace(Space):
    """The word list is built on first use, so tagging never waits for it."""

    encoder: Encoder

    def __init__(self, name: str, folder: Path) -> None:
        super().__init__(name, folder)
        self.encoder = Encoder(folder)

    @cached_property
    def word_list(self) -> WordList:
        return WordList.open(self._words_folder)

    @cached_property
    def _words_folder(self) -> Path:
        return self.derived("words-1", self._build_word_list)

    @cached_property
    def _mean(self) -> Matrix:
        return np.load(self._words_folder / _MEAN_FILE)

    def _vectors(self, keys: Sequence[str]) -> Matrix:
        listed = np.array([key in self.word_list.index for key in keys], dtype=bool)
        vectors = np.empty((len(keys), WIDTH), np.float32)
        vectors[listed] = super()._vectors([key for key, known in zip(keys, listed, strict=True) if known])
        if not listed.all():
            others = [key for key, known in zip(keys, listed, strict=True) if not known]
            vectors[~listed] = unit(self._framed(others) - self._mean)
        return vectors

    def _framed(self, words: Sequence[str]) -> Matrix:
        sentences = [frame.format(word) for word in words for frame in FRAMES]
        return self.encoder.encode(sentences).reshape(len(words), len(FRAMES), WIDTH).mean(axis=1)

    def _build_word_list(self, folder: Path) -> None:
        from tqdm import tqdm
        from wordfreq import iter_wordlist

        common = (word for word in iter_wordlist("en") if word.isascii() and word.isalpha())
        words = [word for word in common if len(word) > 1 or word in "ai"][:LISTED_WORDS]
        matrix = np.empty((len(words), WIDTH), np.float32)
        with tqdm(total=len(words), desc="Building the word list", unit=" words", disable=None) as bar:
            for start in range(0, len(words), _WORDS_PER_STEP):
                step = slice(start, start + _WORDS_PER_STEP)
                matrix[step] = self._framed(words[step])
                bar.update(len(words[step]))
        # All words share one large component, which would make every pair look alike.
        mean = matrix.mean(axis=0)
        np.save(folder / _MEAN_FILE, mean)
        unit(matrix - mean).astype("<f4").tofile(folder / VECTORS_FILE)
        save_words(folder, words)
