"""One passage against one set of tags.

fit = similarity of the passage, and of its most similar word, less the tag's prior
      + cues: words that express the tag or mention it, less those that are denied
      + agreement between the valences of the passage and the tag
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from semcore.spaces.word_list import Matrix
from semcore.tagging.readers import Reading, Weighting
from semcore.tagging.tag_sets import TagSet
from semcore.tagging.valence import word_valence
from semcore.text.emotions import emotions
from semcore.text.lexicon import lexicon
from semcore.text.passages import Passage

MAX_EVIDENCE = 3
NOISE = 0.15
DENIED_CUE = 0.7
OPPOSITE_CUE = 0.7
MENTION = 0.5
FURTHER_CUE = 0.3
_LEAST_SIMILARITY = 0.1
_NEAR_THE_BEST = 0.85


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
    similarities = reading.whole @ tags.matrix
    word_fits = reading.words @ tags.matrix
    if reading.positions or reading.whole.any():
        similarities -= tags.priors
    read = float(similarities[-1])
    read *= abs(read) / (abs(read) + NOISE + 1e-9)
    valence = math.tanh(weighting.model_valence * read + weighting.word_valence * word_valence(passage))
    if weighting.best_word and reading.positions:
        similarities += weighting.best_word * (word_fits.max(axis=0) - tags.priors - similarities)
    fits = similarities[:-1] + (weighting.agreement * valence) * tags.valences
    cues = _cues(passage, tags)
    for column, found in cues.items():
        fits[column] += weighting.cue * _combined(found)
    return Scored(passage, fits, valence, cues, word_fits, reading.positions, reading.unknown)


def evidence(scored: Scored, column: int) -> tuple[str, ...]:
    """The tag's cues, and then the words that are most similar to it."""
    passage = scored.passage
    cues = sorted(
        (cue for cue in scored.cues.get(column, ()) if cue.strength > 0), key=lambda cue: -cue.strength
    )
    spans = [(cue.start, cue.stop) for cue in cues]
    ranked = sorted(zip(scored.word_fits[:, column].tolist(), scored.positions, strict=True), reverse=True)
    if ranked and not (cues and cues[0].strength >= 1):
        least = max(_NEAR_THE_BEST * ranked[0][0], _LEAST_SIMILARITY)
        taken = {at for start, stop in spans for at in range(start, stop)}
        spans += [(at, at + 1) for fit, at in ranked[:MAX_EVIDENCE] if fit >= least and at not in taken]
    quotes: dict[str, str] = {}
    for start, stop in spans:
        quote = " ".join(dict.fromkeys(passage.typed[start:stop]))
        quotes.setdefault(quote.lower(), f"not {quote}" if start in passage.negation.denied else quote)
    return tuple(quotes.values())[:MAX_EVIDENCE]


def _cues(passage: Passage, tags: TagSet) -> dict[int, list[Cue]]:
    found: dict[int, list[Cue]] = {}
    denied, known = passage.negation.denied, lexicon().cues
    for text, start, stop in passage.terms:
        if text not in known:
            continue
        for emotion, strength in known[text].items():
            meanings = [(emotion, strength)]
            if start in denied:
                meanings = [(emotion, -DENIED_CUE * strength)]
                if opposite := emotions()[emotion].denied:
                    meanings.append((opposite, OPPOSITE_CUE * strength))
            for meaning, force in meanings:
                for column, share in tags.spoken_for.get(meaning, ()):
                    found.setdefault(column, []).append(Cue(force * share, start, stop))
    if tags.mentions:
        words = passage.words
        for start, word in enumerate(words):
            for phrase, column in tags.mentions.get(word, ()):
                if words[start : start + len(phrase)] == phrase:
                    force = -DENIED_CUE if start in denied else MENTION
                    found.setdefault(column, []).append(Cue(force, start, start + len(phrase)))
    return found


def _combined(cues: list[Cue]) -> float:
    """The strongest cue counts in full and the others a little, so that repeating a word adds little."""
    if len(cues) == 1:
        return cues[0].strength
    strengths = [cue.strength for cue in cues]
    strongest = max(strengths) if max(strengths) > 0 else min(strengths)
    return strongest + FURTHER_CUE * max(-2.0, min(sum(strengths) - strongest, 2.0))
