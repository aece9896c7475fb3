"""Background tasks whose failure is never silent."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any


class FatalError(Exception):
    """A job met something that no other job would get past. Its cause stops the process."""


class Tasks:
    def __init__(self, on_failure: Callable[[BaseException], None]) -> None:
        self._on_failure = on_failure
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._ended)

    async def wait(self, seconds: float) -> None:
        if self._running:
            await asyncio.wait(self._running, timeout=seconds)

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await self.wait(1)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self._on_failure(error.__cause__ or error if isinstance(error, FatalError) else error)
