"""What became of the words that a user gave."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from semcore.models.word_list import Matrix


@dataclass(frozen=True)
class Coverage:
    """The words that the model did not have exactly as typed."""

    missing: tuple[str, ...] = ()
    """Left out: the model has no vector for them."""
    unlisted: tuple[str, ...] = ()
    """Outside an encoder's word list, and embedded from their spelling."""
    substituted: Mapping[str, str] = field(default_factory=dict)
    """The typed form, and the model's key that stood in for it."""
    suggestions: Mapping[str, str] = field(default_factory=dict)
    """A missing or unlisted word, and a listed word with nearly its spelling."""

    def __add__(self, other: "Coverage") -> "Coverage":
        return Coverage(
            tuple(dict.fromkeys(self.missing + other.missing)),
            tuple(dict.fromkeys(self.unlisted + other.unlisted)),
            {**self.substituted, **other.substituted},
            {**self.suggestions, **other.suggestions},
        )


@dataclass(frozen=True)
class Lookup:
    """The distinct words that were found, as typed, with their keys in the model and a vector each."""

    words: tuple[str, ...]
    keys: tuple[str, ...]
    vectors: Matrix
    coverage: Coverage


@dataclass(frozen=True, kw_only=True)
class WordResult:
    """What every result says about its model and its input words."""

    model: str
    coverage: Coverage

    @property
    def missing(self) -> tuple[str, ...]:
        return self.coverage.missing
