"""The null pool: those of a model's ordinary words that are of one class."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, groupby
from pathlib import Path

import numpy as np

from semcore.data import data_version
from semcore.errors import SemcoreError
from semcore.models.space import Space, once_per_space
from semcore.models.word_list import VECTORS_FILE, Matrix, Vocabulary, WordList, load_words, save_words
from semcore.text.offensive import is_offensive
from semcore.text.parts_of_speech import is_ordinary, readings, usual_tags
from semcore.words.significance.slots import Tags
from semcore.words.significance.word_class import WordClass

_EXAMPLES = 5
_POOLS_KEPT = 32


class Pool:
    """Runs of rows in the stored ordinary words, which are scored where they lie."""

    def __init__(self, listed: WordList, runs: Sequence[range]) -> None:
        self._index = listed.index
        self._rows = np.fromiter(chain.from_iterable(runs), np.intp)
        self._blocks = [listed.matrix[run.start : run.stop] for run in runs]
        self.words = tuple(word for run in runs for word in listed.words[run.start : run.stop])
        alphabetical = sorted(self.words)
        step = len(alphabetical) // _EXAMPLES or 1
        stretches = (alphabetical[at : at + step // 2] for at in range(step // 2, step * _EXAMPLES, step))
        clean = (next((word for word in words if not is_offensive(word)), "") for words in stretches)
        self.examples = tuple(filter(None, clean))

    def scores(self, direction: Matrix, cosine: bool, left_out: Iterable[str]) -> Matrix:
        scores = self._products(lambda _: direction)
        if cosine:
            scores /= np.maximum(np.sqrt(self._products(lambda block: block)), 1e-30)
        kept = np.ones(len(scores), bool)
        for row in [self._index[word] for word in left_out if word in self._index]:
            kept[slice(*self._rows.searchsorted((row, row + 1)))] = False
        return scores[kept]

    def _products(self, other: Callable[[Matrix], Matrix]) -> Matrix:
        # Unlike a matrix product, vecdot starts no threads, which on a busy machine cost more than the work.
        products = [np.vecdot(block, other(block)) for block in self._blocks]
        return np.concatenate(products) if products else np.empty(0, np.float32)


class OrdinaryWords:
    """The words with their vectors, in runs of equal tags."""

    def __init__(self, folder: Path) -> None:
        self._listed = WordList.open(folder, Vocabulary(load_words(folder)))
        self._runs: list[tuple[Tags, range]] = []
        start = 0
        for tags, length in json.loads((folder / "runs.json").read_bytes()):
            self._runs.append((tuple(tags), range(start, start + length)))
            start += length
        self.pool = lru_cache(_POOLS_KEPT)(self._pool)

    def _pool(self, word_class: WordClass) -> Pool:
        return Pool(self._listed, [run for tags, run in self._runs if word_class.takes(tags)])


@once_per_space
def ordinary_words(space: Space) -> OrdinaryWords:
    def build(folder: Path) -> None:
        listed = space.word_list
        words = [word for word in usual_tags() if word in listed.index and is_ordinary(word)]
        if not words:
            raise SemcoreError(f"The model {space.name} has no ordinary English words to make a pool of.")
        words.sort(key=lambda word: (readings(word), word))
        space.vectors(words).tofile(folder / VECTORS_FILE)
        save_words(folder, words)
        runs = [(tags, len(list(run))) for tags, run in groupby(words, readings)]
        (folder / "runs.json").write_text(json.dumps(runs), encoding="ascii")

    return OrdinaryWords(space.derived(f"pool-2-{data_version('not_ordinary')}", build))
