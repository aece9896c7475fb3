"""The words of a passage that speak for a tag or against it, and how they are quoted as evidence."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from semcore.tagging.tag_sets import Mentions
from semcore.text.default_tags import emotions
from semcore.text.lexicon import lexicon
from semcore.text.negation_words import NEGATORS
from semcore.text.passages import Passage
from semcore.text.tokens import HASH

MAX_EVIDENCE = 3
_DENIED_CUE, _OPPOSITE_CUE = 0.7, 0.7
_MENTION = 0.5
_FURTHER_CUE = 0.3
_BEFORE_TURN = 0.5
_NEAR_THE_BEST = 0.85
_COMMON_RARITY = 3.5
_DENIAL_REACH = 7

Span = tuple[int, int]
SpokenFor = Mapping[str, Sequence[tuple[int, float]]]
"""Each default tag, with the positions of the tags that its cues count for, and how much."""


class Cue(NamedTuple):
    strength: float
    start: int
    stop: int


def similarity_evidence(
    passage: Passage, cues: Sequence[Cue], word_fits: Mapping[int, float], tag_valence: float
) -> tuple[str, ...]:
    """The tag's cues, and unless one of them settles it, the other words that pulled toward the tag."""
    cues = sorted((cue for cue in cues if cue.strength > 0), key=lambda cue: -cue.strength)
    spans = [(cue.start, cue.stop) for cue in cues]
    if not (cues and cues[0].strength > _MENTION):
        taken = {at for start, stop in spans for at in range(start, stop)}
        others = _agreeing_terms(passage, tag_valence) or _similar_words(passage.words, word_fits)
        spans += [span for span in others if span[0] not in taken]
    return quoted(passage, spans)


def quoted(passage: Passage, spans: Iterable[Span]) -> tuple[str, ...]:
    """As typed, and a denied word with its "not"."""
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


def _agreeing_terms(passage: Passage, tag_valence: float) -> list[Span]:
    """The terms whose valence has the tag's sign: the denied ones, and for a tag like "positive" all."""
    denied, valences = passage.negation.denied, lexicon().valence
    return [
        (start, stop)
        for text, start, stop in passage.terms
        if (start in denied or abs(tag_valence) > 1)
        and valences.get(text, 0) * tag_valence * (-1 if start in denied else 1) > 0
    ]


def _similar_words(words: Sequence[str], word_fits: Mapping[int, float]) -> list[Span]:
    ranked = sorted(((fit, at) for at, fit in word_fits.items()), reverse=True)
    least = _NEAR_THE_BEST * ranked[0][0] if ranked else 0
    return [(at, at + 1) for fit, at in ranked if fit >= least > 0 and is_telling(words[at])]


def is_telling(word: str) -> bool:
    """In an encoder, a word like "really" takes on the meaning of its neighbours, but it explains nothing."""
    known = lexicon()
    is_common = known.rarity.get(word, 9) <= _COMMON_RARITY or word in known.boosts or word in known.language
    return word not in NEGATORS and (word in known.cues or not (is_common or word.isdigit()))


def find_cues(passage: Passage, spoken_for: SpokenFor, mentions: Mentions) -> dict[int, list[Cue]]:
    found: dict[int, list[Cue]] = {}
    denied, known = passage.negation.denied, lexicon().cues
    turn = passage.turn
    for text, start, stop in passage.terms:
        if text not in known or (start not in denied and passage.negation.only_frames(start)):
            continue
        for emotion, strength in known[text].items():
            if start < turn:
                strength *= _BEFORE_TURN
            force = -_DENIED_CUE * strength if start in denied else strength
            for column, share in spoken_for.get(emotion, ()):
                found.setdefault(column, []).append(Cue(force * share, start, stop))
            if start in denied:
                feeling = emotions()[emotion]
                for column, share in spoken_for.get(feeling.denied or "", ()):
                    # "Not proud" is a kind of shame, but "not afraid" is only calm, and no kind of joy.
                    if feeling.valence > 0 or share == 1:
                        found.setdefault(column, []).append(
                            Cue(_OPPOSITE_CUE * strength * share, start, stop)
                        )
    if mentions:
        words = passage.words
        for start, word in enumerate(words):
            for phrase, column in mentions.get(word, ()):
                if words[start : start + len(phrase)] == phrase:
                    force = -_DENIED_CUE if start in denied else _MENTION
                    found.setdefault(column, []).append(Cue(force, start, start + len(phrase)))
    return found


def combined(cues: list[Cue]) -> float:
    """The strongest cue counts in full and the others a little, so that repeating a word adds little."""
    if len(cues) == 1:
        return cues[0].strength
    strengths = [cue.strength for cue in cues]
    strongest = max(strengths) if max(strengths) > 0 else min(strengths)
    return strongest + _FURTHER_CUE * max(-2.0, min(sum(strengths) - strongest, 2.0))
