"""Every call to Telegram: kept within its limits, and tried again when that can help."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from datetime import timedelta
from typing import TypeVar
from weakref import WeakValueDictionary

from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)

from bot.jobs.retries import back_off
from bot.stats import Stats

T = TypeVar("T")
Call = Callable[[], Awaitable[T]]

CHAT_LIMITS = ((3, 3.0),)
GROUP_LIMITS = (*CHAT_LIMITS, (20, 60.0))
"""So many messages in so many seconds."""
MAX_UNRECORDED = 48
"""Answers on their way, or sent and not yet recorded: all that a crash can repeat. Above 240 answers a
second it grows to a fifth of a second's worth, as it would otherwise cap the rate."""
REFUSED = (BadRequest, Forbidden)

_FINAL = (*REFUSED, ChatMigrated, Conflict, InvalidToken)
_LONGEST_PAUSE = 15
_RECENT_SECONDS = 60
_MAX_LONE_FAILURES = 3600 // _LONGEST_PAUSE

log = logging.getLogger(__name__)


class Window:
    """Lets `limit` sends through in any `seconds`, first come, first served.

    A place is freed `seconds` after the response, so no delay on the way can bunch sends up at Telegram.
    """

    def __init__(self, limit: int, seconds: float) -> None:
        self.limit, self.seconds = limit, seconds
        self.taken = 0
        self._line = asyncio.Lock()
        self._freed = asyncio.Event()

    async def take(self) -> None:
        async with self._line:
            while self.taken >= self.limit:
                self._freed.clear()
                await self._freed.wait()
            self.taken += 1

    def give_back(self) -> None:
        asyncio.get_running_loop().call_later(self.seconds, self.free)

    def free(self) -> None:
        self.taken -= 1
        self._freed.set()


class Outbox:
    def __init__(self, send_rate: float, stats: Stats) -> None:
        self._send_rate, self._stats = send_rate, stats
        self._overall = Window(1, 1)
        self.share_with(0)
        # An idle chat's entries go by themselves, once no timer or sender refers to them.
        self._windows: WeakValueDictionary[tuple[int, float], Window] = WeakValueDictionary()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._unrecorded = Window(MAX_UNRECORDED, 0)
        self._in_flight = 0
        self._closed = False
        self._last_success = -math.inf

    def share_with(self, other_replicas: int) -> None:
        share = self._send_rate / (1 + other_replicas)
        self._overall.limit, self._overall.seconds = max(1, int(share)), max(1, 1 / share)

    async def call(self, call: Call[T]) -> T:
        """For what is not a message. It outlasts any outage, and for an hour a fault of this call alone."""
        pauses, lone_failures = back_off(_LONGEST_PAUSE), 0
        while True:
            try:
                result = await call()
            except _FINAL:
                raise
            except RetryAfter as error:
                wait = error.retry_after
                pause = wait.total_seconds() if isinstance(wait, timedelta) else wait
                log.warning("Telegram asked for a pause", extra={"seconds": pause})
            except TelegramError as error:
                pause = next(pauses)
                lone_failures += time.monotonic() - self._last_success < _RECENT_SECONDS
                if lone_failures > _MAX_LONE_FAILURES:
                    raise BadRequest("Telegram takes other calls, but keeps failing on this one") from None
                log.warning("Telegram did not answer", extra={"cause": type(error).__name__})
            else:
                self._last_success = time.monotonic()
                return result
            self._stats.retries += 1
            await asyncio.sleep(pause)

    async def send(self, chat_id: int, call: Call[T], until_recorded: ExitStack | None = None) -> T:
        """Send a message. While it waits for a limit or a 429, only its own chat waits with it.

        It counts as unrecorded until `until_recorded` is closed.
        """
        if until_recorded is not None:
            until_recorded.close()
        async with self._turns.setdefault(chat_id, asyncio.Lock()):
            return await self.call(lambda: self._paced(chat_id, call, until_recorded))

    async def close(self) -> None:
        """Start no more sends, and wait for those on their way."""
        self._closed = True
        while self._in_flight:
            await asyncio.sleep(0.01)

    async def _paced(self, chat_id: int, call: Call[T], until_recorded: ExitStack | None) -> T:
        with ExitStack() as windows, ExitStack() as unrecorded:
            for limit, seconds in GROUP_LIMITS if chat_id < 0 else CHAT_LIMITS:
                window = self._windows.setdefault((chat_id, seconds), Window(limit, seconds))
                await window.take()
                windows.callback(window.give_back)
            self._unrecorded.limit = max(MAX_UNRECORDED, self._overall.taken // 5)
            await self._unrecorded.take()
            unrecorded.callback(self._unrecorded.free)
            await self._overall.take()
            windows.callback(self._overall.give_back)
            if self._closed:
                raise asyncio.CancelledError
            self._in_flight += 1
            try:
                result = await call()
            finally:
                self._in_flight -= 1
            if until_recorded is not None:
                until_recorded.push(unrecorded.pop_all())
            return result
