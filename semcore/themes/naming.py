"""Keywords and a label for each theme: the phrases that are common in it and rare in the others."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import log

import numpy as np
from nltk import everygrams
from nltk.stem.snowball import EnglishStemmer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from semcore.models.word_list import Matrix, unit
from semcore.progress import report
from semcore.text import is_offensive, told_apart
from semcore.text.lexicon import lexicon
from semcore.text.tokens import plain_words

Phrase = tuple[str, ...]
"""As stems, so that "card" and "cards" count together."""

_KEYWORDS, _CANDIDATES = 6, 15
_TEXTS_READ, _WORDS_READ = 300, 120
_LONGEST_PHRASE = 3
_PHRASE_BONUS = 0.4
_SECOND_PART = 0.45
"""A label takes a second phrase that has this share of the first one's merit."""
_LONGEST_LABEL = 40
_STOP_WORDS = ENGLISH_STOP_WORDS - {
    "bill",
    "fire",
    "interest",
    "amount",
    "call",
    "name",
    "system",
    "alone",
    "empty",
}
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]+")


def name_themes(
    themes: Sequence[Sequence[str]], vectors_of: Callable[[Sequence[str]], Matrix]
) -> list[tuple[str, tuple[str, ...]]]:
    """Each theme is given as its texts, the most typical first."""
    report("Naming the themes")
    stem = cache(EnglishStemmer().stem)
    spellings: dict[Phrase, Counter[str]] = defaultdict(Counter)
    shares = []
    for texts in themes:
        sample, counts = texts[:: len(texts) // _TEXTS_READ + 1], Counter[Phrase]()
        for text in sample:
            found = {tuple(map(stem, words)): " ".join(words) for words in _phrases(text)}
            counts.update(found.keys())
            for phrase, spelling in found.items():
                spellings[phrase][spelling] += 1
        least = 2 if max(counts.values(), default=0) > 1 else 1
        shares.append({phrase: count / len(sample) for phrase, count in counts.items() if count >= least})
    labels, keywords = [], []
    for texts, own in zip(themes, shares, strict=True):
        merits = _merits(own, [other for other in shares if other is not own])
        words = [spellings[phrase].most_common(1)[0][0] for phrase in merits]
        # A phrase can be distinctive by accident, so it must also mean what the theme does.
        vectors = vectors_of([*words, *texts[:_CANDIDATES]])
        likeness = vectors[: len(words)] @ unit(vectors[len(words) :].mean(axis=0))
        scores = np.array([*merits.values()]) * likeness.clip(min=0.05)
        chosen = _without_overlap(list(merits), scores)[:_KEYWORDS]
        keywords.append(tuple(words[at] for at in chosen))
        parts = [words[at] for at in chosen[:2] if scores[at] >= _SECOND_PART * scores[chosen[0]]]
        label = ", ".join(parts if len(", ".join(parts)) <= _LONGEST_LABEL else parts[:1])
        labels.append(label or "theme with no keyword")
    return list(zip(told_apart(labels), keywords, strict=True))


def _phrases(text: str) -> Iterator[tuple[str, ...]]:
    words = plain_words(text)[:_WORDS_READ]
    for run in filter(_UNSPACED.fullmatch, words):
        yield from (("".join(letters),) for letters in everygrams(run, 2, _LONGEST_PHRASE + 1))
    for phrase in everygrams(words, max_len=_LONGEST_PHRASE):
        if _is_content(phrase[0]) and _is_content(phrase[-1]) and all(word[0].isalpha() for word in phrase):
            yield phrase


def _is_content(word: str) -> bool:
    is_stop_word = word in _STOP_WORDS or lexicon().language.get(word) == -1
    return len(word) > 2 and "'" not in word and not (is_stop_word or _UNSPACED.match(word))


def _merits(own: dict[Phrase, float], others: Sequence[dict[Phrase, float]]) -> dict[Phrase, float]:
    def merit(phrase: Phrase) -> float:
        elsewhere = sum(other.get(phrase, 0) for other in others) / max(len(others), 1)
        return (
            own[phrase] * log(1 + own[phrase] / (elsewhere + 0.02)) * (1 + _PHRASE_BONUS * (len(phrase) - 1))
        )

    ranked = sorted(own, key=lambda phrase: (-merit(phrase), phrase))
    fit = (phrase for phrase in ranked[: 2 * _CANDIDATES] if not any(map(is_offensive, phrase)))
    return {phrase: merit(phrase) for phrase in list(fit)[:_CANDIDATES]}


def _without_overlap(phrases: Sequence[Phrase], scores: Matrix) -> list[int]:
    chosen: list[int] = []
    for at in np.argsort(-scores, kind="stable").tolist():
        if all(set(phrases[at]).isdisjoint(phrases[other]) for other in chosen):
            chosen.append(at)
    return chosen
