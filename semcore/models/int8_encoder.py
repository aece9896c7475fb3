"""An encoder run in int8 by CTranslate2."""

import os
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path

import ctranslate2
import numpy as np
import sentencepiece

from semcore.models.encoder_queue import TOKENS_PER_BATCH, BatchQueue, Ids
from semcore.models.encoders import EncoderRecord
from semcore.models.word_list import Matrix

TOKENIZER_FILE = "sentencepiece.bpe.model"
_MAX_REPLICAS = 8


class Int8Encoder:
    def __init__(self, record: EncoderRecord, folder: Path) -> None:
        self.record = record
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._replicas = min(cores, _MAX_REPLICAS)
        # CTranslate2 stops at AVX2 unless it is told to go further.
        if "X86_V4" in np.show_config("dicts")["SIMD Extensions"].get("found", ()):
            os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")
        self._tokenizer = _tokenizer(record, folder)
        # Replicas share the weights, and on short texts one thread each beats several on one text.
        self._model = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=self._replicas, intra_threads=1
        )
        self._queue = BatchQueue(self._forward, self._replicas)

    def pieces(self, text: str) -> list[int]:
        record, known = self.record, self._tokenizer.encode(text.encode("utf-8", "replace"))
        return [piece + record.piece_offset if piece else record.unknown_id for piece in known]

    def states(self, texts: Sequence[Sequence[int]], step: int = 1) -> Iterator[tuple[int, Matrix, Matrix]]:
        """A long text is read in windows."""
        record = self.record
        starts = [range(0, max(len(text), 1), record.max_pieces) for text in texts]
        places = [(owner, start) for owner, own in enumerate(starts) for start in own]
        windows = [
            [record.start_id, *texts[owner][start : start + record.max_pieces], record.end_id]
            for owner, start in places
        ]
        read: dict[int, dict[int, Matrix]] = defaultdict(dict)
        for window, states in self._window_states(windows, step):
            owner, start = places[window]
            read[owner][start] = states
            if len(read[owner]) == len(starts[owner]):
                parts = [part for _, part in sorted(read.pop(owner).items())]
                mean = np.concatenate(parts).mean(axis=0)
                yield owner, mean, np.concatenate([part[1:-1] for part in parts])

    def _window_states(self, windows: Sequence[Ids], step: int) -> Iterator[tuple[int, Matrix]]:
        under_way: deque[tuple[list[int], Future[list[Matrix]]]] = deque()
        for length, batch in _batches(windows, step):
            under_way.append((batch, self._queue.submit([windows[at] for at in batch], length)))
            # Enough to keep the replicas busy, and few enough to bound the memory.
            if len(under_way) > 2 * self._replicas:
                done, states = under_way.popleft()
                yield from zip(done, states.result(), strict=True)
        for done, states in under_way:
            yield from zip(done, states.result(), strict=True)

    def _forward(self, texts: Sequence[Ids], length: int) -> list[Matrix]:
        ids = np.array([text + [self.record.padding_id] * (length - len(text)) for text in texts], np.int32)
        lengths = np.array([len(text) for text in texts], np.int32)
        output = self._model.forward_batch(*map(ctranslate2.StorageView.from_array, (ids, lengths)))
        padded = np.array(output.last_hidden_state)
        return [states[: len(text)] for states, text in zip(padded, texts, strict=True)]


_tokenizers: dict[str, sentencepiece.SentencePieceProcessor] = {}


def _tokenizer(record: EncoderRecord, folder: Path) -> sentencepiece.SentencePieceProcessor:
    """An encoder and the reader that is trained from it share one, as it takes 60 MB."""
    if record.name not in _tokenizers:
        _tokenizers[record.name] = sentencepiece.SentencePieceProcessor(str(folder / TOKENIZER_FILE))
    return _tokenizers[record.name]


def _batches(windows: Sequence[Sequence[int]], step: int) -> Iterator[tuple[int, list[int]]]:
    """Windows that are padded to one length, with that length.

    Padding changes the rounding, which int8 magnifies, so a window is padded alone as it is in company.
    """
    by_length: dict[int, list[int]] = defaultdict(list)
    for position, window in enumerate(windows):
        by_length[len(window) + -len(window) % step].append(position)
    for length, positions in by_length.items():
        size = TOKENS_PER_BATCH // length
        yield from ((length, positions[start : start + size]) for start in range(0, len(positions), size))
