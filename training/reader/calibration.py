"""What turns the network's outputs into probabilities and decisions, fitted on texts that it never saw.

All of it is fitted to the 8-bit model that users run.
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import roc_curve

from semcore.models.word_list import Matrix
from semcore.tagging.reader import outputs as layout
from semcore.tagging.reader.model import MEMBERS, Reader, family_log_odds
from semcore.tagging.valence import valence_features
from semcore.text.passages import read_paragraphs
from semcore.text.tokens import plain_words
from training.reader.corpus import HeldBack
from training.reader.examples import NONE, Example
from training.reader.targets import from_labels

_FALSE_ALARMS = 0.02
"""Of messages that are not serious, hard negatives among them, the share that may be taken for serious."""


def calibrate(reader: Reader, held_back: HeldBack) -> dict[str, Matrix]:
    messages, comments, ratings = held_back
    labelled = [*messages, *comments]
    outputs, targets = _outputs(reader, labelled), from_labels(labelled)
    tags, families = targets.tags.numpy(), targets.families.numpy()
    slope, bias = _platt(family_log_odds(outputs), families)
    own = slice(len(messages))
    strongest = 1 / (1 + np.exp(-(slope * family_log_odds(outputs[own]).max(axis=1) + bias)))
    concern_odds = np.exp(outputs[own, layout.CONCERN_COLUMNS]).sum(axis=1)
    is_ordinary = np.array([message.concern == NONE for message in messages])
    fitted = {
        "family.slope": slope,
        "family.bias": bias,
        "tag.slope": _tag_slope(outputs[:, layout.TAG_COLUMNS], tags[:, 1:]),
        "clear": _best_cut(strongest, tags[own, 0] < 0.5),
        "serious": np.quantile((concern_odds / (1 + concern_odds))[is_ordinary], 1 - _FALSE_ALARMS),
        "kinship": _kinship(reader),
        "valence": _valence_weights(reader, ratings),
    }
    return {name: np.array(value, np.float32, ndmin=1) for name, value in fitted.items()}


def _outputs(reader: Reader, examples: Sequence[Example]) -> Matrix:
    found = {at: whole for at, whole, *_ in reader.states([plain_words(each.text) for each in examples])}
    return np.array([reader.outputs(found[at]) for at in range(len(examples))])


def _platt(log_odds: Matrix, shares: Matrix) -> tuple[float, float]:
    """One line for all families, so that their order stays as the network has it (Platt 1999)."""
    both = np.tile(log_odds.ravel(), 2)[:, None]
    weights = np.concatenate([shares.ravel(), 1 - shares.ravel()])
    line = LogisticRegression(C=1e3).fit(both, np.repeat([1, 0], shares.size), sample_weight=weights)
    return line.coef_.item(), line.intercept_.item()


def _tag_slope(log_odds: Matrix, shares: Matrix) -> float:
    """The inverse temperature at which tags are best predicted within their family."""

    def surprise(slope: float) -> float:
        families = MEMBERS.T.astype(bool)
        return -sum(
            (shares[:, own] * log_softmax(slope * log_odds[:, own], axis=1)).sum() for own in families
        )

    return minimize_scalar(surprise, bounds=(0.2, 2)).x


def _best_cut(strongest: Matrix, has_feeling: Matrix) -> float:
    """Where a missed feeling and an invented one weigh the same (Youden's J)."""
    invented, found, cuts = roc_curve(has_feeling, strongest)
    return cuts[(found - invented).argmax()]


def _kinship(reader: Reader) -> Matrix:
    """How alike the reader takes each two tags to be: the cosine of their rows in its head."""
    rows = reader.heads["head.weight"][layout.TAG_COLUMNS]
    return np.corrcoef(rows - rows.mean(axis=0))


def _valence_weights(reader: Reader, ratings: Sequence[Example]) -> Matrix:
    passages = [read_paragraphs(rated.text)[0][1][0] for rated in ratings]
    read = _outputs(reader, ratings)[:, layout.VALENCE_COLUMN]
    features = [valence_features(passage, value) for passage, value in zip(passages, read, strict=True)]
    return LinearRegression(fit_intercept=False).fit(features, [rated.valence for rated in ratings]).coef_
