"""One passage against one set of tags.

fit = similarity of the passage, and of its most similar word, less the tag's prior
      + cues: words that express the tag or mention it, less those that are denied
      + agreement between the valences of the passage and the tag
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semcore.spaces.word_list import Matrix
from semcore.tagging.readers import Reading, Weighting
from semcore.tagging.tag_sets import TagSet
from semcore.tagging.valence import word_valence
from semcore.text.emotions import emotions
from semcore.text.lexicon import lexicon
from semcore.text.negation_words import NEGATORS
from semcore.text.passages import Passage
from semcore.text.tokens import HASH

MAX_EVIDENCE = 3
_VALENCE_NOISE = 0.15
"""A model's reading of valence is faded out below this size, so that flat prose stays near 0."""
_DENIED_CUE, _OPPOSITE_CUE = 0.7, 0.7
_MENTION = 0.5
_FURTHER_CUE = 0.3
_BEFORE_TURN = 0.5
_NEAR_THE_BEST = 0.85
_COMMON_RARITY = 3.5
_DENIAL_REACH = 7
_CONTRADICTION = 1.0
_BARE_ANSWERS = frozenset(
    {
        "no",
        "nope",
        "none",
        "nothing",
        "not",
        "comment",
        "comments",
        "applicable",
        "really",
        "else",
        "much",
        ".",
    }
)


class Cue(NamedTuple):
    strength: float
    start: int
    stop: int


class Scored(NamedTuple):
    passage: Passage
    fits: Matrix
    valence: float
    cues: dict[int, list[Cue]]
    word_fits: Matrix
    positions: list[int]
    unknown: Sequence[str]


def score(passage: Passage, reading: Reading, tags: TagSet, weighting: Weighting) -> Scored:
    similarities = reading.whole.dot(tags.matrix)
    word_fits = reading.words.dot(tags.matrix)
    if _is_bare_answer(passage):
        return Scored(passage, np.zeros_like(tags.valences), 0.0, {}, word_fits, reading.positions, ())
    read = 0.0
    if reading.positions or reading.whole.any():
        read = similarities.item(-1) - tags.priors.item(-1)
        if reading.positions:
            similarities += weighting.best_word * (np.maximum.reduce(word_fits) - similarities)
        similarities -= tags.priors
    read *= abs(read) / (abs(read) + _VALENCE_NOISE)
    valence = math.tanh(weighting.model_valence * read + weighting.word_valence * word_valence(passage))
    fits = similarities[:-1] + (weighting.agreement * valence) * tags.valences
    if passage.has_foreign_denial:
        # No rule sees "nicht traurig", which stays near "sad" although its valence turns.
        fits += _CONTRADICTION * np.minimum(valence * tags.valences, 0)
    cues = _cues(passage, tags)
    for column, found in cues.items():
        fits[column] = fits.item(column) + weighting.cue * _combined(found)
    return Scored(passage, fits, valence, cues, word_fits, reading.positions, reading.unknown)


def _is_bare_answer(passage: Passage) -> bool:
    """A survey's "none" or "no comment" has nothing to feel about."""
    words = passage.words
    return len(words) <= 3 and _BARE_ANSWERS.issuperset(words) and not NEGATORS.isdisjoint(words)


def evidence(scored: Scored, column: int, tags: TagSet) -> tuple[str, ...]:
    """The tag's cues, and unless one of them settles it, the other words that pulled toward the tag."""
    passage = scored.passage
    cues = [cue for cue in scored.cues.get(column, ()) if cue.strength > 0]
    cues.sort(key=lambda cue: -cue.strength)
    spans = [(cue.start, cue.stop) for cue in cues]
    if not (cues and cues[0].strength > _MENTION):
        taken = {at for start, stop in spans for at in range(start, stop)}
        others = _agreeing_terms(passage, tags.valences.item(column)) or _similar_words(scored, column)
        spans += [span for span in others if span[0] not in taken]
    quotes: dict[str, str] = {}
    for start, stop in spans:
        quote = " ".join(dict.fromkeys(passage.typed[start:stop]))
        is_denied = start in passage.negation.denied and not quote.startswith(HASH)
        quotes.setdefault(quote.lower(), f"{_denial(passage.words, start)} {quote}" if is_denied else quote)
    return tuple(quotes.values())[:MAX_EVIDENCE]


