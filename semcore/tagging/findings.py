"""Everything that a report on a set of texts is written from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from semcore.tagging.agreement import Agreement
from semcore.tagging.groups import Comparison
from semcore.tagging.tally import Tally


@dataclass(frozen=True, kw_only=True)
class Findings:
    method: Literal["emotions", "tags", "codes", "themes"]
    source: str
    unit: str
    tally: Tally
    quotes: Mapping[str, Sequence[str]]
    question: str = ""
    not_answered: int = 0
    keywords: Mapping[str, Sequence[str]] = field(default_factory=dict)
    comparison: Comparison | None = None
    agreement: Agreement | None = None
    k_given: bool = False
    notes: Sequence[str] = ()

    @property
    def noun(self) -> str:
        return self.method.removesuffix("s")

    @property
    def unlabelled(self) -> str:
        return {"emotions": "no clear emotion", "themes": "unassigned"}.get(
            self.method, f"no clear {self.noun}"
        )
