"""The sentence encoder, run in int8 by CTranslate2."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import ctranslate2
import numpy as np
import sentencepiece

from semcore.spaces.word_list import Matrix

TOKENIZER_FILE = "sentencepiece.bpe.model"
WIDTH = 384
MAX_PIECES = 126
"""The model was trained on 128 tokens, two of which mark the start and the end."""

_START, _END, _UNKNOWN = 0, 2, 3
_TOKENS_PER_BATCH = 512
_MAX_REPLICAS = 8


class Encoder:
    """Safe to call from many threads. A text's vector never depends on what it is batched with."""

    def __init__(self, folder: Path) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        replicas = min(cores, _MAX_REPLICAS)
        self.tokenizer = sentencepiece.SentencePieceProcessor(model_file=str(folder / TOKENIZER_FILE))
        # Replicas share the weights, and on short texts one thread each beats several on one text.
        self._model = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=replicas, intra_threads=1
        )
        self._replicas = replicas

    def pieces(self, text: str) -> list[int]:
        return self.tokenizer.encode(text.encode("utf-8", "replace"))

    def encode(self, texts: Sequence[str]) -> Matrix:
        """The mean token state of each text, not normalised. A long text is read in windows."""
        windows, owners = [], []
        for owner, text in enumerate(texts):
            pieces = self.pieces(text)
            for start in range(0, max(len(pieces), 1), MAX_PIECES):
                windows.append(pieces[start : start + MAX_PIECES])
                owners.append(owner)
        sums = np.zeros((len(texts), WIDTH), np.float32)
        counts = np.zeros((len(texts), 1), np.float32)
        for window, states in self.token_states(windows):
            sums[owners[window]] += states.sum(axis=0)
            counts[owners[window]] += len(states)
        return sums / counts

    def token_states(self, windows: Sequence[Sequence[int]]) -> Iterator[tuple[int, Matrix]]:
        """Yield, in no set order, each window's position and its states: start mark, pieces, end mark."""

        def run(batch: list[int]) -> Iterator[tuple[int, Matrix]]:
            # The model's ids are sentencepiece's moved up by one, with its own id for an unknown piece.
            ids = [[_START, *(p + 1 if p else _UNKNOWN for p in windows[i]), _END] for i in batch]
            return zip(batch, np.array(self._model.forward_batch(ids).last_hidden_state), strict=True)

        batches = _equal_length_batches(windows)
        if len(batches) <= 1:
            yield from chain.from_iterable(map(run, batches))
            return
        # A few batches at a time bound the memory, and let other callers' texts in between.
        step = 8 * self._replicas
        with ThreadPoolExecutor(self._replicas) as pool:
            for start in range(0, len(batches), step):
                yield from chain.from_iterable(pool.map(run, batches[start : start + step]))


def _equal_length_batches(windows: Sequence[Sequence[int]]) -> list[list[int]]:
    """Padding would waste work, and change the rounding that int8 then magnifies."""
    by_length: dict[int, list[int]] = defaultdict(list)
    for position, window in enumerate(windows):
        by_length[len(window) + 2].append(position)
    return [
        positions[start : start + _TOKENS_PER_BATCH // length]
        for length, positions in by_length.items()
        for start in range(0, len(positions), _TOKENS_PER_BATCH // length)
    ]
