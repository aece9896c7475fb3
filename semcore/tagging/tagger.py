"""From texts to their results."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np

from semcore.errors import SemcoreError
from semcore.models.embedded_space import EmbeddedSpace
from semcore.models.space import Space
from semcore.models.word_list import Matrix, unit
from semcore.progress import report
from semcore.tagging.anchors import Anchors, Baselines, load_anchors, load_baselines
from semcore.tagging.by_similarity import ON_AN_ENCODER, ON_WORD_VECTORS, SimilarityScorer
from semcore.tagging.concerns import SELF_BLAME, concern_in, intent_of, is_blameless
from semcore.tagging.embedders import Embedder, EncoderEmbedder, WordVectorEmbedder, embed, embed_as_tags
from semcore.tagging.on_reader import EmotionScorer, OwnTagScorer
from semcore.tagging.pooling import text_result
from semcore.tagging.reader.model import Reader, Reading, load_reader
from semcore.tagging.reader.outputs import TAGS
from semcore.tagging.results import TagResult
from semcore.tagging.scored import Scored, Scorer
from semcore.tagging.tag_lists import Tags, define_tags
from semcore.tagging.tag_sets import own_tags
from semcore.text.passages import WHOLE_PARAGRAPH_TOKENS, Passage, read_paragraphs
from semcore.words.similarity import Axis

_TAG_SETS_KEPT = 32
_PASSAGES_PER_BATCH = 2_000
_TEXTS_PER_REPORT = 500

Words = Iterable[str]
Text = tuple[str, list[tuple[str, list[Passage]]]]
"""As it was given, and as lines of passages."""


class Tagger:
    """Safe to call from many threads."""

    def __init__(self, space: Space) -> None:
        self._space = space
        # A chat's own tags come with each of its messages, and cost more to read than the message.
        self._scorer_for = lru_cache(_TAG_SETS_KEPT)(self._new_scorer)

    @cached_property
    def reader(self) -> Reader | None:
        """Word vectors need it only for serious messages, and do without it where it cannot be had."""
        try:
            return load_reader()
        except SemcoreError:
            if self._space.has_encoder:
                raise
            return None

    @cached_property
    def _embedder(self) -> Embedder:
        space = self._space
        if isinstance(space, EmbeddedSpace):
            return EncoderEmbedder(space.encoder)
        return WordVectorEmbedder(space.word_list)

    @cached_property
    def _baselines(self) -> Baselines:
        return load_baselines(self._space, self._embedder)

    @cached_property
    def _anchors(self) -> Anchors:
        return load_anchors(self._space, self._embedder)

    def prepare(self) -> None:
        self.tag("ready")
        load_baselines(self._space, self._embedder)

    def tag(
        self,
        text: str,
        tags: Tags | None = None,
        *,
        positive: Iterable[str] = (),
        negative: Iterable[str] = (),
    ) -> TagResult:
        (result,) = self.tag_many([text], tags, concerns=True)
        return self._on_scale(result, tags, positive, negative) if positive or negative else result

    def tag_many(self, texts: Iterable[str], tags: Tags | None, concerns: bool) -> list[TagResult]:
        if isinstance(texts, str):
            raise SemcoreError("tag_many takes a list of texts. For one text, use tag.")
        scorer = self._scorer_for(None if tags is None else tuple(define_tags(tags).items()))
        return [result for batch in _batches(texts) for result in self._tag_batch(batch, scorer, concerns)]

    def vectors(self, texts: Sequence[str]) -> Matrix:
        """What each text is about, at length 1; zero for one that the model cannot read."""
        vectors = np.zeros((len(texts), self._embedder.width), np.float32)
        for start in range(0, len(texts), _TEXTS_PER_REPORT):
            if len(texts) > _TEXTS_PER_REPORT:
                report(f"Reading the subjects: {start:,} of {len(texts):,} texts")
            step = slice(start, start + _TEXTS_PER_REPORT)
            vectors[step] = unit(embed(self._embedder, texts[step]))
        return vectors

    def on_scale(
        self, texts: Iterable[str], positive: Words, negative: Words, scale: str | None
    ) -> list[float]:
        """SemSim for whole texts: the mean cosine with the positive words, less that with the negative."""
        axis = Axis.between(self._space, positive, negative, "cosine", scale)
        high, low = (
            unit(embed_as_tags(self._embedder, side.keys)).mean(axis=0) if side.keys else 0
            for side in (axis.positive, axis.negative)
        )
        vectors = self.vectors([texts] if isinstance(texts, str) else list(texts))
        return np.vecdot(vectors, np.subtract(high, low), dtype=np.float64).round(4).tolist()

    def _new_scorer(self, tags: tuple[tuple[str, tuple[str, ...]], ...] | None) -> Scorer:
        space, embedder, anchors = self._space, self._embedder, self._anchors
        known = {tag for tag, row in zip(TAGS, anchors.emotions, strict=True) if row.any()}
        own = own_tags(space, embedder, self._baselines, dict(tags), known) if tags else None
        if not space.has_encoder:
            return SimilarityScorer(embedder, anchors, ON_WORD_VECTORS, own)
        emotions = EmotionScorer(load_reader(), embedder, anchors)
        return (
            OwnTagScorer(emotions, SimilarityScorer(embedder, anchors, ON_AN_ENCODER, own))
            if own
            else emotions
        )

    def _tag_batch(self, texts: Sequence[Text], scorer: Scorer, concerns: bool) -> list[TagResult]:
        passages = [passage for _, lines in texts for _, own in lines for passage in own]
        scored = iter(self._checked(passages, scorer.score(passages), scorer, concerns))
        wholes = self._read_whole(texts) if concerns else {}
        results = []
        for at, (text, paragraphs) in enumerate(texts):
            lines = [(line, own, list(islice(scored, len(own)))) for line, own in paragraphs]
            readings = [each.reading for *_, own in lines for each in own if each.reading]
            concern = concern_in(text, readings + wholes.get(at, []), self._threshold) if concerns else None
            intent = intent_of(readings[0]) if len(readings) == len(lines) == 1 else None
            results.append(text_result(self._space.name, lines, scorer.tags, concern, intent))
        return results

    @property
    def _threshold(self) -> float:
        return self.reader.heads["serious"].item() if self.reader else 1

    def _checked(
        self, passages: Sequence[Passage], scored: list[Scored], scorer: Scorer, concerns: bool
    ) -> list[Scored]:
        """With the reader's reading where one is needed, and no shame or guilt put on a victim."""
        feelings = scorer.tags.feelings if scorer.tags else {at: [tag] for at, tag in enumerate(TAGS)}
        blaming = [at for at, covered in feelings.items() if covered[0] in SELF_BLAME]
        unread = [
            at
            for at, each in enumerate(scored)
            if not each.reading and (concerns or each.fits.argmax() in blaming)
        ]
        if unread and self.reader:
            for at, reading in zip(
                unread, self.reader.read([passages[at].words for at in unread]), strict=True
            ):
                scored[at] = scored[at]._replace(reading=reading)
        for at, each in enumerate(scored):
            if each.reading and is_blameless(passages[at], each.reading, self._threshold):
                each.fits[blaming] = np.minimum(each.fits[blaming], 0)
                each.margins[blaming] = -1
        return scored

    def _read_whole(self, texts: Sequence[Text]) -> dict[int, list[Reading]]:
        """A message of a few short lines may be serious although none of its lines is."""
        joined = {
            at: words
            for at, (_, lines) in enumerate(texts)
            if len(lines) > 1
            and len(words := [word for _, own in lines for each in own for word in each.words])
            <= WHOLE_PARAGRAPH_TOKENS
        }
        readings = self.reader.read([*joined.values()]) if joined and self.reader else []
        return {at: [reading] for at, reading in zip(joined, readings, strict=False)}

    def _on_scale(
        self, result: TagResult, tags: Tags | None, positive: Iterable[str], negative: Iterable[str]
    ) -> TagResult:
        """The source's second stage: SemSim on each paragraph's tag."""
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


def _batches(texts: Iterable[str]) -> Iterator[list[Text]]:
    batch: list[Text] = []
    size = 0
    for text in texts:
        if not isinstance(text, str):
            raise SemcoreError(f"Only text can be tagged, and this is a {type(text).__name__}.")
        lines = read_paragraphs(text)
        batch.append((text, lines))
        size += sum(len(passages) for _, passages in lines)
        if size >= _PASSAGES_PER_BATCH:
            yield batch
            batch, size = [], 0
    yield batch
