"""What the store holds and for how long, free of the database library."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

DATABASE_FILE = "empathybot.sqlite3"

KEEP_MESSAGE_IDS = timedelta(hours=48)
KEEP_MOOD = timedelta(days=8)
KEEP_AFTER_REMOVAL = timedelta(days=7)
"""Changing privacy mode means removing the bot and adding it again, which should not cost a group its sets."""


@dataclass(frozen=True)
class ChatSettings:
    tags: str | None = None
    """The default tags, written as after `tags:`."""
    model: str | None = None
    sets: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Saved word sets, by their names in lower case."""
    mood: bool = False
