"""A text as paragraphs, and a paragraph as passages short enough to have one feeling each."""

from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from semcore.text.lexicon import lexicon
from semcore.text.negation import Negation, find_negation
from semcore.text.tokens import PUNCTUATION, SENTENCE_ENDS, prose_lines, signs, tokenize

WHOLE_PARAGRAPH_TOKENS = 70
"""Up to this length a paragraph is one passage; a longer one is read sentence by sentence."""
_MIN_TOKENS, _MAX_TOKENS = 3, 40


class Term(NamedTuple):
    """A word, phrase or sign that the lexicon knows, at `words[start:stop]`."""

    text: str
    start: int
    stop: int


class Passage(NamedTuple):
    typed: list[str]
    words: list[str]
    negation: Negation
    terms: list[Term]
    turn: int
    """The position of the last "but" that has a term after it, or else 0. What follows counts for more."""


def read_paragraphs(text: str) -> list[tuple[str, list[Passage]]]:
    """Each line that has something to read, as typed and as passages."""
    paragraphs = []
    for line, prose in prose_lines(text):
        typed, words = tokenize(prose)
        passages = [
            _passage(typed[cut], words[cut]) for cut in _cuts(words) if not PUNCTUATION.issuperset(words[cut])
        ]
        if passages:
            paragraphs.append((line, passages))
    return paragraphs


def _cuts(words: list[str]) -> Iterator[slice]:
    start = 0
    if len(words) > WHOLE_PARAGRAPH_TOKENS:
        for at in range(1, len(words)):
            sentence_starts = words[at - 1] in SENTENCE_ENDS and words[at][0].isalnum()
            too_long = at - start >= _MAX_TOKENS and (words[at - 1] == "," or at - start >= 1.5 * _MAX_TOKENS)
            if too_long or (sentence_starts and at - start >= _MIN_TOKENS):
                yield slice(start, at)
                start = at
    yield slice(start, len(words))


def _passage(typed: list[str], words: list[str]) -> Passage:
    # English rules would misread other languages: German "die" and "war" are no cause for grief.
    english = sum(map(lexicon().language.get, words, repeat(0))) >= 0
    negation = find_negation(words) if english else Negation()
    terms = _terms(words, english)
    turn = 0
    if terms and "but" in words:
        turn = max((at for at in range(terms[-1].start) if words[at] == "but"), default=0)
    return Passage(typed, words, negation, terms, turn)


def _terms(words: list[str], english: bool) -> list[Term]:
    known = lexicon()
    valence, cues, phrases = known.valence, known.cues, known.phrases
    terms = []
    stop = 0
    for start, word in enumerate(words):
        if start < stop or not (english or word in signs()):
            continue
        for phrase in phrases.get(word, ()):
            if words[start : start + len(phrase)] == phrase:
                stop = start + len(phrase)
                terms.append(Term(" ".join(phrase), start, stop))
                break
        else:
            if word in valence or word in cues:
                terms.append(Term(word, start, start + 1))
    return terms
