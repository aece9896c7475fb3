"""Valence from the lexicon, by the rules of VADER (Hutto & Gilbert 2014) with a true scope for negation."""

import math
from collections.abc import Sequence

from semcore.text.lexicon import lexicon
from semcore.text.passages import Passage

# These four are the averages that Hutto & Gilbert measured.
_CAPITALS, _EXCLAMATION, _MAX_EXCLAMATIONS, _DENIAL = 0.733, 0.292, 4, -0.74
_BEFORE_BUT, _AFTER_BUT = 0.5, 1.5
_DENIED_BAD = -0.5
""" "Not bad" is less good than "not good" is bad."""
_FLAT = 0.15


def word_valence(passage: Passage) -> float:
    """From -1 to 1. One strong word colours a short passage more than a long one."""
    known, words, negation = lexicon(), passage.words, passage.negation
    total = 0.0
    for text, start, stop in passage.terms:
        value = known.valence.get(text)
        if not value or text in known.boosts or negation.only_frames(start):
            continue
        if text == "no" and stop in negation.denied:
            continue
        strength = abs(value) + (_CAPITALS if text.isalpha() and passage.typed[start].isupper() else 0)
        for before in words[max(start - 2, 0) : start]:
            strength += known.boosts.get(before, 0)
        if start in negation.denied:
            strength *= _DENIAL if value > 0 else _DENIED_BAD
        if passage.turn:
            strength *= _BEFORE_BUT if start < passage.turn else _AFTER_BUT
        total += strength if value > 0 else -strength
    if total:
        total += math.copysign(_EXCLAMATION * min(words.count("!"), _MAX_EXCLAMATIONS), total)
    return math.tanh(total / math.sqrt(len(words) + 4))


def overall(valences: Sequence[float]) -> float:
    """A mean in which flat passages count for little, so that they do not drown the others."""
    if len(valences) == 1:
        return valences[0]
    weights = [max(abs(valence) - _FLAT, 0.01) for valence in valences]
    return sum(map(float.__mul__, weights, valences)) / (sum(weights) or 1)
