"""The engine's verbs. Each method's module is imported on first use, to keep start-up short."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from semcore.spaces.models import DEFAULT_MODEL, open_space
from semcore.spaces.space import Space

if TYPE_CHECKING:
    from semcore.clustering import ClusterResult
    from semcore.dimensions import DimensionsResult
    from semcore.neighbours import NearResult
    from semcore.significance import NullResult
    from semcore.similarity import SimResult
    from semcore.tagging import Tagger, TagResult, Tags
    from semcore.weat import WeatResult

Words = Iterable[str]

_PREPARED = "prepared-1"


def load(model: str | os.PathLike[str] | None = None, *, limit: int | None = None) -> Engine:
    """Open a model by name, or a vector file by path, preparing it first if need be.

    `limit` keeps only the first so many words of a vector file.
    """
    return Engine(open_space(model or DEFAULT_MODEL, limit))


class Engine:
    """Every tool on one model. Safe to share between threads; bad input raises `SemcoreError`."""

    def __init__(self, space: Space) -> None:
        self.space = space

    @property
    def model(self) -> str:
        return self.space.name

    @cached_property
    def _tagger(self) -> Tagger:
        from semcore.tagging import Tagger

        return Tagger(self.space)

    def prepare(self) -> None:
        """Do now the one-off work that the first use of each tool would otherwise wait for."""
        from semcore import clustering, neighbours, significance

        self._tagger.prepare()
        for tool in (significance, neighbours, clustering):
            tool.prepare(self.space)
        self.space.derived(_PREPARED, lambda _: None)

    def is_prepared(self) -> bool:
        """Whether `prepare` has run on this model, in this process or another."""
        return (self.space.folder / _PREPARED).is_dir()

    def tag(
        self, text: str, tags: Tags | None = None, *, positive: Words = (), negative: Words = ()
    ) -> TagResult:
        """Name the emotion, or the best of `tags`, in each paragraph and in the whole text.

        With `positive` or `negative`, each paragraph's tag is also scored on that scale.
        """
        return self._tagger.tag(text, tags, positive=positive, negative=negative)

    def tag_many(self, texts: Iterable[str], tags: Tags | None = None) -> list[TagResult]:
        """The same results as `tag`, computed in batches."""
        return self._tagger.tag_many(texts, tags)

    def sim(
        self,
        targets: Words,
        positive: Words = (),
        negative: Words = (),
        contrast: str | None = None,
        *,
        metric: str = "dot",
        scale: str | None = None,
    ) -> SimResult:
        """Score each target: mean similarity to `positive` minus mean similarity to `negative`."""
        from semcore.similarity import sim

        return sim(self.space, targets, positive, negative, contrast, metric=metric, scale=scale)

    def null(
        self,
        targets: Words = (),
        positive: Words = (),
        negative: Words = (),
        contrast: str | None = None,
        template: str | None = None,
        pos: str | None = None,
        scores: Iterable[float] = (),
        *,
        tail: str = "positive",
        metric: str = "dot",
        scale: str | None = None,
    ) -> NullResult:
        """Test the targets' scores, or ready-made `scores`, against all words that fit the template."""
        from semcore.significance import null

        return null(
            self.space, targets, positive, negative, contrast, template, pos, scores,
            tail=tail, metric=metric, scale=scale,
        )  # fmt: skip

    def cluster(self, words: Words, k: int | None = None) -> ClusterResult:
        """Group words by meaning, into `k` clusters or as many as fit best."""
        from semcore.clustering import cluster

        return cluster(self.space, words, k)

    def weat(self, x: Words, y: Words, a: Words, b: Words) -> WeatResult:
        """Caliskan's test: are the targets `x` nearer to the attributes `a`, and `y` to `b`?"""
        from semcore.weat import weat

        return weat(self.space, x, y, a, b)

    def near(self, positive: Words, negative: Words = (), n: int = 10) -> NearResult:
        """The `n` words nearest to the sum of `positive` minus the sum of `negative`."""
        from semcore.neighbours import near

        return near(self.space, positive, negative, n)

    def dimensions(
        self,
        norms: str | os.PathLike[str] | None = None,
        *,
        progress: Callable[[str], None] | None = None,
    ) -> DimensionsResult:
        """Hollis & Westbury's analysis of what the model's dimensions mean, with the norms in a folder."""
        from semcore.dimensions import analyse

        return analyse(self.space, norms, progress)
