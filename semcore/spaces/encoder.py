"""The sentence encoder, run in int8 by CTranslate2."""

import os
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path

import ctranslate2
import numpy as np
import sentencepiece

from semcore.spaces.encoder_queue import TOKENS_PER_BATCH, BatchQueue, Ids
from semcore.spaces.word_list import Matrix

TOKENIZER_FILE = "sentencepiece.bpe.model"
WIDTH = 384
MAX_PIECES = 126
"""The model was trained on 128 tokens, two of which mark the start and the end."""

_START, _PADDING, _END, _UNKNOWN = 0, 1, 2, 3
_MAX_REPLICAS = 8


class Encoder:
    """Safe to call from many threads. A text's vector never depends on what it is batched with."""

    def __init__(self, folder: Path) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._replicas = min(cores, _MAX_REPLICAS)
        # CTranslate2 stops at AVX2 unless it is told to go further.
        if "X86_V4" in np.show_config("dicts")["SIMD Extensions"].get("found", ()):
            os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")
        self._tokenizer = sentencepiece.SentencePieceProcessor(model_file=str(folder / TOKENIZER_FILE))
        # Replicas share the weights, and on short texts one thread each beats several on one text.
        self._model = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=self._replicas, intra_threads=1
        )
        self._queue = BatchQueue(self._forward, self._replicas)

    def pieces(self, text: str) -> list[int]:
        return self._tokenizer.encode(text.encode("utf-8", "replace"))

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

    def token_states(self, windows: Sequence[Sequence[int]], step: int = 1) -> Iterator[tuple[int, Matrix]]:
        """Yield, in no set order, each window's position and its states: start mark, pieces, end mark.

        Windows are padded to a multiple of `step`: a larger one lets more callers' texts share a batch.
        """
        under_way: deque[tuple[list[int], Future[list[Matrix]]]] = deque()
        for length, batch in _batches(windows, step):
            # The model's ids are sentencepiece's moved up by one, with its own id for an unknown piece.
            ids = [[_START, *[p + 1 if p else _UNKNOWN for p in windows[at]], _END] for at in batch]
            under_way.append((batch, self._queue.submit(ids, length)))
            # Enough to keep the replicas busy, and few enough to bound the memory.
            if len(under_way) > 2 * self._replicas:
                done, states = under_way.popleft()
                yield from zip(done, states.result(), strict=True)
        for done, states in under_way:
            yield from zip(done, states.result(), strict=True)

    def _forward(self, texts: Sequence[Ids], length: int) -> list[Matrix]:
        ids = np.array([text + [_PADDING] * (length - len(text)) for text in texts], np.int32)
        lengths = np.array([len(text) for text in texts], np.int32)
        output = self._model.forward_batch(*map(ctranslate2.StorageView.from_array, (ids, lengths)))
        padded = np.array(output.last_hidden_state)
        return [states[: len(text)] for states, text in zip(padded, texts, strict=True)]


def _batches(windows: Sequence[Sequence[int]], step: int) -> Iterator[tuple[int, list[int]]]:
    """Windows that are padded to one length, with that length.

    Padding changes the rounding, which int8 magnifies, so a window is padded alone as it is in company.
    """
    by_length: dict[int, list[int]] = defaultdict(list)
    for position, window in enumerate(windows):
        tokens = len(window) + 2
        by_length[tokens + -tokens % step].append(position)
    for length, positions in by_length.items():
        size = TOKENS_PER_BATCH // length
        yield from ((length, positions[start : start + size]) for start in range(0, len(positions), size))
