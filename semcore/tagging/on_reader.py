"""Tags on the default model: feelings from the trained reader, and anything else by similarity."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from semcore.models.word_list import Matrix
from semcore.tagging.cues import Span, is_telling, quoted
from semcore.tagging.embedders import Embedder, Embedding
from semcore.tagging.reader.model import MEMBERS, Reader, Reading
from semcore.tagging.reader.outputs import TAGS
from semcore.tagging.scored import Scored
from semcore.tagging.similarity import Weights, similarity_fits
from semcore.tagging.tag_sets import TagSet
from semcore.tagging.valence import valence_features
from semcore.text.default_tags import emotions
from semcore.text.passages import Passage

_LIKELY = 0.5
_LEAST_KIN = 0.01
"""With less of the reading than this, no tag of a list of feelings is even near."""
_FAMILY_KIN, _HEAD_KIN, _VALENCE_KIN = 0.3, 0.4, 0.05


class EmotionScorer:
    tags = None

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def score(self, passages: Sequence[Passage]) -> list[Scored]:
        readings = self._reader.read([passage.words for passage in passages])
        return list(map(self._score, passages, readings))

    def _score(self, passage: Passage, reading: Reading) -> Scored:
        heads = self._reader.heads
        margins = np.full_like(reading.tags, reading.families.max() - heads["clear"].item())
        valence = float(np.clip(heads["valence"] @ valence_features(passage, reading.valence), -1, 1))
        return Scored(reading.tags, margins, valence, partial(_evidence, passage, reading), reading)


class OwnTagScorer:
    """`fitted` holds the weights that training chose for a user's tags."""

    tags: TagSet

    def __init__(
        self, reader: Reader, embedder: Embedder, tags: TagSet, fitted: Mapping[str, Matrix]
    ) -> None:
        self._emotions, self._embedder, self.tags = EmotionScorer(reader), embedder, tags
        self._weights = Weights(*fitted["own.weights"].tolist())
        self._threshold = fitted["own.clear"].item()
        self._kin = _kin(tags, fitted["kinship"])
        self._is_feeling = self._kin.any(axis=0)
        self._reader_share = fitted["own.reader_share"].item(int(tags.is_of_feelings)) * self._is_feeling

    def score(self, passages: Sequence[Passage]) -> list[Scored]:
        felt = self._emotions.score(passages)
        scored = {
            at: self.score_read(passages[at], each, felt[at]) for at, each in self._embedder.read(passages)
        }
        return [scored[at] for at in range(len(passages))]

    def score_read(self, passage: Passage, embedding: Embedding, felt: Scored) -> Scored:
        fits, similar_words = similarity_fits(passage, embedding, felt.valence, self.tags, self._weights, {})
        shares = felt.fits @ self._kin
        fits = (fits + self._reader_share * (shares - fits)).astype(np.float32)
        margins = fits - self._threshold
        if self.tags.is_of_feelings:
            # Clear just when the default tags are, provided that the list has a tag of that kind.
            margins = np.where(self._is_feeling, np.minimum(felt.margins[0], shares - _LEAST_KIN), margins)

        def evidence(at: int) -> tuple[str, ...]:
            is_read = self._kin[felt.fits.argmax(), at] >= _FAMILY_KIN
            return felt.evidence(int(felt.fits.argmax())) if is_read else similar_words(at)

        return felt._replace(fits=fits, margins=margins, evidence=evidence)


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


def _evidence(passage: Passage, reading: Reading, tag: int) -> tuple[str, ...]:
    """The words without which the reading would likely be much weaker, if any of them says something."""
    if tag != reading.tags.argmax():
        return ()
    words = passage.words
    effects = {
        at: effect for at, effect in zip(reading.positions, reading.effects, strict=True) if effect > _LIKELY
    }
    runs: list[Span] = []
    for at in effects:
        start, stop = next(((t.start, t.stop) for t in passage.terms if t.start <= at < t.stop), (at, at + 1))
        if runs and runs[-1][1] >= start:
            start = runs.pop()[0]
        runs.append((start, stop))
    telling = [(start, stop) for start, stop in runs if any(map(is_telling, words[start:stop]))]
    return quoted(passage, sorted(telling, key=lambda run: -max(effects.get(at, 0) for at in range(*run))))
