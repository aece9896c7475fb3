"""What is known about single words, whatever the model: spelling, valence and the emotions they express."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

from semcore.cache import cache_folder, prepared
from semcore.data import data_version
from semcore.text.default_tags import emotions

HINT_STRENGTH = 0.45
_FILE = "lexicon.json"
_RARE = 8.0
_COMMONEST, _COMPARED_WORDS = 600, 5_000
_MOSTLY_NEUTRAL = ("feeling", "hand", "kind", "l", "like", "matter", "number", "pretty", "united", "well")
"""VADER rates these for a sense that they seldom have."""
_LATIN_LANGUAGES = ("de", "nl", "fr", "es", "it", "pt", "sv", "da", "pl", "tr", "id", "ro", "cs", "fi")


@dataclass(frozen=True)
class Lexicon:
    rarity: dict[str, float]
    """English words, in lower case, each with minus the base-10 logarithm of its frequency."""
    valence: dict[str, float]
    """Words, phrases and signs on VADER's scale, from -4 to 4."""
    boosts: dict[str, float]
    """What "very" or "slightly" adds to the strength of the next word."""
    cues: dict[str, dict[str, float]]
    """Words, phrases and signs, each with the default tags that it expresses and how strongly."""
    phrases: dict[str, list[list[str]]]
    """The phrases among the cues, by their first word."""
    language: dict[str, int]
    """Very common words: 1 if they mark a text as English, -1 if as another language."""


@cache
def lexicon() -> Lexicon:
    folder = prepared(cache_folder() / f"lexicon-1-{data_version('emotions')}", _build)
    return Lexicon(**json.loads((folder / _FILE).read_bytes()))


def _build(folder: Path) -> None:
    from vaderSentiment.vaderSentiment import BOOSTER_DICT, SentimentIntensityAnalyzer

    english = _frequencies("en")
    valence = {word.lower(): value for word, value in SentimentIntensityAnalyzer().lexicon.items()}
    valence = {word: value for word, value in valence.items() if word not in _MOSTLY_NEUTRAL}
    rarity = {word: round(-math.log10(share), 2) for word, share in english.items() if word[0].isalpha()}
    rarity = dict.fromkeys(filter(str.isalpha, valence), _RARE) | rarity
    cues: dict[str, dict[str, float]] = defaultdict(dict)
    for emotion in emotions().values():
        expressions = [*_spelled_out(emotion.words, rarity), *map(str.lower, emotion.signs)]
        for strength, entries in ((HINT_STRENGTH, _spelled_out(emotion.hints, rarity)), (1.0, expressions)):
            for entry in entries:
                cues[entry][emotion.tag] = strength
        for entry in expressions:
            valence.setdefault(entry, round(3 * emotion.valence, 2))
    rarity = dict.fromkeys(filter(str.isalpha, cues), _RARE) | rarity
    phrases = defaultdict(list)
    for words in sorted(map(str.split, cues), key=len, reverse=True):
        if len(words) > 1:
            phrases[words[0]].append(words)
    others = [_frequencies(language, _COMPARED_WORDS) for language in _LATIN_LANGUAGES]
    language = dict.fromkeys(_markers(english, others, 3), 1)
    for other in others:
        language |= {word: -1 for word in _markers(other, [english], 50) if word not in valence}
    built = Lexicon(rarity, valence, BOOSTER_DICT, cues, phrases, language)
    (folder / _FILE).write_text(json.dumps(vars(built)), encoding="ascii")


def _frequencies(language: str, most: int | None = None) -> dict[str, float]:
    """Read past wordfreq's caches, which would keep every language in memory for good."""
    from wordfreq import available_languages, cB_to_freq, read_cBpack

    bands = read_cBpack(available_languages("small")[language])
    return dict(islice(((word, cB_to_freq(-rank)) for rank, band in enumerate(bands) for word in band), most))


def _spelled_out(entries: Iterable[str], vocabulary: Iterable[str]) -> Iterator[str]:
    stems = tuple(entry[:-1] for entry in entries if entry.endswith("*"))
    yield from (word for word in vocabulary if word.startswith(stems))
    yield from (entry for entry in entries if not entry.endswith("*"))


def _markers(language: dict[str, float], others: list[dict[str, float]], ratio: int) -> Iterator[str]:
    """The commonest words of `language` that are `ratio` times less common in all the `others`."""
    for word in list(language)[:_COMMONEST]:
        if len(word) > 1 and all(language[word] > ratio * other.get(word, 0) for other in others):
            yield word
