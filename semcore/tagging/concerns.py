"""Whether a text is serious, and what it asks of a bot. A list of phrases is the floor under the reader."""

from collections.abc import Sequence

import numpy as np

from semcore.tagging.reader.model import Reading
from semcore.tagging.reader.outputs import CONCERNS, INTENTS, Concern, Intent
from semcore.text.crisis import speaks_of_suicide
from semcore.text.default_tags import emotions
from semcore.text.lexicon import lexicon
from semcore.text.passages import Passage

SELF_BLAME = frozenset(tag for tag, emotion in emotions().items() if emotion.family in ("shame", "guilt"))

_LIKELY = 0.5
_WORDS_PER_TRY = 100


def concern_in(text: str, readings: Sequence[Reading], threshold: float) -> Concern | None:
    if readings:
        chances = max((reading.concerns for reading in readings), key=np.sum)
        # A long text has more chances of a false alarm, so it needs higher odds.
        tries = max(sum(len(reading.positions) for reading in readings) / _WORDS_PER_TRY, 1)
        if chances.sum() >= threshold * tries / (1 + threshold * (tries - 1)):
            return CONCERNS[chances.argmax()]
    return "self-harm" if speaks_of_suicide(text) else None


def intent_of(reading: Reading) -> Intent | None:
    return INTENTS[reading.intents.argmax()] if reading.intents.sum() > _LIKELY else None


def is_blameless(passage: Passage, reading: Reading, threshold: float) -> bool:
    """Whether the writer may be a victim, and has no word for shame or guilt."""
    if reading.concerns[CONCERNS.index("abuse")] < threshold / 2:
        return False
    cues = (
        lexicon().cues.get(term.text, {})
        for term in passage.terms
        if term.start not in passage.negation.denied
    )
    return not any(strength == 1 and tag in SELF_BLAME for each in cues for tag, strength in each.items())
