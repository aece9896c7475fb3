"""Each chat's jobs, in order. Chats never wait for each other, nor people for someone else's slow job."""

import logging
import time
from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import Any, Generic, Protocol

from bot.commands.dispatch import APOLOGY
from bot.jobs.job import Content, Job
from bot.jobs.quota import Quota, Verdict
from bot.jobs.tasks import FatalError, Tasks
from bot.jobs.workers import MAX_TRIALS, Journal
from bot.stats import Stats
from bot.store.records import StoreDamaged

MAX_WAITING = 1_000
"""Jobs of one chat, unless the quota allows more at once."""

OVER_QUOTA = "That was too much at once, so I skipped this and the minute after it. Please send it again."
SET_ASIDE = "Sorry, I crashed each time I tried this message, so I have set it aside. Please try other input."

log = logging.getLogger(__name__)


class FrontEnd(Protocol[Content]):
    async def answer(self, job: Job[Content]) -> None: ...

    async def tell(self, job: Job[Content], sentence: str) -> None:
        """Say one of the queue's own sentences in place of the answer."""


class JobQueue(Generic[Content]):
    def __init__(self, stats: Stats, quota: int, journal: Journal, tasks: Tasks) -> None:
        self._stats, self._journal, self._tasks = stats, journal, tasks
        self._quota = Quota(quota)
        self._max_waiting = max(MAX_WAITING, quota + 1)
        self._queues: dict[Hashable, dict[int, Job[Content]]] = {}

    def add(self, job: Job[Content], front_end: FrontEnd[Content]) -> None:
        verdict = self._judge(job)
        if verdict is Verdict.SILENCE:
            self._journal.drop(job.id)
            return
        notice = OVER_QUOTA if verdict is Verdict.NOTICE else None
        if notice is None and job.trials >= MAX_TRIALS:
            log.error("A job was set aside", extra={"command": job.command})
            self._stats.set_aside += 1
            notice = SET_ASIDE
        queue = self._queues.setdefault(job.queue, {})
        last = _last(each for each in reversed(queue.values()) if not each.lets_others_pass.is_set())
        own = (each for each in reversed(queue.values()) if each.sender == job.sender)
        senders_last = _last(each for each in own if not each.lets_sender_pass.is_set())
        queue[job.id] = job
        self._tasks.start(self._in_turn(job, last, senders_last, front_end, notice))

    def jobs_in(self, queue: Hashable) -> Iterable[Job[Content]]:
        return self._queues.get(queue, {}).values()

    async def cancel(self, job: Job[Content]) -> None:
        """Once this returns, no restart brings the job back."""
        job.cancelled.set()
        await self._journal.finish(job.id)

    def _judge(self, job: Job[Content]) -> Verdict:
        if job.use is None:
            return Verdict.ANSWER
        has_room = len(self._queues.get(job.queue, ())) < self._max_waiting
        verdict = self._quota.judge(job.use) if has_room else Verdict.SILENCE
        self._stats.over_quota += verdict is not Verdict.ANSWER and job.use.kind != "stranger"
        return verdict

    async def _in_turn(
        self,
        job: Job[Content],
        last: Job[Content] | None,
        senders_last: Job[Content] | None,
        front_end: FrontEnd[Content],
        notice: str | None,
    ) -> None:
        if last:
            await last.lets_others_pass.wait()
        if senders_last and not senders_last.lets_sender_pass.is_set():
            job.lets_others_pass.set()
            await senders_last.lets_sender_pass.wait()
        with job.until_finished:
            await self._see_through(job, front_end, notice)
            await self._journal.finish(job.id)
        job.step_aside()
        del self._queues[job.queue][job.id]
        if not self._queues[job.queue]:
            del self._queues[job.queue]

    async def _see_through(self, job: Job[Content], front_end: FrontEnd[Content], notice: str | None) -> None:
        try:
            await (front_end.tell(job, notice) if notice else front_end.answer(job))
            if job.command and not notice:
                self._stats.record_answer(job.command, time.monotonic() - job.started)
        except (FatalError, StoreDamaged):
            raise
        except Exception:
            log.exception("A job failed", extra={"command": job.command})
            self._stats.faults += 1
            with suppress(Exception):
                await front_end.tell(job, APOLOGY)


def _last(newest_first: Iterable[Job[Any]]) -> Job[Any] | None:
    return next(iter(newest_first), None)
