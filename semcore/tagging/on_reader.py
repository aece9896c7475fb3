"""Tags on the default model: the trained reader's view, joined with SemTag's on the untrained encoder."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from semcore.models.word_list import Matrix
from semcore.tagging.anchors import Anchors
from semcore.tagging.by_similarity import ON_AN_ENCODER, SimilarityScorer, is_bare_answer
from semcore.tagging.embedders import Embedder, Embedding
from semcore.tagging.reader.evidence import evidence_for
from semcore.tagging.reader.model import MEMBERS, Reader, Reading, family_log_odds, logistic
from semcore.tagging.reader.outputs import FAMILY_OF_TAG, TAGS
from semcore.tagging.scored import Scored
from semcore.tagging.tag_sets import TagSet
from semcore.text.default_tags import emotions
from semcore.text.passages import Passage

_SHARE_OF_VALENCE, _SHARE_OF_OWN_TAGS = 0.45, 0.2
"""The reader's. A probability spreads about three times as widely as a fit, so a fifth weighs much."""
_LEAST_KIN = 0.04
"""With less of the reading than this, no tag of a list of feelings is even near."""
_FAMILY_KIN, _HEAD_KIN, _VALENCE_KIN = 0.3, 0.4, 0.05


class Views(NamedTuple):
    passage: Passage
    reading: Reading
    embedding: Embedding
    valence: float
    family_fits: Matrix
    """Of each family's most similar tag."""


class EmotionScorer:
    tags = None

    def __init__(self, reader: Reader, embedder: Embedder, anchors: Anchors) -> None:
        self.reader, self._embedder = reader, embedder
        self._similarity = SimilarityScorer(embedder, anchors, ON_AN_ENCODER, None)

    def score(self, passages: Sequence[Passage]) -> list[Scored]:
        return list(map(self.joined, self.views(passages)))

    def views(self, passages: Sequence[Passage]) -> Iterator[Views]:
        readings = self.reader.read([passage.words for passage in passages])
        embeddings = dict(self._embedder.read(passages))
        for at, (passage, reading) in enumerate(zip(passages, readings, strict=True)):
            valence = self._similarity.valence(passage, embeddings[at])
            valence = 0.0 if is_bare_answer(passage.words) else _joined_valence(reading.valence, valence)
            fits = self._similarity.score_embedded(passage, embeddings[at], valence).fits
            yield Views(
                passage,
                reading,
                embeddings[at],
                valence,
                np.where(MEMBERS, fits[:, None], -np.inf).max(axis=0),
            )

    def joined(self, views: Views) -> Scored:
        heads, reading = self.reader.heads, views.reading
        log_odds = family_log_odds(reading.log_odds)
        families = logistic(heads["family.weights"] @ (log_odds, views.family_fits) + heads["family.bias"])
        odds = np.exp(heads["tag.slope"] * reading.log_odds)
        chances = odds * (families / (odds @ MEMBERS))[FAMILY_OF_TAG]
        # Whether there is a feeling at all is for the reader alone, as a word such as "Joy" misleads SemTag.
        margin = -1 if is_bare_answer(views.passage.words) else log_odds.max() - heads["clear"].item()
        margins = np.full_like(chances, margin)
        return Scored(chances, margins, views.valence, partial(evidence_for, views.passage, reading), reading)


class OwnTagScorer:
    tags: TagSet

    def __init__(self, default: EmotionScorer, similarity: SimilarityScorer) -> None:
        self._emotions, self._similarity, self.tags = default, similarity, similarity.tags
        self._kin = _kin(self.tags, default.reader.heads["kinship"])
        self._is_feeling = self._kin.any(axis=0)

    def score(self, passages: Sequence[Passage]) -> list[Scored]:
        return list(map(self._score, self._emotions.views(passages)))

    def _score(self, views: Views) -> Scored:
        felt = self._emotions.joined(views)
        similar = self._similarity.score_embedded(views.passage, views.embedding, views.valence)
        shares, feeling = felt.fits @ self._kin, int(felt.fits.argmax())
        fits = (similar.fits + _SHARE_OF_OWN_TAGS * self._is_feeling * (shares - similar.fits)).astype(
            np.float32
        )
        margins = fits - ON_AN_ENCODER.clear_topic
        if self.tags.is_of_feelings:
            # Clear just when the default tags are, provided that the list has a tag of that kind.
            nearness = shares.max() / felt.fits.sum() - _LEAST_KIN
            margins = np.where(self._is_feeling, min(felt.margins[0], nearness), margins)

        def evidence(at: int) -> tuple[str, ...]:
            return felt.evidence(feeling) if self._kin[feeling, at] >= _FAMILY_KIN else similar.evidence(at)

        return felt._replace(fits=fits, margins=margins, evidence=evidence)


def _joined_valence(read: float, similar: float) -> float:
    """Where they disagree, a strong reading prevails: SemTag finds "everyone is happy but me" pleasant."""
    read = min(max(read, -1), 1)
    share = _SHARE_OF_VALENCE + (1 - _SHARE_OF_VALENCE) * abs(read) * (read * similar < 0)
    return share * read + (1 - share) * similar


def _kin(tags: TagSet, kinship: Matrix) -> Matrix:
    """How much of each default tag's probability counts for each of a user's tags."""
    kin = np.zeros((len(TAGS), len(tags.names)), np.float32)
    signs = np.sign([emotion.valence for emotion in emotions().values()])
    for at, covered in tags.feelings.items():
        rows = [TAGS.index(emotion) for emotion in covered]
        kin[:, at] = _FAMILY_KIN * MEMBERS @ MEMBERS[rows[0]]
        if tags.is_of_feelings:
            kin[:, at] += _HEAD_KIN * kinship[rows[0]].clip(min=0) + _VALENCE_KIN * (
                signs * signs[rows[0]] >= 0
            )
        kin[rows, at] = 1
    return kin
