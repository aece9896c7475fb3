"""What a set of texts is about, with no codes given: SemCluster for sentences."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from semcore.errors import SemcoreError
from semcore.progress import report
from semcore.tagging.tagger import Tagger

MIN_TEXTS, MAX_TEXTS, MAX_THEMES = 10, 100_000, 50
_EXAMPLES = 3
_TEXTS_PER_STEP = 500


@dataclass(frozen=True)
class Theme:
    label: str
    keywords: tuple[str, ...]
    rows: tuple[int, ...]
    """Positions in the texts, in order."""
    examples: tuple[str, ...]
    """The most typical texts. None of them is a serious message."""
    valence: float

    @property
    def size(self) -> int:
        return len(self.rows)


@dataclass(frozen=True, kw_only=True)
class ThemesResult:
    model: str
    themes: tuple[Theme, ...]
    """The largest first."""
    unassigned: tuple[int, ...]
    """The positions of all texts that are in no theme."""
    not_answered: tuple[int, ...]
    """Of those, the ones such as "prefer not to say"."""
    valences: tuple[float | None, ...] = field(repr=False)
    """Each text's; None for one with no words or no answer."""
    k_given: bool


def find_themes(tagger: Tagger, model: str, texts: Iterable[str], k: int | None) -> ThemesResult:
    rows, count = _rows_by_text(texts)
    # In sorted order, so that the order of the input changes nothing.
    distinct = sorted(rows)
    valences: dict[str, float] = {}
    serious, declined = set(), set()
    for start in range(0, len(distinct), _TEXTS_PER_STEP):
        report(f"Reading the feelings: {start:,} of {len(distinct):,} texts")
        step = distinct[start : start + _TEXTS_PER_STEP]
        for text, result in zip(step, tagger.tag_many(step, None, concerns=True), strict=True):
            if result.concern:
                serious.add(text)
            if result.intent == "no-answer":
                declined.add(text)
            elif result.paragraphs:
                valences[text] = result.valence
    said = list(valences)
    _check(len(said), k)
    # scikit-learn and NLTK take seconds to import.
    from semcore.themes.grouping import group
    from semcore.themes.naming import name_themes

    vectors = tagger.vectors(said)
    members = [[said[at] for at in typical_first] for typical_first in group(said, vectors, k)]
    themes = []
    for own, (label, keywords) in zip(members, name_themes(members, tagger.vectors), strict=True):
        examples = islice((text for text in own if text not in serious), _EXAMPLES)
        valence = np.average([valences[text] for text in own], weights=[len(rows[text]) for text in own])
        positions = sorted(row for text in own for row in rows[text])
        themes.append(Theme(label, keywords, tuple(positions), tuple(examples), round(float(valence), 4)))
    by_row = {row: valence for text, valence in valences.items() for row in rows[text]}
    return ThemesResult(
        model=model,
        themes=tuple(sorted(themes, key=lambda theme: (-theme.size, theme.label))),
        unassigned=tuple(sorted(set(range(count)).difference(*(theme.rows for theme in themes)))),
        not_answered=tuple(sorted(row for text in declined for row in rows[text])),
        valences=tuple(map(by_row.get, range(count))),
        k_given=k is not None,
    )


def _rows_by_text(texts: Iterable[str]) -> tuple[dict[str, list[int]], int]:
    listed = [texts] if isinstance(texts, str) else list(islice(texts, MAX_TEXTS + 1))
    if len(listed) > MAX_TEXTS:
        raise SemcoreError(f"There are too many texts: themes are found in up to {MAX_TEXTS:,}.")
    rows = defaultdict(list)
    for row, text in enumerate(listed):
        if not isinstance(text, str):
            raise SemcoreError(f"Themes are found in texts, and item {row} is a {type(text).__name__}.")
        rows[text.strip()].append(row)
    return rows, len(listed)


def _check(texts: int, k: int | None) -> None:
    if texts < MIN_TEXTS:
        raise SemcoreError(
            f"Too few texts: themes need at least {MIN_TEXTS} different ones, one to a line or a row, and "
            f"here there {'is' if texts == 1 else 'are'} {texts}."
        )
    most = min(texts // 2, MAX_THEMES)
    if k is not None and not (isinstance(k, int | np.integer) and 1 <= k <= most):
        raise SemcoreError(f"For these texts, k must be a whole number from 1 to {most}.")
