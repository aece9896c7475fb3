"""Tags made ready for scoring: a vector for each, and the words that speak for it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from semcore.errors import SemcoreError
from semcore.spaces.lookup import Coverage
from semcore.spaces.space import Space
from semcore.spaces.word_list import Matrix, unit
from semcore.tagging.anchors import Anchors
from semcore.tagging.readers import Reader, embed_as_tags
from semcore.text.emotions import emotions
from semcore.text.lexicon import lexicon
from semcore.text.tokens import PUNCTUATION, plain_words

_KIN_STRENGTH = 0.9
"""What a cue for "annoyed" is worth to a user's tag "anger"."""
_OWN_SHARE, _OWN_SHARE_AMONG_TOPICS = 0.3, 0.5
"""Of a user's tag that names an emotion, how much comes from its own word and not from the data files."""
_EMOTION_GAIN = 1.5
_POLAR_VALENCE = 2.0
"""A tag such as "positive" asks for nothing but valence, so valence outweighs its word."""
_POLAR = dict.fromkeys(("positive", "good", "pleasant"), 1) | dict.fromkeys(
    ("negative", "bad", "unpleasant"), -1
)
_NO_FEELING = frozenset({"neutral", "none", "no emotion", "other", "neither"})


@dataclass(frozen=True)
class TagSet:
    names: tuple[str, ...]
    matrix: Matrix
    """A column for each tag, and a last one for valence."""
    priors: Matrix
    """What each column gives for ordinary text."""
    valences: Matrix
    spoken_for: Mapping[str, Sequence[tuple[int, float]]]
    """Each default tag, with the columns that its cues count for, and how much."""
    mentions: Mapping[str, Sequence[tuple[list[str], int]]]
    """The tags' own words and phrases, by their first word, each with its column."""
    threshold: float
    fallback: int | None = None
    """The column of a tag such as "neutral", which wins when no other fits."""
    coverage: Coverage = Coverage()  # noqa: RUF009


def default_tags(reader: Reader, anchors: Anchors) -> TagSet:
    vectors = _EMOTION_GAIN * anchors.emotions
    return TagSet(
        tuple(emotions()),
        *_columns(vectors, vectors @ anchors.neutral, anchors),
        valences=np.array([emotion.valence for emotion in emotions().values()], np.float32),
        spoken_for={tag: [(column, 1.0)] for column, tag in enumerate(emotions())},
        mentions={},
        threshold=reader.weighting.clear_emotion,
    )


def own_tags(space: Space, reader: Reader, anchors: Anchors, tags: Mapping[str, Sequence[str]]) -> TagSet:
    phrases = {tag: (tag, *words) for tag, words in tags.items()}
    own, coverage = _own_vectors(space, reader, phrases)
    named = {tag: emotion for tag, words in tags.items() if not words and (emotion := _emotion_named(tag))}
    directions = dict(zip(emotions(), anchors.emotions, strict=True))
    usable = [tag for tag in tags if own[tag].any() or (tag in named and directions[named[tag]].any())]
    if not usable:
        raise SemcoreError(f"The model {space.name} knows none of the tags: {', '.join(list(tags)[:20])}.")
    all_feelings = len(named) > 2 / 3 * sum(tag.lower() not in _NO_FEELING for tag in usable)
    vectors = unit(np.array([own[tag] - anchors.any_tag * own[tag].any() for tag in usable]))
    priors = vectors @ anchors.ordinary
    valences = np.array([_word_valence(phrases[tag]) for tag in usable], np.float32)
    spoken_for = defaultdict(list)
    for column, tag in enumerate(usable):
        if tag in named:
            covered = _covered(tag, named) if all_feelings else [named[tag]]
            rows = np.array([directions[emotion] for emotion in covered])
            feeling = _EMOTION_GAIN * unit(rows[0] + rows.mean(axis=0))
            share = (_OWN_SHARE if all_feelings else _OWN_SHARE_AMONG_TOPICS) if feeling.any() else 1.0
            vectors[column] = share * vectors[column] + (1 - share) * feeling
            priors[column] = share * priors[column] + (1 - share) * feeling @ anchors.neutral
            valences[column] = emotions()[named[tag]].valence
            for emotion in covered:
                spoken_for[emotion].append((column, 1.0 if emotion == named[tag] else _KIN_STRENGTH))
        elif tag.lower() in _POLAR:
            vectors[column] *= _OWN_SHARE
            priors[column] *= _OWN_SHARE
            valences[column] = _POLAR[tag.lower()] * _POLAR_VALENCE
    return TagSet(
        tuple(usable),
        *_columns(vectors, priors, anchors),
        valences=valences,
        spoken_for=dict(spoken_for),
        mentions=_mentions([phrases[tag] for tag in usable]),
        threshold=reader.weighting.clear_emotion if all_feelings else reader.weighting.clear_tag,
        fallback=next((column for column, tag in enumerate(usable) if tag.lower() in _NO_FEELING), None),
        coverage=coverage,
    )


def _mentions(phrases_by_column: Sequence[Sequence[str]]) -> dict[str, list[tuple[list[str], int]]]:
    mentions = defaultdict(list)
    for column, phrases in enumerate(phrases_by_column):
        for words in filter(None, map(_plain_words, phrases)):
            for form in _inflections(words):
                mentions[form[0]].append((form, column))
    return dict(mentions)


def _columns(vectors: Matrix, priors: Matrix, anchors: Anchors) -> tuple[Matrix, Matrix]:
    matrix = np.column_stack([vectors.T, anchors.valence])
    return np.ascontiguousarray(matrix, np.float32), np.append(priors, anchors.valence @ anchors.neutral)


def _own_vectors(
    space: Space, reader: Reader, phrases: Mapping[str, Sequence[str]]
) -> tuple[dict[str, Matrix], Coverage]:
    """The mean vector of each tag's name and defining words."""
    distinct = list(dict.fromkeys(phrase for group in phrases.values() for phrase in group))
    vectors = dict(zip(distinct, embed_as_tags(reader, distinct), strict=True))
    coverage = Coverage()
    if space.encoder is None:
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
