"""SemTag on word vectors.

fit = similarity of the passage, and of its most similar word, less the tag's prior
      + cues: words that express the tag or mention it, less those that are denied
      + agreement between the valences of the passage and the tag
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from semcore.models.word_list import Matrix, unit
from semcore.progress import still_working
from semcore.tagging.anchors import Anchors
from semcore.tagging.embedders import Embedder, Embedding
from semcore.tagging.reader.outputs import TAGS
from semcore.tagging.scored import Scored
from semcore.tagging.similarity import Weights, similarity_fits
from semcore.tagging.tag_sets import TagSet
from semcore.tagging.valence import word_valence
from semcore.text.default_tags import emotions
from semcore.text.negation_words import NEGATORS
from semcore.text.passages import Passage

_WEIGHTS = Weights(best_word=0.2, cue=0.35, agreement=0.1)
_CLEAR_FEELING, _CLEAR_TOPIC = 0.27, 0.08
_MODEL_VALENCE, _WORD_VALENCE = 0.5, 0.75
_VALENCE_NOISE = 0.15
"""A model's reading of valence is faded out below this size, so that flat prose stays near 0."""
_EMOTION_GAIN = 1.5
_KIN_STRENGTH = 0.9
"""What a cue for "annoyed" is worth to a user's tag "anger"."""
_OWN_SHARE, _OWN_SHARE_AMONG_TOPICS = 0.3, 0.5
"""Of a user's tag that names an emotion, how much comes from its own word and not from the data files."""
_BARE_ANSWERS = frozenset("no nope none nothing not comment comments applicable really else much .".split())  # noqa: SIM905


class WordVectorScorer:
    tags: TagSet

    def __init__(self, embedder: Embedder, anchors: Anchors, own: TagSet | None) -> None:
        self._embedder, self._anchors = embedder, anchors
        self.tags = _default_tags(anchors) if own is None else _with_feelings(own, anchors)
        self._threshold = _CLEAR_FEELING if self.tags.is_of_feelings else _CLEAR_TOPIC
        self._spoken_for = defaultdict(list)
        for at, covered in self.tags.feelings.items():
            for emotion in covered:
                self._spoken_for[emotion].append((at, 1.0 if emotion == covered[0] else _KIN_STRENGTH))

    def score(self, passages: Sequence[Passage]) -> list[Scored]:
        return [self._score(passages[at], embedding) for at, embedding in self._embedder.read(passages)]

    def _score(self, passage: Passage, embedding: Embedding) -> Scored:
        still_working()
        if _is_bare_answer(passage.words):
            fits = np.zeros_like(self.tags.valences)
            return Scored(fits, fits - self._threshold, 0.0, lambda _: ())
        anchors = self._anchors
        read = float((embedding.whole - anchors.neutral) @ anchors.valence) if embedding.whole.any() else 0.0
        read *= abs(read) / (abs(read) + _VALENCE_NOISE)
        valence = math.tanh(_MODEL_VALENCE * read + _WORD_VALENCE * word_valence(passage))
        fits, evidence = similarity_fits(passage, embedding, valence, self.tags, _WEIGHTS, self._spoken_for)
        return Scored(fits, fits - self._threshold, valence, evidence, unknown=embedding.unknown)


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


def _is_bare_answer(words: Sequence[str]) -> bool:
    """A survey's "none" or "no comment" has nothing to feel about."""
    return len(words) <= 3 and _BARE_ANSWERS.issuperset(words) and not NEGATORS.isdisjoint(words)
