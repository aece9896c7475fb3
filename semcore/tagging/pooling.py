"""From the scores of passages to those of a paragraph, and of the whole text."""

from collections.abc import Sequence

import numpy as np

from semcore.models.lookup import Coverage
from semcore.models.word_list import Matrix
from semcore.tagging.reader.model import MEMBERS
from semcore.tagging.reader.outputs import FAMILIES, FAMILY_OF_TAG, TAGS, Concern, Intent
from semcore.tagging.results import Paragraph, TagResult
from semcore.tagging.scored import Scored
from semcore.tagging.tag_sets import TagSet
from semcore.tagging.valence import overall
from semcore.text.passages import Passage

Line = tuple[str, Sequence[Passage], Sequence[Scored]]

_STRONGEST_SHARE = 0.75
"""Of a long paragraph's score, what its strongest passage gives; the rest is the mean of all."""
_SECOND_FEELING = 0.35
_NEAR_THE_BEST = 0.75
_TOP = 3
_WORDS_OF_A_START = 8
_PLACES = 4


def text_result(
    model: str, lines: Sequence[Line], tags: TagSet | None, concern: Concern | None, intent: Intent | None
) -> TagResult:
    """The whole text takes each tag's best paragraph."""
    names = tags.names if tags else TAGS
    pooled = [_paragraph(*line, tags) for line in lines]
    paragraphs = tuple(paragraph for paragraph, *_ in pooled)
    by_line = np.array([scores for _, scores, _ in pooled] or [np.zeros(len(names), np.float32)])
    best = by_line.max(axis=0)
    ranked = (-best).argsort(stable=True)[:_TOP].tolist()
    strongest = paragraphs[by_line[:, ranked[0]].argmax()] if paragraphs else None
    scores = dict(zip(names, best.round(_PLACES).tolist(), strict=True))
    is_clear = bool(strongest and strongest.tag)
    families = _families(by_line, is_probability=tags is None) if names is TAGS else {}
    unknown = tuple(word for *_, scored in lines for each in scored for word in each.unknown)
    feelings = _feelings(best, families, paragraphs, tags is None) if is_clear and families else ()
    clear_ones = set[int]().union(*(own for *_, own in pooled))
    return TagResult(
        model=model,
        coverage=(tags.coverage if tags else Coverage()) + Coverage(unknown),
        top=tuple((names[at], scores[names[at]]) for at in ranked),
        clear=is_clear,
        feelings=feelings,
        applied=feelings if families or not is_clear else _applied(best, clear_ones, tags),
        scores=scores,
        families=families,
        is_probability=tags is None,
        concern=concern,
        intent=intent,
        valence=round(overall([each.valence for *_, scored in lines for each in scored]), _PLACES),
        evidence=strongest.evidence if strongest else (),
        paragraphs=paragraphs,
    )


def _paragraph(
    line: str, passages: Sequence[Passage], scored: Sequence[Scored], tags: TagSet | None
) -> tuple[Paragraph, Matrix, set[int]]:
    fits, margins = _pooled([each.fits for each in scored]), _pooled([each.margins for each in scored])
    fallback = tags.fallback if tags else None
    if fallback is not None:
        # It scores just what the best of the others would need to be clear.
        fits[fallback] = -np.inf
        fits[fallback] = fits.max() - margins[fits.argmax()] if len(fits) > 1 else 0
    best = int(fits.argmax())
    is_clear = best == fallback or margins[best] >= 0
    scores = np.tanh(fits) if tags else fits
    valences = [each.valence for each in scored]
    starts = [" ".join(each.typed[:_WORDS_OF_A_START]) for each in passages] if len(scored) > 1 else [line]
    strongest = max(scored, key=lambda each: each.fits[best])
    paragraph = Paragraph(
        line,
        (tags.names if tags else TAGS)[best] if is_clear else None,
        scores[best].round(_PLACES).item(),
        round(overall(valences), _PLACES),
        strongest.evidence(best) if is_clear and best != fallback else (),
        tuple(round(valence, _PLACES) for valence in valences),
        tuple(starts),
    )
    return (
        paragraph,
        scores,
        {best} if best == fallback else set(np.flatnonzero(margins >= 0).tolist()) - {fallback},
    )


def _applied(scores: Matrix, clear_ones: set[int], tags: TagSet | None) -> tuple[str, ...]:
    """Tags that are alike all pass the threshold together, so one must also be near the best."""
    ranked = sorted(clear_ones, key=lambda at: (-scores[at], at))
    near = (at for at in ranked if at == ranked[0] or scores[at] >= _NEAR_THE_BEST * scores[ranked[0]])
    return tuple((tags.names if tags else TAGS)[at] for at in near)


def _pooled(rows: Sequence[Matrix]) -> Matrix:
    each = np.array(rows, np.float64)
    return (
        each[0] if len(each) == 1 else _STRONGEST_SHARE * each.max(0) + (1 - _STRONGEST_SHARE) * each.mean(0)
    )


def _families(by_line: Matrix, is_probability: bool) -> dict[str, float]:
    """A family's probability is the sum of its tags'. On word vectors, it has its best tag's fit."""
    values = by_line @ MEMBERS if is_probability else (by_line[..., None] * MEMBERS).max(axis=1)
    return dict(zip(FAMILIES, values.max(axis=0).clip(0, 1).round(_PLACES).tolist(), strict=True))


def _feelings(
    scores: Matrix, families: dict[str, float], paragraphs: Sequence[Paragraph], is_probability: bool
) -> tuple[str, ...]:
    """A second feeling is a likely family or, on word vectors, one that has a paragraph of its own."""
    first = int(scores.argmax())
    if is_probability:
        second = max(
            families.keys() - {FAMILIES[FAMILY_OF_TAG[first]]}, key=lambda name: (families[name], name)
        )
        others = np.flatnonzero(MEMBERS[:, FAMILIES.index(second)] * (families[second] >= _SECOND_FEELING))
    else:
        own = (TAGS.index(paragraph.tag) for paragraph in paragraphs if paragraph.tag)
        others = np.array([at for at in own if FAMILY_OF_TAG[at] != FAMILY_OF_TAG[first]], np.intp)
    return (TAGS[first], TAGS[others[scores[others].argmax()]]) if len(others) else (TAGS[first],)
