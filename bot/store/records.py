"""What the store holds and for how long, free of the database library."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import NamedTuple

from semcore import SemcoreError

DATABASE_FILE = "empathybot.sqlite3"

KEEP_MESSAGE_IDS = timedelta(hours=48)
KEEP_MOOD = timedelta(days=8)
KEEP_AFTER_REMOVAL = timedelta(days=7)
"""Changing privacy mode means removing the bot and adding it again, which should not cost the sets."""

HOUR = 3600
NO_CLEAR_TAG = ""


class StoreFault(SemcoreError):
    """No user's mistake, so it is never put to one."""


class StoreDamaged(StoreFault):
    def __init__(self, cause: object) -> None:
        super().__init__(
            f"The database is damaged ({cause}). With the bot stopped, restore a backup as "
            f"docs/operations.md describes, or move {DATABASE_FILE}* out of the data folder to start empty."
        )


class StoreUnavailable(StoreFault):
    """A fault that may pass by itself, as when the database restarts."""

    def __init__(self) -> None:
        super().__init__(
            "The database does not answer. Check EMPATHYBOT_DATABASE_URL and the server, "
            "or for SQLite that EMPATHYBOT_DATA_DIR is writable and its disk has room."
        )


class MoodEvent(NamedTuple):
    update_id: int
    chat_id: int
    hour: int
    tag: str


@dataclass(frozen=True)
class ChatSettings:
    tags: str | None = None
    """The default tags, written as after `tags:`."""
    model: str | None = None
    sets: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Saved word sets, by their names in lower case."""
    mood: bool = False
