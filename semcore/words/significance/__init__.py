"""SemNull: how unusual a score is among the scores of all words of the same kind.

p = (1 + the number of pool words that score at least as high) / (1 + N)

Source: Gladwin, Semantic Vector Tools, which draws 500 words where this scores them all.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from semcore.errors import SemcoreError
from semcore.models.space import Space
from semcore.text.parts_of_speech import usual_tags
from semcore.words.significance.p_values import TAILS, Distribution, holm
from semcore.words.significance.pool import ordinary_words
from semcore.words.significance.slots import slot_tags
from semcore.words.significance.word_class import WordClass
from semcore.words.similarity import Axis, SimResult, contrast_word, score_targets
from semcore.words.word_sets import MAX_TARGETS, MAX_WORDS, word_set

MIN_POOL = 100
ALPHA = 0.05
_TAIL_NAMES = {
    **dict.fromkeys(("upper", "right", "high", "greater", "+"), "positive"),
    **dict.fromkeys(("lower", "left", "low", "less", "-"), "negative"),
    **dict.fromkeys(("two", "2", "two-sided", "two-tailed"), "both"),
}


@dataclass(frozen=True, kw_only=True)
class NullResult(SimResult):
    scores: Mapping[Any, float]
    """By target word, or by the number itself for a ready-made score; likewise `p`, `p_holm` and `z`."""
    p: Mapping[Any, float]
    p_holm: Mapping[Any, float]
    z: Mapping[Any, float]
    tests: int
    tail: str
    template: str | None
    pos: str | None
    """The pool's Penn tag; None when it takes any word."""
    word_class: str
    """The same in plain words, such as "base verbs"."""
    fits_template: bool
    """False when the part of speech that was asked for does not suit the template's slot."""
    other_class: tuple[str, ...]
    """The targets that are not of the pool's class."""
    examples: tuple[str, ...]
    pool_size: int
    distribution: Distribution = field(repr=False, compare=False)
    _of_class: tuple[str, ...] = field(repr=False)
    _asked_about: frozenset[str] = field(repr=False)

    @cached_property
    def pool(self) -> tuple[str, ...]:
        """The null words."""
        return tuple(word for word in self._of_class if word not in self._asked_about)


def prepare(space: Space) -> None:
    usual_tags()
    ordinary_words(space)


def null(
    space: Space,
    targets: Iterable[str] = (),
    positive: Iterable[str] = (),
    negative: Iterable[str] = (),
    contrast: str | None = None,
    template: str | None = None,
    pos: str | None = None,
    scores: Iterable[float] = (),
    *,
    tail: str = "positive",
    metric: str = "dot",
    scale: str | None = None,
) -> NullResult:
    tail = _named_tail(tail)
    slot = slot_tags(template) if template and template.strip() else None
    # With a contrast, each score is compared with every pair of pool words.
    most = MAX_WORDS if contrast else MAX_TARGETS
    ready_made = _numbers(scores, most)
    found = word_set(space, targets, "target words", optional=True, most=most)
    if not found.words and not ready_made:
        raise SemcoreError("There is nothing to test: give target words or ready-made scores.")
    word_class = WordClass.choose(pos, slot, found.words)
    axis = Axis.between(space, positive, negative, metric, scale)
    baseline = contrast_word(space, contrast)
    scored = score_targets(space, found, axis, baseline)

    keys = found.keys + axis.positive.keys + axis.negative.keys + baseline.keys
    asked_about = frozenset(map(str.lower, keys))
    pool = ordinary_words(space).pool(word_class)
    pool_scores = pool.scores(axis.direction, axis.metric == "cosine", asked_about)
    if len(pool_scores) < MIN_POOL:
        raise SemcoreError(
            f"The pool of {word_class.name} has only {len(pool_scores)} words in the model {space.name}, and "
            f"a test needs {MIN_POOL}. Choose a broader part of speech, or the template $ for any word."
        )
    distribution = Distribution(pool_scores, paired=bool(baseline.words))
    if distribution.sd == 0:
        raise SemcoreError("Every word in the pool has the same score, so there is nothing to test against.")

    # Equal ready-made scores share a key in the result, but each is a test for Holm's adjustment.
    tested = [*scored.scores, *ready_made]
    observed = np.array([*scored.scores.values(), *ready_made])
    p = distribution.p(observed, tail)

    def by_target(values: Any) -> dict[Any, float]:
        return dict(zip(tested, values.tolist(), strict=True))

    return NullResult(
        **{**vars(scored), "scores": by_target(observed)},
        p=by_target(p),
        p_holm=by_target(holm(p)),
        z=by_target((observed - distribution.mean) / distribution.sd),
        tests=len(tested),
        tail=tail,
        template=template.strip() if template and slot is not None else None,
        pos=word_class.tag,
        word_class=word_class.name,
        fits_template=word_class.fits_slot,
        other_class=tuple(filter(word_class.excludes, found.words)),
        examples=tuple(word for word in pool.examples if word not in asked_about),
        pool_size=len(pool_scores),
        distribution=distribution,
        _of_class=pool.words,
        _asked_about=asked_about,
    )


def _named_tail(tail: str) -> str:
    name = tail.strip().lower()
    name = _TAIL_NAMES.get(name, name)
    if name not in TAILS:
        raise SemcoreError(f"There is no tail “{tail[:30]}”. Choose positive, negative or both.")
    return name


def _numbers(scores: Iterable[float] | float | str, most: int) -> list[float]:
    given = scores if isinstance(scores, Iterable) and not isinstance(scores, str) else [scores]
    try:
        numbers = [float(score) for score in islice(given, most + 1)]
    except (TypeError, ValueError):
        numbers = [math.nan]
    if not all(map(math.isfinite, numbers)):
        raise SemcoreError("Ready-made scores must be numbers, such as 0.21.")
    if len(numbers) > most:
        raise SemcoreError(f"There are too many scores: the limit is {most:,}.")
    return numbers


def is_part_of_speech(typed: str) -> bool:
    try:
        WordClass.choose(typed, None, ())
    except SemcoreError:
        return False
    return True
