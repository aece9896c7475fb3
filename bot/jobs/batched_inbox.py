"""The inbox, from the event loop. All that happens during one transaction is written in the next."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

from bot.jobs.retries import when_store_answers
from bot.store.inbox import Arrival, Changes, Inbox, StoredJob
from bot.store.records import Answer, StoreUnavailable

MAX_IN_MEMORY = 10_000
"""Jobs in memory. The rest wait in the database."""
_CLAIM_STEP = 500
_BUSY_PAUSE = 0.005
"""Under load, this lets more jobs share the cost of the next transaction."""


class BatchedInbox:
    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self._changes = Changes()
        self._written = asyncio.Event()
        self._wanted = asyncio.Event()
        self._in_memory: set[int] = set()
        self._is_unsure = False
        self.is_claiming = True

    async def accept(self, arrivals: Iterable[Arrival]) -> None:
        """Once this returns, the updates are safe, and may be acknowledged."""
        self._changes.arrivals += arrivals
        await self.flush()

    def record_answer(self, chat_id: int, message_id: int, answer: Answer) -> None:
        self._changes.answered[chat_id, message_id] = answer
        self.wake()

    async def finish(self, job_id: int) -> None:
        self.drop(job_id)
        await self.flush()

    def drop(self, job_id: int) -> None:
        self._changes.finished.append(job_id)
        self.wake()

    def mark_trial(self, job_id: int, trials: int) -> None:
        self._changes.trials[job_id] = trials
        self.wake()

    def wake(self) -> None:
        self._wanted.set()

    async def flush(self) -> None:
        self.wake()
        await self._written.wait()

    async def run(self, on_claim: Callable[[StoredJob], None], poll_seconds: float | None) -> None:
        """With `poll_seconds`, also look that often for jobs that other replicas accepted."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(poll_seconds):
                    await self._wanted.wait()
            self._wanted.clear()
            changes, written = self._changes, self._written
            self._changes, self._written = Changes(), asyncio.Event()
            claimed = await self._exchange(changes)
            self._in_memory.difference_update(changes.finished)
            for job in claimed:
                if job.id not in self._in_memory:
                    self._in_memory.add(job.id)
                    on_claim(job)
            if len(claimed) >= _CLAIM_STEP:
                self.wake()
            written.set()
            if len(changes.finished) > 1:
                await asyncio.sleep(_BUSY_PAUSE)

    async def _exchange(self, changes: Changes) -> list[StoredJob]:
        room = (
            min(_CLAIM_STEP, MAX_IN_MEMORY - len(self._in_memory) + len(changes.finished))
            if self.is_claiming
            else 0
        )

        def exchange() -> list[StoredJob]:
            try:
                claimed = self._inbox.exchange(changes, room)
                # A transaction whose end was never confirmed may still have claimed jobs.
                claimed = self._inbox.claimed() if self._is_unsure else claimed
            except StoreUnavailable:
                self._is_unsure = True
                raise
            self._is_unsure = False
            return claimed

        return await when_store_answers(lambda: asyncio.to_thread(exchange))
