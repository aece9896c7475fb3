"""Tags that are learned from texts which the user has coded, and how far to trust them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from semcore.errors import SemcoreError
from semcore.models.word_list import Matrix
from semcore.progress import report
from semcore.tagging.agreement import Agreement, agreement_of
from semcore.tagging.results import TagResult
from semcore.tagging.tag_lists import MAX_TAGS, Tags, define_tags
from semcore.tagging.tagger import Tagger

if TYPE_CHECKING:
    pass

Examples = Iterable[tuple[str, str | Iterable[str]]]
"""Texts, each with its tag or its tags."""

MAX_EXAMPLES = 3_000
_FOLDS = 5
_TEXTS_PER_STEP = 500


class _Coding:
    def __init__(self, tagger: Tagger, texts: Iterable[str], tags: Tags | None, examples: Examples) -> None:
        self.texts = [texts] if isinstance(texts, str) else list(texts)
        if not all(isinstance(text, str) for text in self.texts):
            raise SemcoreError("Only text can be tagged.")
        coded = _merged(examples)
        defined = {} if tags is None else define_tags(tags)
        self.own = list(coded.values())
        self.codes = list(defined) or sorted(set[str]().union(*self.own))
        if stray := sorted(set[str]().union(*self.own).difference(self.codes)):
            raise SemcoreError(f"An example has the tag “{stray[0][:40]}”, which is not among the tags.")
        if not 2 <= len(self.codes) <= MAX_TAGS:
            raise SemcoreError(
                f"Coding takes from 2 to {MAX_TAGS} different codes, and here there are {len(self.codes):,}."
            )
        # scikit-learn takes a second to import.
        from semcore.tagging.code_learner import CodeLearner

        names = [" ".join((code.replace("_", " "), *defined.get(code, ()))) for code in self.codes]
        marks = np.array([[code in own for code in self.codes] for own in self.own], np.float32)
        others = sorted({text for text in self.texts if text.strip()}.difference(coded))
        self.learner: CodeLearner = CodeLearner(list(coded), marks, names, others, tagger.vectors)

    def applied(self, scores: Matrix) -> tuple[str, ...]:
        ranked = np.argsort(-scores, stable=True).tolist()
        likely = [at for at in ranked if scores[at] >= 0.5] if self.learner.has_several else ranked[:1]
        return tuple(self.codes[at] for at in likely)


def tag_by_examples(
    tagger: Tagger, texts: Iterable[str], tags: Tags | None, examples: Examples, concerns: bool
) -> list[TagResult]:
    coding = _Coding(tagger, texts, tags, examples)
    predict = coding.learner.learn()
    results = []
    for start in range(0, len(coding.texts), _TEXTS_PER_STEP):
        report(f"Coding: {start:,} of {len(coding.texts):,} texts")
        step = coding.texts[start : start + _TEXTS_PER_STEP]
        for felt, scores in zip(tagger.tag_many(step, None, concerns), predict(step), strict=True):
            results.append(_coded(felt, coding, scores * bool(felt.paragraphs)))
    return results


def cross_validate(tagger: Tagger, texts: Iterable[str], tags: Tags | None, examples: Examples) -> Agreement:
    coding = _Coding(tagger, texts, tags, examples)
    folds = min(_FOLDS, len(coding.own))
    # Dealt out in the order of their codes, so that each fold has its share of each.
    dealt = sorted(range(len(coding.own)), key=lambda at: sorted(coding.own[at]))
    given: dict[int, tuple[str, ...]] = {}
    for fold in range(folds):
        report(f"Cross-validating the codes: round {fold + 1} of {folds}")
        hidden = dealt[fold::folds]
        scores = coding.learner.learn(hidden)([coding.learner.coded[at] for at in hidden])
        given |= dict(zip(hidden, map(coding.applied, scores), strict=True))
    return agreement_of(coding.own, [given[at] for at in sorted(given)], folds)


def _merged(examples: Examples) -> dict[str, set[str]]:
    """In sorted order, so that the order of the input changes nothing."""
    coded: dict[str, set[str]] = {}
    for example in examples:
        match example:
            case (str() as text, str() as code):
                codes = [code]
            case (str() as text, Iterable() as listed):
                codes = list(listed)
            case _:
                raise SemcoreError("Each example must be a pair: a text, and its tag or a list of its tags.")
        if not all(isinstance(code, str) and code.strip() for code in codes):
            raise SemcoreError("The tags of an example must be text, and not blank.")
        coded.setdefault(text, set()).update(codes)
    if not 2 <= len(coded) <= MAX_EXAMPLES:
        raise SemcoreError(
            f"Coding learns from 2 to {MAX_EXAMPLES:,} different texts, and here there are {len(coded):,}."
        )
    return dict(sorted(coded.items()))


def _coded(felt: TagResult, coding: _Coding, scores: Matrix) -> TagResult:
    """The valence and the concern stay those of the reading. The text is coded as a whole."""
    by_code = dict(zip(coding.codes, scores.astype(float).round(4).tolist(), strict=True))
    top = tuple(sorted(by_code.items(), key=lambda pair: -pair[1])[:3])
    applied = coding.applied(scores) if felt.paragraphs else ()
    tag = next(iter(applied), None)
    return replace(
        felt,
        top=top,
        clear=bool(applied),
        feelings=(),
        applied=applied,
        scores=by_code,
        families={},
        is_probability=False,
        evidence=(),
        paragraphs=tuple(replace(each, tag=tag, score=top[0][1], evidence=()) for each in felt.paragraphs),
    )
