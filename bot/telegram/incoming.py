"""What is kept of an update until it is answered: ids and the text to work on, and no names."""

import hmac
import json
from typing import Literal, NamedTuple

from bot.commands.dispatch import command_for
from bot.commands.reply import View
from bot.jobs.job import Job
from bot.jobs.quota import Use
from bot.store.inbox import StoredJob

Kind = Literal[
    "message", "button", "cancel", "inline", "guest", "stranger", "moved", "added", "joined", "left"
]

# These put no message in a chat of the bot, so they need not wait for one.
_OUT_OF_TURN = ("inline", "guest", "cancel")


class Incoming(NamedTuple):
    """Stored as JSON in the inbox, so a later version must keep reading these fields."""

    kind: Kind
    chat_id: int
    """For an inline or guest query, the sender's id."""
    sender_id: int = 0
    """Whose quota it counts against: a user, or the chat that an anonymous sender speaks for."""
    user_id: int | None = None
    language: str = ""
    date: float = 0
    private: bool = False
    chat_type: str = ""
    forwarded: bool = False
    album: str = ""
    message_id: int | None = None
    thread_id: int | None = None
    direct_topic_id: int | None = None
    edited: bool = False
    query_id: str | None = None
    command: str | None = None
    """None for plain text, and for a button that has nothing left to work on."""
    text: str = ""
    view: View = "text"
    replied_text: str | None = None
    """Empty when the message replied to has nothing to read."""
    file_id: str | None = None
    file_name: str = ""
    file_size: int = 0
    repeatable: bool = True
    """Whether a button under the answer can find all the input again."""
    source_id: int | None = None
    """The message replied to, if the input came from it. An answer with buttons replies to that one."""
    choice: str = ""
    target: int = 0
    """The job to cancel, the message whose button was pressed, or the chat's old id."""
    moved_to: int = 0

    def dump(self) -> str:
        defaults = self._field_defaults
        fields = self._asdict().items()
        return json.dumps({name: value for name, value in fields if defaults.get(name, ...) != value})

    def fingerprint(self, secret: str) -> int:
        """Keyed, so that the database alone cannot confirm a guess at a short text."""
        asked = ascii((self.command, self.text, self.file_name, self.file_size))
        return int.from_bytes(hmac.digest(secret.encode(), asked.encode(), "sha256")[:4], signed=True)

    @classmethod
    def load(cls, stored: str) -> "Incoming":
        return cls(**json.loads(stored))


def job_from(stored: StoredJob) -> Job[Incoming]:
    incoming = Incoming.load(stored.job)
    kind, command = incoming.kind, command_for(incoming.command)
    queue = (kind, incoming.sender_id) if kind in _OUT_OF_TURN else incoming.chat_id
    job = Job(stored.id, incoming, queue, incoming.sender_id, _use(incoming), None)
    job.crashes, job.trials = stored.crashes, stored.trials
    if kind in ("message", "button", "inline", "guest"):
        job.command = command.name if command else "unknown"
        if command and (kind not in _OUT_OF_TURN or command.works_anywhere):
            job.effort = "long" if incoming.file_id else command.effort
    return job


def _use(incoming: Incoming) -> Use | None:
    group = incoming.chat_id if incoming.chat_id < 0 else None
    place = (incoming.sender_id or incoming.chat_id, group, incoming.date)
    match incoming.kind:
        case "message" | "guest":
            return Use("message", *place)
        case "button" | "cancel":
            return Use("press", *place)
        case "inline":
            return Use("keystroke", *place)
        case "stranger":
            return Use("stranger", *place)
    return None


class Overheard(NamedTuple):
    """A group's ordinary message. It only ever lives in memory, for /mood to count."""

    update_id: int
    chat_id: int
    message_id: int
    date: float
    text: str
