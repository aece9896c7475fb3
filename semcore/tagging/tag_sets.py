"""A user's tags, made ready for scoring: a vector for each, and which of them name feelings."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from semcore.errors import SemcoreError
from semcore.models.lookup import Coverage
from semcore.models.space import Space
from semcore.models.word_list import Matrix, unit
from semcore.tagging.anchors import Baselines
from semcore.tagging.embedders import Embedder, embed_as_tags
from semcore.text.default_tags import emotions
from semcore.text.lexicon import lexicon
from semcore.text.tokens import PUNCTUATION, plain_words

_POLAR_SHARE, _POLAR_VALENCE = 0.3, 2.0
"""A tag such as "positive" asks for nothing but valence, so valence outweighs its word."""
_POLAR = dict.fromkeys(("positive", "good", "pleasant"), 1) | dict.fromkeys(
    ("negative", "bad", "unpleasant"), -1
)
_NO_FEELING = frozenset({"neutral", "none", "no emotion", "other", "neither"})

Mentions = Mapping[str, Sequence[tuple[list[str], int]]]


@dataclass(frozen=True)
class TagSet:
    names: tuple[str, ...]
    vectors: Matrix
    priors: Matrix
    """What each vector gives for ordinary text."""
    valences: Matrix
    mentions: Mentions
    """The tags' own words and phrases, by their first word, each with its tag's position."""
    feelings: Mapping[int, Sequence[str]]
    """For each tag that names a feeling: that default tag, and then the others that it covers."""
    is_of_feelings: bool
    """Whether the list is mostly of feelings, and not of topics."""
    fallback: int | None = None
    """The position of a tag such as "neutral", which wins when no other fits."""
    coverage: Coverage = Coverage()  # noqa: RUF009


def own_tags(
    space: Space, embedder: Embedder, baselines: Baselines, tags: Mapping[str, Sequence[str]], known: set[str]
) -> TagSet:
    """`known` are the default tags that can be read on this model, even if it lacks a user's word for one."""
    phrases = {tag: (tag, *words) for tag, words in tags.items()}
    own, coverage = _own_vectors(space, embedder, phrases)
    named = {tag: emotion for tag, words in tags.items() if not words and (emotion := _emotion_named(tag))}
    usable = [tag for tag in tags if own[tag].any() or named.get(tag) in known]
    if not usable:
        raise SemcoreError(f"The model {space.name} knows none of the tags: {', '.join(list(tags)[:20])}.")
    vectors = unit(np.array([own[tag] - baselines.any_tag * own[tag].any() for tag in usable], np.float32))
    valences = np.array([_word_valence(phrases[tag]) for tag in usable], np.float32)
    for at, tag in enumerate(usable):
        if tag in named:
            valences[at] = emotions()[named[tag]].valence
        elif tag.lower() in _POLAR:
            vectors[at] *= _POLAR_SHARE
            valences[at] = _POLAR[tag.lower()] * _POLAR_VALENCE
    return TagSet(
        tuple(usable),
        vectors,
        vectors @ baselines.ordinary,
        valences,
        _mentions([phrases[tag] for tag in usable]),
        feelings={at: _covered(tag, named) for at, tag in enumerate(usable) if named.get(tag) in known},
        is_of_feelings=len(named) > 2 / 3 * sum(tag.lower() not in _NO_FEELING for tag in usable),
        fallback=next((at for at, tag in enumerate(usable) if tag.lower() in _NO_FEELING), None),
        coverage=coverage,
    )


def _mentions(phrases_by_column: Sequence[Sequence[str]]) -> dict[str, list[tuple[list[str], int]]]:
    mentions = defaultdict(list)
    for column, phrases in enumerate(phrases_by_column):
        for words in filter(None, map(_plain_words, phrases)):
            for form in _inflections(words):
                mentions[form[0]].append((form, column))
    return dict(mentions)


def _own_vectors(
    space: Space, embedder: Embedder, phrases: Mapping[str, Sequence[str]]
) -> tuple[dict[str, Matrix], Coverage]:
    """The mean vector of each tag's name and defining words."""
    distinct = list(dict.fromkeys(phrase for group in phrases.values() for phrase in group))
    vectors = dict(zip(distinct, embed_as_tags(embedder, distinct), strict=True))
    coverage = Coverage()
    if not space.has_encoder:
        # A key of the file itself comes first. A phrase that has none is the sum of its words.
        found = space.look_up(distinct)
        vectors |= dict(zip(found.words, unit(found.vectors), strict=True))
        missing = tuple(
            phrase for phrase in found.coverage.missing if not vectors.get(phrase, np.zeros(1)).any()
        )
        hints = {word: hint for word, hint in found.coverage.suggestions.items() if word in missing}
        coverage = Coverage(missing, (), found.coverage.substituted, hints)
    own = {}
    for tag, group in phrases.items():
        rows = np.array([vectors[phrase] for phrase in group])
        own[tag] = rows.sum(axis=0) / max(rows.any(axis=1).sum(), 1)
    return own, coverage


@cache
def _emotions_by_name() -> dict[str, str]:
    expressed = {word: tag for word, cues in lexicon().cues.items() for tag in cues if cues[tag] == 1}
    return expressed | {name: tag for tag, emotion in emotions().items() for name in (*emotion.names, tag)}


def _emotion_named(tag: str) -> str | None:
    return _emotions_by_name().get(" ".join(_plain_words(tag)))


def _covered(tag: str, named: Mapping[str, str]) -> list[str]:
    """The emotion that a tag names and, if that heads a family, the kin that no other tag names."""
    emotion = emotions()[named[tag]]
    family = [other.tag for other in emotions().values() if other.family == emotion.family]
    kin = [other for other in family if other not in named.values()] if family[0] == emotion.tag else []
    return [emotion.tag, *kin]


def _plain_words(phrase: str) -> list[str]:
    return [word for word in plain_words(phrase) if word not in PUNCTUATION]


def _inflections(words: list[str]) -> list[list[str]]:
    """A phrase in the singular and the plural."""
    *start, last = words
    forms = {last, f"{last}s", f"{last}es", last.removesuffix("s"), f"{last.removesuffix('y')}ies"}
    english = lexicon().rarity
    return [[*start, form] for form in sorted(forms) if form == last or (len(form) > 3 and form in english)]


def _word_valence(phrases: Sequence[str]) -> float:
    values = [lexicon().valence.get(word, 0.0) for phrase in phrases for word in _plain_words(phrase)]
    return sum(values) / (4 * max(len(values), 1))
