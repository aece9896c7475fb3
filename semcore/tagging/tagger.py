"""From texts to their results."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from semcore.errors import SemcoreError
from semcore.spaces.lookup import Coverage
from semcore.spaces.space import Space
from semcore.spaces.word_list import Matrix
from semcore.tagging.anchors import Anchors, load_anchors
from semcore.tagging.readers import reader_for
from semcore.tagging.results import Paragraph, TagResult
from semcore.tagging.scoring import Scored, evidence, score
from semcore.tagging.tag_lists import Tags, define_tags
from semcore.tagging.tag_sets import TagSet, default_tags, own_tags
from semcore.tagging.valence import overall
from semcore.text.passages import Passage, read_paragraphs

_STRONGEST_SHARE = 0.75
"""Of a long paragraph's score, what its strongest passage gives; the rest is the mean of all."""
_TOP = 3
_WORDS_OF_A_START = 8
_TAG_SETS_KEPT = 32
_PASSAGES_PER_BATCH = 2_000

Paragraphs = list[tuple[str, list[Passage]]]


class Tagger:
    """Safe to call from many threads."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._reader = reader_for(space)
        # A chat's default tags come with each of its messages, and cost more to read than the message.
        self._own_tags = lru_cache(_TAG_SETS_KEPT)(self._read_tags)

    @cached_property
    def _anchors(self) -> Anchors:
        return load_anchors(self._space, self._reader)

    @cached_property
    def _default_tags(self) -> TagSet:
        return default_tags(self._reader, self._anchors)

    def prepare(self) -> None:
        self.tag("ready")

    def tag(
        self,
        text: str,
        tags: Tags | None = None,
        *,
        positive: Iterable[str] = (),
        negative: Iterable[str] = (),
    ) -> TagResult:
        result = self._tag_batch([_read(text)], self._tag_set(tags))[0]
        return self._on_scale(result, tags, positive, negative) if positive or negative else result

    def tag_many(self, texts: Iterable[str], tags: Tags | None = None) -> list[TagResult]:
        if isinstance(texts, str):
            raise SemcoreError("tag_many takes a list of texts. For one text, use tag.")
        tag_set = self._tag_set(tags)
        return [result for batch in _batches(texts) for result in self._tag_batch(batch, tag_set)]

    def _tag_set(self, tags: Tags | None) -> TagSet:
        if tags is None:
            return self._default_tags
        return self._own_tags(tuple(define_tags(tags).items()))

    def _read_tags(self, tags: tuple[tuple[str, tuple[str, ...]], ...]) -> TagSet:
        return own_tags(self._space, self._reader, self._anchors, dict(tags))

    def _tag_batch(self, texts: Sequence[Paragraphs], tags: TagSet) -> list[TagResult]:
        passages = [passage for text in texts for _, passages in text for passage in passages]
        weighting = self._reader.weighting
        scored = {
            at: score(passages[at], reading, tags, weighting) for at, reading in self._reader.read(passages)
        }
        in_order = map(scored.pop, range(len(passages)))
        return [
            self._result([(line, [next(in_order) for _ in passages]) for line, passages in text], tags)
            for text in texts
        ]

    def _result(self, text: list[tuple[str, list[Scored]]], tags: TagSet) -> TagResult:
        paragraphs: list[Paragraph] = []
        valences: list[float] = []
        unknown: list[str] = []
        best, strongest = None, None
        for line, passages in text:
            fits = _pooled(passages, tags)
            best = fits if best is None else np.maximum(best, fits)
            paragraph = _paragraph(line, passages, fits, tags)
            paragraphs.append(paragraph)
            if strongest is None or paragraph.score > strongest.score:
                strongest = paragraph
            for passage in passages:
                valences.append(passage.valence)
                unknown += passage.unknown
        if best is None:
            best = np.zeros(len(tags.names), np.float32)
        ranked = (-best).argsort(stable=True)[:_TOP].tolist()
        coverage = tags.coverage
        if unknown:
            missing = tuple(dict.fromkeys((*coverage.missing, *unknown)))
            coverage = Coverage(missing, coverage.unlisted, coverage.substituted, coverage.suggestions)
        return TagResult(
            model=self._space.name,
            coverage=coverage,
            top=tuple([(tags.names[at], _shown(best.item(at))) for at in ranked]),
            clear=bool(strongest and strongest.tag),
            valence=_rounded(overall(valences)),
            evidence=strongest.evidence if strongest else (),
            paragraphs=tuple(paragraphs),
        )

    def _on_scale(
        self, result: TagResult, tags: Tags | None, positive: Iterable[str], negative: Iterable[str]
    ) -> TagResult:
        """The source's second stage: SemSim on each paragraph's tag."""
        from semcore.similarity import Axis

        axis = Axis.between(self._space, positive, negative, "dot", None)
        defined = {} if tags is None else define_tags(tags)
        coverage = result.coverage + axis.positive.coverage + axis.negative.coverage
        scores: dict[str, float] = {}
        for tag in dict.fromkeys(paragraph.tag for paragraph in result.paragraphs if paragraph.tag):
            found = self._space.look_up((tag, *defined.get(tag, ())))
            coverage += found.coverage
            if found.words:
                scores[tag] = float(axis.score(found.vectors).mean())
        return replace(
            result,
            coverage=coverage,
            paragraphs=tuple(
                replace(each, scale_score=scores.get(each.tag or "")) for each in result.paragraphs
            ),
        )


def _read(text: str) -> Paragraphs:
    if not isinstance(text, str):
        raise SemcoreError(f"Only text can be tagged, and this is a {type(text).__name__}.")
    return read_paragraphs(text)


def _batches(texts: Iterable[str]) -> Iterator[list[Paragraphs]]:
    batch: list[Paragraphs] = []
    size = 0
    for text in map(_read, texts):
        batch.append(text)
        size += sum(len(passages) for _, passages in text)
        if size >= _PASSAGES_PER_BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def _pooled(passages: list[Scored], tags: TagSet) -> Matrix:
    fits = passages[0].fits
    if len(passages) > 1:
        each = np.array([passage.fits for passage in passages])
        fits = _STRONGEST_SHARE * each.max(axis=0) + (1 - _STRONGEST_SHARE) * each.mean(axis=0)
    if tags.fallback is not None:
        fits[tags.fallback] = tags.threshold
    return fits


def _paragraph(line: str, passages: list[Scored], fits: Matrix, tags: TagSet) -> Paragraph:
    column = int(fits.argmax())
    fit = fits.item(column)
    is_fallback = column == tags.fallback
    clear = is_fallback or fit >= tags.threshold
    strongest, starts = passages[0], [line]
    if len(passages) > 1:
        strongest = max(passages, key=lambda passage: passage.fits[column])
        starts = [" ".join(each.passage.typed[:_WORDS_OF_A_START]) for each in passages]
    valences = [passage.valence for passage in passages]
    return Paragraph(
        line,
        tags.names[column] if clear else None,
        _shown(fit),
        _rounded(overall(valences)),
        evidence(strongest, column, tags) if clear and not is_fallback else (),
        tuple(map(_rounded, valences)),
        tuple(starts),
    )


def _shown(fit: float) -> float:
    return _rounded(math.tanh(fit))


def _rounded(value: float) -> float:
    """To four places, several times faster than `round(value, 4)`."""
    return round(value * 10_000) / 10_000
