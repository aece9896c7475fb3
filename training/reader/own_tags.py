"""The weights for a user's own tags: topics by similarity, and feelings by the reader."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

import semcore
from semcore.models.embedded_space import EmbeddedSpace
from semcore.models.word_list import Matrix
from semcore.tagging.anchors import load_baselines
from semcore.tagging.embedders import Embedding, EncoderEmbedder
from semcore.tagging.on_reader import EmotionScorer, OwnTagScorer
from semcore.tagging.reader.model import Reader
from semcore.tagging.reader.outputs import FAMILIES, TAGS
from semcore.tagging.scored import Scored
from semcore.tagging.tag_sets import TagSet, own_tags
from semcore.text.default_tags import emotions
from semcore.text.passages import Passage, read_paragraphs
from training.reader.corpus import HeldBack
from training.reader.examples import public_rows

_LISTS, _TOPICS_IN_A_LIST, _TEXTS_PER_TOPIC = 40, 6, 4


class _Case(NamedTuple):
    tags: TagSet
    texts: Sequence[tuple[Passage, Embedding, Scored]]
    right: Sequence[str]


def fit_own_tags(reader: Reader, held_back: HeldBack, chance: random.Random) -> dict[str, Matrix]:
    space = semcore.load().space
    assert isinstance(space, EmbeddedSpace)
    embedder = EncoderEmbedder(space.encoder)
    baselines = load_baselines(space, embedder)

    def case(rows: Sequence[tuple[str, str]]) -> _Case:
        passages = [read_paragraphs(text)[0][1][0] for _, text in rows]
        embeddings, felt = dict(embedder.read(passages)), EmotionScorer(reader).score(passages)
        tags = own_tags(
            space, embedder, baselines, dict.fromkeys(sorted({tag for tag, _ in rows}), ()), set(TAGS)
        )
        return _Case(
            tags, [(each, embeddings[at], felt[at]) for at, each in enumerate(passages)], [t for t, _ in rows]
        )

    topics, feelings = _topic_lists(chance), _feelings(held_back)
    by_family = [
        (emotions()[tag].family, text) for tag, text in feelings if emotions()[tag].family in FAMILIES
    ]
    sides = [
        ("positive" if row.valence > 0 else "negative", row.text) for row in held_back.ratings if row.valence
    ]
    mixed = [[*rows, *chance.sample(by_family, 2) * 4] for rows in topics]
    topic_cases, mixed_cases = list(map(case, topics)), list(map(case, mixed))
    feeling_cases, side_cases = [case(by_family), case(feelings)], [case(sides)]
    fitted: dict[str, tuple[float, ...]] = {
        "own.weights": (0, 0, 0),
        "own.reader_share": (0, 0),
        "own.clear": (0,),
    }

    def fits(cases: Sequence[_Case], changes: dict[str, tuple[float, ...]]) -> list[tuple[Matrix, int]]:
        values = {name: np.array(value, np.float32) for name, value in (fitted | changes).items()}
        scorers = (OwnTagScorer(reader, embedder, each.tags, {**reader.heads, **values}) for each in cases)
        return [
            (scorer.score_read(*text).fits, each.tags.names.index(right))
            for scorer, each in zip(scorers, cases, strict=True)
            for text, right in zip(each.texts, each.right, strict=True)
        ]

    def accuracy(name: str, *groups: Sequence[_Case]) -> Callable[[tuple[float, ...]], float]:
        return lambda value: sum(
            float(np.mean([own.argmax() == right for own, right in fits(cases, {name: value})]))
            for cases in groups
        )

    weights = product((0.2, 0.4, 0.6), (0.1, 0.3), (0.1, 0.15, 0.2))
    fitted["own.weights"] = max(weights, key=accuracy("own.weights", topic_cases, side_cases))
    shares = np.arange(1, 10) / 10
    among_topics = max(((share, 0) for share in shares), key=accuracy("own.reader_share", mixed_cases))[0]
    both = ((among_topics, share) for share in shares)
    fitted["own.reader_share"] = max(both, key=accuracy("own.reader_share", feeling_cases))
    fitted["own.clear"] = (_clear_cut(fits(topic_cases, {})),)
    return {name: np.array(value, np.float32) for name, value in fitted.items()}


def _topic_lists(chance: random.Random) -> list[list[tuple[str, str]]]:
    """CLINC's requests, each tagged with the broad domain that it belongs to or with its own intent."""
    by_intent, by_domain = defaultdict(list), defaultdict(list)
    for domain, intent, text in public_rows("clinc150"):
        if domain not in ("meta", "small_talk"):
            by_intent[intent.replace("_", " ")].append(text)
            by_domain[domain.replace("_", " ")].append(text)
    return [
        [
            (topic, text)
            for topic in chance.sample(sorted(texts), _TOPICS_IN_A_LIST)
            for text in chance.sample(texts[topic], _TEXTS_PER_TOPIC)
        ]
        for texts in [by_intent, by_domain] * (_LISTS // 2)
    ]


def _feelings(held_back: HeldBack) -> list[tuple[str, str]]:
    firsts = ((next(iter(row.feelings[0])), row.text) for row in (*held_back.messages, *held_back.comments))
    return [(tag, text) for tag, text in firsts if tag in TAGS and read_paragraphs(text)]


def _clear_cut(fits: Sequence[tuple[Matrix, int]]) -> float:
    """One text in five is left blank although its tag is among those offered."""
    return float(np.quantile([own.max() for own, _ in fits], 0.2))
