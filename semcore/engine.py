"""The engine's verbs."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from semcore.cache import is_whole
from semcore.dimensions import DimensionsResult
from semcore.dimensions.profiles import ProfileResult, profile
from semcore.dimensions.saved_results import NormsFolder, analyse, saved_result
from semcore.errors import NotAnalysedError
from semcore.models.sources import DEFAULT_MODEL, open_space
from semcore.models.space import Space
from semcore.progress import reporting_to
from semcore.tagging import Agreement, Findings
from semcore.tagging.coding import Examples, cross_validate, tag_by_examples
from semcore.tagging.results import TagResult
from semcore.tagging.tag_lists import Tags
from semcore.tagging.tagger import Tagger
from semcore.themes import ThemesResult, find_themes
from semcore.words import clustering, neighbours, significance
from semcore.words.clustering import ClusterResult, cluster
from semcore.words.neighbours import NearResult, near
from semcore.words.significance import NullResult, null
from semcore.words.similarity import SimResult, sim
from semcore.words.weat import WeatResult, weat

Words = Iterable[str]

_PREPARED = "prepared-2"


def load(model: str | os.PathLike[str] | None = None, *, limit: int | None = None) -> Engine:
    """Open a model by name, or a vector file by path, preparing it first if need be.

    `limit` keeps only the first so many words of a vector file.
    """
    return Engine(open_space(model or DEFAULT_MODEL, limit))


class Engine:
    """Every tool on one model. Safe to share between threads; bad input raises `SemcoreError`."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self._tagger = Tagger(space)

    @property
    def model(self) -> str:
        return self.space.name

    @property
    def has_reader(self) -> bool:
        """False on word vectors where the reader cannot be had. `concern` then rests on a list of phrases."""
        return self._tagger.reader is not None

    def prepare(self) -> None:
        """Do now the one-off work that the first use of each tool would otherwise wait for."""
        self._tagger.prepare()
        for tool in (significance, neighbours, clustering):
            tool.prepare(self.space)
        self.space.derived(_PREPARED, lambda _: None)

    def is_prepared(self) -> bool:
        """Whether `prepare` has run on this model, in this process or another."""
        return is_whole(self.space.folder / _PREPARED)

    def tag(
        self, text: str, tags: Tags | None = None, *, positive: Words = (), negative: Words = ()
    ) -> TagResult:
        """Name the emotion, or the best of `tags`, in each paragraph and in the whole text.

        With `positive` or `negative`, each paragraph's tag is also scored on that scale.
        """
        return self._tagger.tag(text, tags, positive=positive, negative=negative)

    def tag_many(
        self,
        texts: Iterable[str],
        tags: Tags | None = None,
        examples: Examples | None = None,
        *,
        concerns: bool = True,
    ) -> list[TagResult]:
        """The same results as `tag`, computed in batches; or, with `examples`, tags learned from those.

        Without `concerns`, every `concern` is None, and word vectors are many times faster.
        """
        if examples is None:
            return self._tagger.tag_many(texts, tags, concerns)
        return tag_by_examples(self._tagger, texts, tags, examples, concerns)

    def agreement(self, examples: Examples, texts: Iterable[str] = (), tags: Tags | None = None) -> Agreement:
        """How well `tag_many`, given these arguments, codes examples that it has not seen."""
        return cross_validate(self._tagger, texts, tags, examples)

    def themes(self, texts: Iterable[str], k: int | None = None) -> ThemesResult:
        """Find what the texts are about, in `k` themes or as many as fit best."""
        return find_themes(self._tagger, self.model, texts, k)

    def sim_texts(
        self, texts: Iterable[str], positive: Words = (), negative: Words = (), *, scale: str | None = None
    ) -> list[float]:
        """Score each whole text between two sets of words, or on a named scale."""
        return self._tagger.on_scale(texts, positive, negative, scale)

    def report(self, findings: Findings) -> str:
        """One self-contained HTML page, with a paragraph on the methods."""
        # matplotlib takes most of a second to import.
        from semcore.reports.findings import findings_page

        return findings_page(findings, self.model, self.space.has_encoder)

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
        return null(
            self.space, targets, positive, negative, contrast, template, pos, scores,
            tail=tail, metric=metric, scale=scale,
        )  # fmt: skip

    def cluster(self, words: Words, k: int | None = None) -> ClusterResult:
        """Group words by meaning, into `k` clusters or as many as fit best."""
        return cluster(self.space, words, k)

    def weat(self, x: Words, y: Words, a: Words, b: Words) -> WeatResult:
        """Caliskan's test: are the targets `x` nearer to the attributes `a`, and `y` to `b`?"""
        return weat(self.space, x, y, a, b)

    def near(self, positive: Words, negative: Words = (), n: int = 10) -> NearResult:
        """The `n` words nearest to the sum of `positive` minus the sum of `negative`."""
        return near(self.space, positive, negative, n)

    def dimensions(
        self,
        norms: NormsFolder = None,
        *,
        progress: Callable[[str], None] | None = None,
    ) -> DimensionsResult:
        """Hollis & Westbury's analysis of what the model's dimensions mean, with the norms in a folder."""
        with reporting_to(progress):
            return analyse(self.space, norms, _write_report)

    def profile(self, words: Words, norms: NormsFolder = None) -> ProfileResult:
        """Place words on the components that `dimensions` has labelled with these norms."""
        if (analysis := saved_result(self.space, norms)) is None:
            raise NotAnalysedError(
                f"The dimensions of {self.model} have not been analysed with the present norms."
            )
        return profile(self.space, analysis, words)


def _write_report(result: DimensionsResult, folder: Path) -> None:
    # matplotlib takes most of a second to import.
    from semcore.reports.dimensions import write_report

    write_report(result, folder)
