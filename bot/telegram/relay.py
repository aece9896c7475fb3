"""Running many small pieces of work back to back on one thread.

Threads that all want the GIL spend more on handing it over than such work takes. So another thread only
joins in when one piece turns out to be slow.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

_STINT_SECONDS = 0.01


class Relay:
    def __init__(self, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, "relay")
        self._idle_threads = asyncio.Semaphore(threads)
        self._waiting: deque[tuple[Callable[[], Any], asyncio.Future[Any]]] = deque()
        self._done: deque[tuple[asyncio.Future[Any], Any, Exception | None]] = deque()
        self._work_came = asyncio.Event()

    def submit(self, work: Callable[[], T]) -> asyncio.Future[T]:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, future))
        self._work_came.set()
        return future

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        while await self._work_came.wait():
            self._work_came.clear()
            while self._waiting:
                await self._idle_threads.acquire()
                stint = loop.run_in_executor(self._threads, self._stint)
                stint.add_done_callback(self._after_stint)
                await asyncio.wait([stint], timeout=3 * _STINT_SECONDS)
                self._hand_back()

    def _after_stint(self, _: object) -> None:
        self._idle_threads.release()
        self._hand_back()

    def _stint(self) -> None:
        deadline = time.monotonic() + _STINT_SECONDS
        while time.monotonic() < deadline:
            try:
                work, future = self._waiting.popleft()
            except IndexError:
                return
            try:
                self._done.append((future, work(), None))
            except Exception as error:
                self._done.append((future, None, error))

    def _hand_back(self) -> None:
        while self._done:
            future, result, error = self._done.popleft()
            if future.cancelled():
                continue
            if error:
                future.set_exception(error)
            else:
                future.set_result(result)
