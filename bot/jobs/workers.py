"""Work off the event loop, shared out by sender. A job that may have killed the process is tried alone."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, Protocol, TypeVar
from weakref import WeakValueDictionary

from bot.commands.request import JobCancelled
from bot.jobs.job import Job
from bot.jobs.retries import when_store_answers
from bot.jobs.turns import Places, TimeUsed

T = TypeVar("T")

MAX_TRIALS = 2
"""So many crashes while it ran alone set a job aside. One could be chance."""
LONG_JOBS = 2
# The encoder batches the texts of threads that wait for it together.
_QUICK_JOBS = 48
# The word tools may all be waiting for the word list, and must leave places for the rest.
_WORD_JOBS = 24
_HEAVY_USE_SECONDS, _HEAVY_USERS = 2, 2
_SECONDS_TO_HOLD_UP_A_CHAT = 0.25
_SECONDS_TO_STOP = 0.5


class Journal(Protocol):
    """Where jobs are kept through a crash."""

    def drop(self, job_id: int) -> None: ...

    async def finish(self, job_id: int) -> None: ...

    def mark_trial(self, job_id: int, trials: int) -> None: ...

    async def flush(self) -> None: ...


class Workers:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._threads = ThreadPoolExecutor(_QUICK_JOBS + LONG_JOBS, "engine")
        self._quick, self._long = Places(_QUICK_JOBS), Places(LONG_JOBS)
        self._words, self._heavy = Places(_WORD_JOBS), Places(_HEAVY_USERS)
        self._used = TimeUsed()
        self._senders: WeakValueDictionary[tuple[int, bool], asyncio.Lock] = WeakValueDictionary()
        self._on_threads: set[Job[Any]] = set()
        self._unwanted: set[asyncio.Future[Any]] = set()

    async def run(self, job: Job[Any], work: Callable[[], T]) -> T:
        async def in_turn() -> T:
            async with self.turn(job):
                return await self.on_thread(job, work)

        return await self.unless_cancelled(job, in_turn())

    async def unless_cancelled(self, job: Job[Any], work: Awaitable[T]) -> T:
        """A thread cannot be interrupted: it stops at its next report, and keeps its place until then."""
        working, cancelled = asyncio.ensure_future(work), asyncio.create_task(job.cancelled.wait())
        passing = asyncio.get_running_loop().call_later(_SECONDS_TO_HOLD_UP_A_CHAT, job.lets_others_pass.set)
        try:
            await asyncio.wait([working, cancelled], return_when=asyncio.FIRST_COMPLETED)
            if job in self._on_threads:
                await asyncio.wait([working], timeout=_SECONDS_TO_STOP)
            if working.done():
                return working.result()
            raise JobCancelled
        finally:
            passing.cancel()
            cancelled.cancel()
            if job in self._on_threads and job.cancelled.is_set():
                self._unwanted.add(working)
                working.add_done_callback(self._unwanted.discard)
            else:
                working.cancel()

    @asynccontextmanager
    async def turn(self, job: Job[Any]) -> AsyncIterator[None]:
        """Over all chats, a sender has one long job and one other at work. A cheap job passes them."""
        is_long = job.effort == "long"
        async with AsyncExitStack() as held:
            if job.effort != "none":
                await held.enter_async_context(
                    self._senders.setdefault((job.sender, is_long), asyncio.Lock())
                )
            used = 0 if job.effort == "none" else self._used.by(job.sender)
            # A long job is likely to be under way at any crash, and holds up others for long when it runs
            # alone. So its trials start later, and only the last one stops the quick jobs too.
            is_suspect = job.crashes > is_long
            needed = [
                (self._long, is_long, is_suspect),
                (self._heavy, not is_long and used > _HEAVY_USE_SECONDS, False),
                (self._words, job.effort == "words", False),
                (self._quick, not is_long or job.trials, is_suspect),
            ]
            for places, is_needed, alone in needed:
                if is_needed:
                    await held.enter_async_context(places.one(used, alone))
            if is_suspect:
                # The mark is on disk while the job runs, so only a crash leaves it there.
                self._journal.mark_trial(job.id, job.trials + 1)
                held.callback(self._journal.mark_trial, job.id, 0)
                await self._journal.flush()
            yield

    async def on_thread(self, job: Job[Any], work: Callable[[], T]) -> T:
        job.report("")
        loop, started = asyncio.get_running_loop(), time.monotonic()
        self._on_threads.add(job)
        try:
            return await when_store_answers(lambda: loop.run_in_executor(self._threads, work))
        finally:
            # Jobs that run together share the processor, and so the bill.
            self._used.charge(job.sender, (time.monotonic() - started) / len(self._on_threads))
            self._on_threads.discard(job)
