import time
from contextlib import ExitStack
from dataclasses import dataclass, field

from bot.store.inbox import Held
from bot.telegram.jobs import Job


@dataclass(slots=True)
class Ticket:
    """A job on its way through this process."""

    held: Held
    job: Job
    notice: str | None = None
    """Said in place of the answer."""
    claimed: float = field(default_factory=time.monotonic)
    until_recorded: ExitStack = field(default_factory=ExitStack)
    answered: dict[tuple[int, int], int] = field(default_factory=dict)

    def note_answer(self, answer_id: int | None) -> None:
        """Remember which message an edit of this one should change. /forget leaves no such trace."""
        job = self.job
        if answer_id and job.kind == "message" and job.message_id and job.command != "forget":
            self.answered[job.chat_id, job.message_id] = answer_id