def _denial(words: Sequence[str], at: int) -> str:
    """The "no" of "no friends", the "nobody…" of "nobody came to my party", or else a plain "not"."""
    before = words[max(at - _DENIAL_REACH, 0) : at]
    negator = next((word for word in reversed(before) if word in NEGATORS), "not")
    if negator == "not" or "'" in negator:
        return "not"
    return negator if negator == before[-1] else f"{negator}…"


def _agreeing_terms(passage: Passage, tag_valence: float) -> list[tuple[int, int]]:
    """The terms whose valence has the tag's sign: the denied ones, and for a tag like "positive" all."""
    denied, valences = passage.negation.denied, lexicon().valence
    return [
        (start, stop)
        for text, start, stop in passage.terms
        if (start in denied or abs(tag_valence) > 1)
        and valences.get(text, 0) * tag_valence * (-1 if start in denied else 1) > 0
    ]


def _similar_words(scored: Scored, column: int) -> list[tuple[int, int]]:
    words, rarity = scored.passage.words, lexicon().rarity
    ranked = sorted(zip(scored.word_fits[:, column].tolist(), scored.positions, strict=True), reverse=True)
    # In an encoder, a word like "really" takes on the meaning of its neighbours, but it explains nothing.
    telling = [
        (fit, at)
        for fit, at in ranked[: 2 * MAX_EVIDENCE]
        if words[at] not in NEGATORS and len(words[at]) > 2 and rarity.get(words[at], 9) > _COMMON_RARITY
    ]
    ranked = telling if telling and telling[0][0] >= _NEAR_THE_BEST * ranked[0][0] else ranked[:1]
    return [(at, at + 1) for fit, at in ranked if fit >= _NEAR_THE_BEST * ranked[0][0] > 0]


def _cues(passage: Passage, tags: TagSet) -> dict[int, list[Cue]]:
    found: dict[int, list[Cue]] = {}
    denied, known = passage.negation.denied, lexicon().cues
    turn = passage.turn
    for text, start, stop in passage.terms:
        if text not in known or (start not in denied and passage.negation.rewording.get(start) == ""):
            continue
        for emotion, strength in known[text].items():
            if start < turn:
                strength *= _BEFORE_TURN
            force = -_DENIED_CUE * strength if start in denied else strength
            for column, share in tags.spoken_for.get(emotion, ()):
                found.setdefault(column, []).append(Cue(force * share, start, stop))
            if start in denied:
                feeling = emotions()[emotion]
                for column, share in tags.spoken_for.get(feeling.denied or "", ()):
                    # "Not proud" is a kind of shame, but "not afraid" is only calm, and no kind of joy.
                    if feeling.valence > 0 or share == 1:
                        found.setdefault(column, []).append(
                            Cue(_OPPOSITE_CUE * strength * share, start, stop)
                        )
    if tags.mentions:
        words = passage.words
        for start, word in enumerate(words):
            for phrase, column in tags.mentions.get(word, ()):
                if words[start : start + len(phrase)] == phrase:
                    force = -_DENIED_CUE if start in denied else _MENTION
                    found.setdefault(column, []).append(Cue(force, start, start + len(phrase)))
    return found


def _combined(cues: list[Cue]) -> float:
    """The strongest cue counts in full and the others a little, so that repeating a word adds little."""
    if len(cues) == 1:
        return cues[0].strength
    strengths = [cue.strength for cue in cues]
    strongest = max(strengths) if max(strengths) > 0 else min(strengths)
    return strongest + _FURTHER_CUE * max(-2.0, min(sum(strengths) - strongest, 2.0))
