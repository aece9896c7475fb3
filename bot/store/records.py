"""What the store holds and for how long, free of the database library."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from semcore import SemcoreError

DATABASE_FILE = "empathybot.sqlite3"

KEEP_MESSAGE_IDS = timedelta(hours=48)
KEEP_MOOD = timedelta(days=8)
KEEP_DIARY_MONTHS = 13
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


class Answer(NamedTuple):
    message_id: int
    fingerprint: int | None
    """Of what was asked, so that an edit which changes nothing can be told. None in format 1."""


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
    """Whether feelings are counted: a group's by the hour, a private chat's in its diary."""
    timezone: str | None = None
    """An IANA name, or an offset such as UTC+02:00."""

    @property
    def clock(self) -> tzinfo:
        if self.timezone and self.timezone.startswith(("UTC+", "UTC-")):
            return datetime.strptime(self.timezone, "UTC%z").tzinfo or UTC
        return ZoneInfo(self.timezone) if self.timezone else UTC
