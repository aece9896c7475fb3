"""What turns the network's outputs into probabilities and decisions, fitted on texts that it never saw.

All of it is fitted to the 8-bit model that users run.
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

import semcore
from semcore.models.embedded_space import EmbeddedSpace
from semcore.models.word_list import Matrix
from semcore.tagging.anchors import load_anchors
from semcore.tagging.embedders import EncoderEmbedder
from semcore.tagging.on_reader import EmotionScorer, Views
from semcore.tagging.reader import outputs as layout
from semcore.tagging.reader.model import MEMBERS, Reader, family_log_odds
from semcore.text.passages import read_paragraphs
from training.reader.corpus import HeldBack
from training.reader.examples import NONE
from training.reader.targets import from_labels

_FALSE_ALARMS = 0.015
"""Of messages that are not serious, hard negatives among them, the share that may be taken for serious."""
_INVENTED = 0.032
"""Of messages with no feeling, misleading ones among them, the share that may be given one."""
_CAUTION = 0.6
"""Held-back texts are of the kinds that were trained on. On other kinds the reader is right less often."""


def calibrate(reader: Reader, held_back: HeldBack) -> dict[str, Matrix]:
    space = semcore.load().space
    assert isinstance(space, EmbeddedSpace)
    embedder = EncoderEmbedder(space.encoder)
    scorer = EmotionScorer(reader, embedder, load_anchors(space, embedder))
    messages, comments = (
        [row for row in rows if read_paragraphs(row.text)]
        for rows in (held_back.messages, held_back.comments)
    )
    written, real = (
        list(scorer.views([read_paragraphs(row.text)[0][1][0] for row in rows]))
        for rows in (messages, comments)
    )
    weights, bias = _platt(real, from_labels(comments).families.numpy())
    log_odds = np.array([views.reading.log_odds for views in (*written, *real)])
    tags, own = from_labels([*messages, *comments]).tags.numpy(), slice(len(messages))
    alarms = [
        views.reading.concerns.sum()
        for views, row in zip(written, messages, strict=True)
        if row.concern == NONE
    ]
    fitted = {
        "family.weights": weights * (_CAUTION, 1),
        "family.bias": bias,
        "tag.slope": _tag_slope(log_odds, tags[:, 1:]),
        "clear": np.quantile(family_log_odds(log_odds[own]).max(axis=1)[tags[own, 0] > 0.5], 1 - _INVENTED),
        "serious": np.quantile(alarms, 1 - _FALSE_ALARMS),
        "kinship": _kinship(reader),
    }
    return {name: np.array(value, np.float32, ndmin=1) for name, value in fitted.items()}


def _platt(texts: Sequence[Views], shares: Matrix) -> tuple[Matrix, float]:
    """The weights of the reader and of SemTag, which are the same for all families (Platt 1999)."""
    both = np.concatenate(
        [np.column_stack([family_log_odds(each.reading.log_odds), each.family_fits]) for each in texts]
    )
    weights = np.concatenate([shares.ravel(), 1 - shares.ravel()])
    line = LogisticRegression(C=1e3).fit(
        np.tile(both, (2, 1)), np.repeat([1, 0], shares.size), sample_weight=weights
    )
    return line.coef_[0], line.intercept_.item()


def _tag_slope(log_odds: Matrix, shares: Matrix) -> float:
    """The inverse temperature at which tags are best predicted within their family."""

    def surprise(slope: float) -> float:
        families = MEMBERS.T.astype(bool)
        return -sum(
            (shares[:, own] * log_softmax(slope * log_odds[:, own], axis=1)).sum() for own in families
        )

    return minimize_scalar(surprise, bounds=(0.2, 2)).x


def _kinship(reader: Reader) -> Matrix:
    """How alike the reader takes each two tags to be: the cosine of their rows in its head."""
    rows = reader.heads["head.weight"][layout.TAG_COLUMNS]
    return np.corrcoef(rows - rows.mean(axis=0))
