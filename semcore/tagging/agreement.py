"""How well learned codes agree with the user's own, on rows that they were not learned from."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

Codes = Collection[str]

NO_CODE = "(no code)"


@dataclass(frozen=True)
class Agreement:
    rows: int
    folds: int
    exact: float
    """The share of rows that got just the user's codes."""
    kappa: Mapping[str, float]
    """Cohen's kappa for each code, as present or absent."""
    counts: Mapping[str, int]
    confusions: tuple[tuple[str, str, int], ...]
    """The user's code, what was given in its place, and how often; the commonest first."""

    @property
    def mean_kappa(self) -> float:
        return sum(self.kappa.values()) / len(self.kappa)


def agreement_of(own: Sequence[Codes], given: Sequence[Codes], folds: int) -> Agreement:
    from sklearn.metrics import cohen_kappa_score

    def kappa(code: str) -> float:
        mine, theirs = ([code in row for row in rows] for rows in (own, given))
        # Kappa is undefined for a code that both give to every row.
        return 1.0 if all(mine) and all(theirs) else float(cohen_kappa_score(mine, theirs))

    counts = Counter(code for row in own for code in row)
    pairs = [(set(mine), set(theirs)) for mine, theirs in zip(own, given, strict=True)]
    confusions = Counter(
        (missed, instead)
        for mine, theirs in pairs
        if mine != theirs
        for missed in sorted(mine - theirs) or [NO_CODE]
        for instead in sorted(theirs - mine) or [NO_CODE]
    )
    return Agreement(
        len(own),
        folds,
        sum(mine == theirs for mine, theirs in pairs) / len(own),
        {code: kappa(code) for code in sorted(counts)},
        counts,
        tuple((*pair, times) for pair, times in confusions.most_common()),
    )
