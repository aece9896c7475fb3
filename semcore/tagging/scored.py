"""What any way of scoring gives for one passage."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from semcore.models.word_list import Matrix
from semcore.tagging.reader.model import Reading
from semcore.tagging.tag_sets import TagSet
from semcore.text.passages import Passage


class Scored(NamedTuple):
    fits: Matrix
    margins: Matrix
    """How far each tag is above the least that counts as clear."""
    valence: float
    evidence: Callable[[int], tuple[str, ...]]
    """The words behind the tag at this position."""
    reading: Reading | None = None
    unknown: Sequence[str] = ()


class Scorer(Protocol):
    """One set of tags on one model."""

    @property
    def tags(self) -> TagSet | None:
        """None for the default tags on the reader, whose fits are probabilities."""

    def score(self, passages: Sequence[Passage]) -> list[Scored]: ...
