"""Engine work, off the event loop. A job that may have killed the process is tried alone."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TypeVar

from bot.store.inbox import Held
from bot.telegram.ledger import Ledger
from bot.telegram.relay import Relay
from bot.telegram.retries import when_store_answers

T = TypeVar("T")

MAX_TRIALS = 2
"""So many crashes while it ran alone set a job aside. One could be chance."""
LONG_JOBS = 2
# The encoder batches the texts of threads that wait for it together.
_QUICK_JOBS = 48
_WORD_THREADS = 4


class _Room:
    def __init__(self, places: int) -> None:
        self._size = places
        self._door = asyncio.Lock()
        self._places = asyncio.Semaphore(places)

    async def enter(self, stay: AsyncExitStack, alone: bool) -> None:
        async with self._door:
            for _ in range(self._size if alone else 1):
                await stay.enter_async_context(self._places)


class Workers:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._threads = ThreadPoolExecutor(_QUICK_JOBS + LONG_JOBS, "engine")
        self._quick, self._long = _Room(_QUICK_JOBS), _Room(LONG_JOBS)
        self._word_jobs = asyncio.Semaphore(_QUICK_JOBS * 3 // 4)
        self.relay = Relay(_WORD_THREADS)

    async def run(self, work: Callable[[], T]) -> T:
        loop = asyncio.get_running_loop()
        return await when_store_answers(lambda: loop.run_in_executor(self._threads, work))

    async def quick(self, held: Held, is_tagging: bool, work: Callable[[], T]) -> T:
        async with AsyncExitStack() as stay:
            # The word tools may be waiting for the word list, and must leave places for /tag.
            if not is_tagging:
                await stay.enter_async_context(self._word_jobs)
            await self._quick.enter(stay, alone=held.crashes > 0)
            if held.crashes:
                await self._open_trial(held, stay)
            if is_tagging:
                return await self.run(work)
            return await when_store_answers(lambda: self.relay.submit(work))

    @asynccontextmanager
    async def long_turn(self, held: Held) -> AsyncIterator[None]:
        """A long job is likely to be under way at any crash, and holds up others for long when it runs
        alone. So its trials start later, and only the last one stops the quick jobs too."""
        is_suspect = held.crashes > 1
        async with AsyncExitStack() as stay:
            await self._long.enter(stay, alone=is_suspect)
            if held.trials:
                await self._quick.enter(stay, alone=True)
            if is_suspect:
                await self._open_trial(held, stay)
            yield

    async def _open_trial(self, held: Held, stay: AsyncExitStack) -> None:
        """The mark is on disk while the job runs, so only a crash leaves it there."""
        self._ledger.mark_trial(held.id, held.trials + 1)
        stay.callback(self._ledger.mark_trial, held.id, 0)
        await self._ledger.flush()
