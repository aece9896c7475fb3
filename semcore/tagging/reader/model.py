"""Running the reader: the base encoder with its trained adapters, and the heads that follow it."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from semcore.cache import cache_folder, prepared
from semcore.data import DATA
from semcore.models.encoders import MINILM, Encoder
from semcore.models.word_list import Matrix
from semcore.tagging.reader import outputs as layout
from semcore.tagging.word_states import word_states
from semcore.text.spoken import with_signs_glossed

BASE = MINILM
ADAPTERS_FILE = DATA / "reader" / "adapters.safetensors"
HEADS_FILE = DATA / "reader" / "heads.safetensors"

MEMBERS = np.eye(len(layout.FAMILIES), dtype=np.float32)[layout.FAMILY_OF_TAG]
"""A row for each tag, with a 1 in its family's column."""


class Reading(NamedTuple):
    """In the orders of `outputs`."""

    log_odds: Matrix
    """Of each tag, against no feeling."""
    concerns: Matrix
    """Probabilities, as are `intents`."""
    intents: Matrix
    valence: float
    positions: list[int]
    effects: Matrix
    """For the word at each of the `positions`: the chance that the reading is much weaker without it."""


class Reader:
    def __init__(self, encoder: Encoder, heads: Mapping[str, Matrix]) -> None:
        self._encoder = encoder
        self.heads = heads

    def read(self, passages: Sequence[Sequence[str]]) -> list[Reading]:
        """Each passage is given as its plain words."""
        readings = {
            at: self._reading(whole, words, places) for at, whole, words, places in self.states(passages)
        }
        return [readings[at] for at in range(len(passages))]

    def states(self, passages: Sequence[Sequence[str]]) -> Iterator[tuple[int, Matrix, Matrix, list[int]]]:
        return word_states(self._encoder, [with_signs_glossed(words) for words in passages])

    def outputs(self, whole: Matrix) -> Matrix:
        return self.heads["head.weight"] @ whole + self.heads["head.bias"]

    def _reading(self, whole: Matrix, words: Matrix, positions: list[int]) -> Reading:
        heads, outputs = self.heads, self.outputs(whole)
        features = evidence_features(whole, words, outputs, heads["head.weight"])
        hidden = np.maximum(features @ heads["evidence.0.weight"] + heads["evidence.0.bias"], 0)
        return Reading(
            outputs[layout.TAG_COLUMNS],
            _against_none(outputs[layout.CONCERN_COLUMNS]),
            _against_none(outputs[layout.INTENT_COLUMNS]),
            outputs.item(layout.VALENCE_COLUMN),
            positions,
            logistic(hidden @ heads["evidence.1.weight"] + heads["evidence.1.bias"])[:, 0],
        )


def family_log_odds(outputs: Matrix) -> Matrix:
    return np.log(np.exp(outputs[..., layout.TAG_COLUMNS]) @ MEMBERS)


def evidence_features(whole: Matrix, words: Matrix, outputs: Matrix, head: Matrix) -> Matrix:
    """For each word: how its state departs from the passage's, and how far toward the likeliest tag."""
    best = int(outputs[layout.TAG_COLUMNS].argmax())
    departures = words - whole
    pulls = departures @ head[best]
    sizes = np.linalg.norm(departures, axis=1)
    shared = np.full((len(words), 3), (outputs[best], pulls.max(initial=0), 10 / max(len(words), 1)))
    ranks = np.column_stack([pulls, pulls - pulls.max(initial=0), sizes, sizes - sizes.max(initial=0)])
    return np.hstack([departures, ranks, shared], dtype=np.float32)


def load_reader() -> Reader:
    """One for the process, whatever models it has. The first use joins the adapters to the base model."""
    return _reader_in(cache_folder())


def adapted_encoder(adapters: Path, folder: Path) -> Encoder:
    from semcore.models.int8_encoder import Int8Encoder

    def build(draft: Path) -> None:
        from semcore.models.encoder_conversion import convert

        saved = load_file(adapters).items()
        convert(
            BASE,
            draft,
            {name: part.astype(np.intp if name.endswith(".rows") else np.float32) for name, part in saved},
        )

    version = hashlib.sha256(adapters.read_bytes()).hexdigest()[:12]
    return Int8Encoder(BASE, prepared(folder / f"reader-{version}", build))


@cache
def _reader_in(folder: Path) -> Reader:
    return Reader(adapted_encoder(ADAPTERS_FILE, folder), load_file(HEADS_FILE))


def logistic(log_odds: Matrix) -> Matrix:
    return (np.tanh(log_odds / 2) + 1) / np.float32(2)


def _against_none(log_odds: Matrix) -> Matrix:
    odds = np.exp(log_odds)
    return odds / (1 + odds.sum())
