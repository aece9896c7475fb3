"""Gladwin's SemTag: a tag wins by its similarity to the passage.

fit = similarity of the passage, and of its most similar word, less the tag's prior
      + cues: words that express the tag or mention it, less those that are denied
      + agreement between the valences of the passage and the tag
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from semcore.models.word_list import Matrix, unit
from semcore.progress import still_working
from semcore.tagging.anchors import Anchors
from semcore.tagging.cues import combined, find_cues, similarity_evidence
from semcore.tagging.embedders import Embedder, Embedding
from semcore.tagging.reader.outputs import TAGS
from semcore.tagging.scored import Scored
from semcore.tagging.tag_sets import TagSet
from semcore.tagging.valence import word_valence
from semcore.text.default_tags import emotions
from semcore.text.negation_words import NEGATORS
from semcore.text.passages import Passage


class Weighting(NamedTuple):
    """How far a kind of model is trusted, against the lexicon, and how well a tag must fit."""

    best_word: float
    """The share of the similarity that is the most similar word's, and not the whole passage's."""
    cue: float
    agreement: float
    model_valence: float
    word_valence: float
    clear_feeling: float
    clear_topic: float


ON_WORD_VECTORS = Weighting(
    best_word=0.2,
    cue=0.35,
    agreement=0.1,
    model_valence=0.5,
    word_valence=0.75,
    clear_feeling=0.27,
    clear_topic=0.08,
)
ON_AN_ENCODER = Weighting(
    best_word=0.4,
    cue=0.3,
    agreement=0.15,
    model_valence=0.85,
    word_valence=0.52,
    clear_feeling=0.39,
    clear_topic=0.15,
)
_VALENCE_NOISE = 0.15
"""A model's reading of valence is faded out below this size, so that flat prose stays near 0."""
_EMOTION_GAIN = 1.5
_KIN_STRENGTH = 0.9
"""What a cue for "annoyed" is worth to a user's tag "anger"."""
_OWN_SHARE, _OWN_SHARE_AMONG_TOPICS = 0.3, 0.5
"""Of a user's tag that names an emotion, how much comes from its own word and not from the data files."""
_BARE_ANSWERS = frozenset("no nope none nothing not comment comments applicable really else much .".split())  # noqa: SIM905


class SimilarityScorer:
    tags: TagSet

    def __init__(
        self, embedder: Embedder, anchors: Anchors, weighting: Weighting, own: TagSet | None
    ) -> None:
        self._embedder, self._anchors, self._weighting = embedder, anchors, weighting
        self.tags = _default_tags(anchors) if own is None else _with_feelings(own, anchors)
        self.threshold = weighting.clear_feeling if self.tags.is_of_feelings else weighting.clear_topic
        self._spoken_for = defaultdict(list)
        for at, covered in self.tags.feelings.items():
            for emotion in covered:
                self._spoken_for[emotion].append((at, 1.0 if emotion == covered[0] else _KIN_STRENGTH))

    def score(self, passages: Sequence[Passage]) -> list[Scored]:
        return [
            self.score_embedded(passages[at], embedding, self.valence(passages[at], embedding))
            for at, embedding in self._embedder.read(passages)
        ]

    def valence(self, passage: Passage, embedding: Embedding) -> float:
        if is_bare_answer(passage.words):
            return 0.0
        anchors, weights = self._anchors, self._weighting
        read = float((embedding.whole - anchors.neutral) @ anchors.valence) if embedding.whole.any() else 0.0
        read *= abs(read) / (abs(read) + _VALENCE_NOISE)
        return math.tanh(weights.model_valence * read + weights.word_valence * word_valence(passage))

    def score_embedded(self, passage: Passage, embedding: Embedding, valence: float) -> Scored:
        still_working()
        tags, weights = self.tags, self._weighting
        if is_bare_answer(passage.words):
            fits = np.zeros_like(tags.valences)
            return Scored(fits, fits - self.threshold, 0.0, lambda _: ())
        fits, word_fits = tags.vectors @ embedding.whole, embedding.words @ tags.vectors.T
        if embedding.positions:
            fits += weights.best_word * (np.max(word_fits, axis=0) - fits)
        if embedding.whole.any():
            fits -= tags.priors
        fits += weights.agreement * valence * tags.valences
        cues = find_cues(passage, self._spoken_for, tags.mentions)
        for at, found in cues.items():
            fits[at] += weights.cue * combined(found)

        def evidence(at: int) -> tuple[str, ...]:
            by_word = dict(zip(embedding.positions, word_fits[:, at].tolist(), strict=True))
            return similarity_evidence(passage, cues.get(at, ()), by_word, tags.valences.item(at))

        return Scored(fits, fits - self.threshold, valence, evidence, unknown=embedding.unknown)


def _default_tags(anchors: Anchors) -> TagSet:
    vectors = _EMOTION_GAIN * anchors.emotions
    valences = np.array([emotion.valence for emotion in emotions().values()], np.float32)
    feelings = {at: [tag] for at, tag in enumerate(TAGS)}
    return TagSet(TAGS, vectors, vectors @ anchors.neutral, valences, {}, feelings, is_of_feelings=True)


def _with_feelings(own: TagSet, anchors: Anchors) -> TagSet:
    """A tag that names a feeling is moved toward the default tags that it covers."""
    vectors, priors = own.vectors.copy(), own.priors.copy()
    feelings = {at: covered if own.is_of_feelings else covered[:1] for at, covered in own.feelings.items()}
    share = _OWN_SHARE if own.is_of_feelings else _OWN_SHARE_AMONG_TOPICS
    for at, covered in feelings.items():
        rows: Matrix = anchors.emotions[[TAGS.index(emotion) for emotion in covered]]
        feeling = _EMOTION_GAIN * unit(rows[0] + rows.mean(axis=0))
        vectors[at] = share * vectors[at] + (1 - share) * feeling
        priors[at] = share * priors[at] + (1 - share) * feeling @ anchors.neutral
    return replace(own, vectors=vectors, priors=priors, feelings=feelings)


def is_bare_answer(words: Sequence[str]) -> bool:
    """A survey's "none" or "no comment" has nothing to feel about."""
    return len(words) <= 3 and _BARE_ANSWERS.issuperset(words) and not NEGATORS.isdisjoint(words)
