"""Each chat's jobs, one after another. Chats never wait for each other."""

import logging
import time
from collections import deque
from collections.abc import Awaitable, Hashable
from contextlib import suppress

from telegram.error import InvalidToken

from bot.commands.dispatch import APOLOGY, command_for
from bot.services import Services
from bot.store.inbox import Held
from bot.telegram.handlers import Handlers
from bot.telegram.jobs import Job
from bot.telegram.ledger import Ledger
from bot.telegram.outbox import REFUSED
from bot.telegram.quota import Quota, Verdict
from bot.telegram.tasks import Tasks
from bot.telegram.ticket import Ticket
from bot.telegram.workers import MAX_TRIALS

MAX_WAITING = 1_000
"""Jobs of one chat, unless the quota allows more at once."""

OVER_QUOTA = "That was too much at once, so I skipped this and the minute after it. Please send it again."
SET_ASIDE = "Sorry, I crashed each time I tried this message, so I have set it aside. Please try other input."

_BOOKKEEPING = ("moved", "joined", "left")
# These put no message in a chat of the bot, so they need not wait for one.
_OUT_OF_TURN = ("inline", "guest", "cancel")

log = logging.getLogger(__name__)


class Lanes:
    def __init__(self, services: Services, ledger: Ledger, handlers: Handlers, tasks: Tasks) -> None:
        self._stats, self._ledger, self._handlers, self._tasks = services.stats, ledger, handlers, tasks
        self._quota = Quota(services.settings.quota)
        self._max_waiting = max(MAX_WAITING, services.settings.quota + 1)
        self._lanes: dict[Hashable, deque[Ticket]] = {}

    def add(self, held: Held) -> None:
        try:
            job = Job.load(held.job)
        except (ValueError, TypeError):
            log.exception("A stored job could not be read, and was dropped")
            self._ledger.drop(held.id)
            return
        ticket = Ticket(held._replace(job=""), job)
        key = (job.kind, job.sender_id) if job.kind in _OUT_OF_TURN else job.chat_id
        if job.kind not in _BOOKKEEPING and not self._admit(ticket, len(self._lanes.get(key, ()))):
            self._ledger.drop(held.id)
        elif key in self._lanes:
            self._lanes[key].append(ticket)
        else:
            self._lanes[key] = deque([ticket])
            self._tasks.start(self._drive(key))

    def is_waiting(self, chat_id: int, command: str) -> bool:
        return any(ticket.job.command == command for ticket in self._lanes.get(chat_id, ()))

    def _admit(self, ticket: Ticket, waiting: int) -> bool:
        job = ticket.job
        verdict = self._quota.judge(job) if waiting < self._max_waiting else Verdict.SILENCE
        if job.kind == "stranger":
            ticket.notice = f"This bot is private. To let you in, its operator needs this id: {job.chat_id}"
        elif verdict is not Verdict.ANSWER:
            self._stats.over_quota += 1
            ticket.notice = OVER_QUOTA
        elif ticket.held.trials >= MAX_TRIALS:
            log.error("A job was set aside", extra={"command": _name(job)})
            self._stats.set_aside += 1
            ticket.notice = SET_ASIDE
        return verdict is not Verdict.SILENCE

    async def _drive(self, key: Hashable) -> None:
        lane = self._lanes[key]
        while lane:
            await self._see_through(lane[0], self._handlers.handle(lane[0]))
            lane.popleft()
        del self._lanes[key]

    async def _see_through(self, ticket: Ticket, work: Awaitable[Awaitable[None] | None]) -> None:
        """`work` may hand back the rest of a long job, which goes on beside the lane."""
        with ticket.until_recorded:
            try:
                rest = await work
                self._ledger.record(ticket.answered)
                ticket.answered.clear()
                if rest:
                    self._tasks.start(self._see_through(ticket, rest))
                    return
                if ticket.notice is None and ticket.job.kind not in (*_BOOKKEEPING, "cancel"):
                    self._stats.record_answer(_name(ticket.job), time.monotonic() - ticket.claimed)
            except InvalidToken:
                raise
            except REFUSED as error:
                log.warning("Telegram refused an answer", extra={"cause": type(error).__name__})
                self._stats.undeliverable += 1
            except Exception:
                log.exception("A job failed", extra={"command": _name(ticket.job)})
                self._stats.faults += 1
                with suppress(Exception):
                    await self._handlers.tell(ticket, APOLOGY)
            await self._ledger.finish(ticket.held.id)


def _name(job: Job) -> str:
    """Never what a user typed, as it goes into logs and metrics."""
    command = command_for(job.command)
    return command.name if command else "unknown"
