from collections.abc import Mapping
from dataclasses import dataclass

from semcore.models.lookup import WordResult
from semcore.tagging.reader.outputs import Concern, Intent


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    tag: str | None
    """None when no tag fits well."""
    score: float
    """Of the best tag, even if it does not fit well. Comparable between paragraphs."""
    valence: float
    evidence: tuple[str, ...]
    """The words that drove the tag, as typed, strongest first. Empty when no word explains it."""
    passage_valences: tuple[float, ...]
    """Valence through the paragraph: one value for a short one, else one for each sentence."""
    passage_starts: tuple[str, ...]
    """The first words of each of those passages."""
    scale_score: float | None = None
    """The tag's place between the positive and the negative words, if any were given."""


@dataclass(frozen=True, kw_only=True)
class TagResult(WordResult):
    """`missing` names the tags, and then the text's words, that a vector file lacks."""

    top: tuple[tuple[str, float], ...]
    """The three best tags, ranked even when none fits well. All score 0 if there was nothing to read."""
    clear: bool
    feelings: tuple[str, ...]
    """With the default tags: the best one if it is clear, and a second if another family is there too."""
    applied: tuple[str, ...]
    """Every tag that fits well, the best first. Of the default tags, those are the `feelings`."""
    scores: Mapping[str, float]
    families: Mapping[str, float]
    """With the default tags: each family's score. They need not sum to 1."""
    is_probability: bool
    """Whether the scores are the reader's probabilities, and not fits."""
    concern: Concern | None
    intent: Intent | None
    """What a text of one paragraph says to a bot, or that it is a survey's non-answer."""
    valence: float
    evidence: tuple[str, ...]
    """The words that drove the best tag; none if it does not fit well."""
    paragraphs: tuple[Paragraph, ...]
    """One for each line that holds words or emoji."""
