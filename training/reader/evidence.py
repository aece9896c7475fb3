"""Which words move a reading.

Leaving out each word in turn would make reading ten times slower. So that is done here, and a small
network learns to foresee the outcome from the states of a single pass.
"""

from collections.abc import Sequence

import numpy as np
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from semcore.models.word_list import Matrix
from semcore.tagging.reader import outputs as layout
from semcore.tagging.reader.model import Reader, evidence_features, family_log_odds
from semcore.text.tokens import plain_words

_MOST_WORDS = 22
_HIDDEN = 48
_LEAST_DROP = 1.2
"""In the log-odds of the likeliest family: from .8 to about .55."""


def fit_evidence(reader: Reader, texts: Sequence[str], seed: int) -> dict[str, Matrix]:
    features, drops = left_out_in_turn(reader, texts)
    scaler = StandardScaler().fit(features)
    network = MLPClassifier((_HIDDEN,), alpha=0.3, early_stopping=True, random_state=seed)
    network.fit(scaler.transform(features), drops > _LEAST_DROP)
    first = network.coefs_[0] / scaler.scale_[:, None]
    layers = {
        "evidence.0.weight": first,
        "evidence.0.bias": network.intercepts_[0] - scaler.mean_ @ first,
        "evidence.1.weight": network.coefs_[1],
        "evidence.1.bias": network.intercepts_[1],
    }
    return {name: np.ascontiguousarray(weights, np.float32) for name, weights in layers.items()}


def left_out_in_turn(reader: Reader, texts: Sequence[str]) -> tuple[Matrix, Matrix]:
    """For each word of the texts that have a feeling: its features, and the drop when it is left out."""
    passages = [words for words in map(plain_words, texts) if len(words) <= _MOST_WORDS]
    features, shorter, before = [], [], []
    for at, whole, states, positions in reader.states(passages):
        outputs = reader.outputs(whole)
        family = layout.FAMILY_OF_TAG[outputs[layout.TAG_COLUMNS].argmax()]
        if (log_odds := family_log_odds(outputs)[family]) > -1:
            words = passages[at]
            features.append(evidence_features(whole, states, outputs, reader.heads["head.weight"]))
            shorter += [[word for word in words if word != words[gone]] for gone in positions]
            before += [(family, log_odds)] * len(positions)
    drops = np.empty(len(shorter), np.float32)
    for at, whole, *_ in reader.states(shorter):
        family, log_odds = before[at]
        drops[at] = log_odds - family_log_odds(reader.outputs(whole))[family]
    return np.concatenate(features), drops
