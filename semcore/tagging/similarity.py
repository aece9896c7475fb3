"""Gladwin's SemTag: a tag wins by its similarity to the passage."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from semcore.models.word_list import Matrix
from semcore.tagging.cues import SpokenFor, combined, find_cues, similarity_evidence
from semcore.tagging.embedders import Embedding
from semcore.tagging.tag_sets import TagSet
from semcore.text.passages import Passage


class Weights(NamedTuple):
    best_word: float
    """The share of the similarity that is the most similar word's, and not the whole passage's."""
    cue: float
    agreement: float
    """Between the valences of the passage and the tag."""


def similarity_fits(
    passage: Passage,
    embedding: Embedding,
    valence: float,
    tags: TagSet,
    weights: Weights,
    spoken_for: SpokenFor,
) -> tuple[Matrix, Callable[[int], tuple[str, ...]]]:
    """Each tag's fit, and what gives the words behind one."""
    fits, word_fits = tags.vectors @ embedding.whole, embedding.words @ tags.vectors.T
    if embedding.positions:
        fits += weights.best_word * (np.max(word_fits, axis=0) - fits)
    if embedding.whole.any():
        fits -= tags.priors
    fits += weights.agreement * valence * tags.valences
    cues = find_cues(passage, spoken_for, tags.mentions)
    for at, found in cues.items():
        fits[at] += weights.cue * combined(found)

    def evidence(at: int) -> tuple[str, ...]:
        by_word = dict(zip(embedding.positions, word_fits[:, at].tolist(), strict=True))
        return similarity_evidence(passage, cues.get(at, ()), by_word, tags.valences.item(at))

    return fits, evidence
