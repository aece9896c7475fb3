"""A number of places to work in, shared out by how much time each sender has lately used."""

import asyncio
import heapq
import time
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count

_HALF_LIFE_SECONDS = 30
_MAX_SENDERS = 50_000


class TimeUsed:
    def __init__(self) -> None:
        self._senders: OrderedDict[int, tuple[float, float]] = OrderedDict()

    def by(self, sender: int) -> float:
        seconds, then = self._senders.get(sender, (0.0, 0.0))
        return seconds * 0.5 ** ((time.monotonic() - then) / _HALF_LIFE_SECONDS)

    def charge(self, sender: int, seconds: float) -> None:
        self._senders[sender] = self.by(sender) + seconds, time.monotonic()
        self._senders.move_to_end(sender)
        if len(self._senders) > _MAX_SENDERS:
            self._senders.popitem(last=False)


class Places:
    def __init__(self, size: int) -> None:
        self._size = self._free = size
        self._waiting: list[tuple[float, int, int, asyncio.Future[None]]] = []
        self._arrivals = count()

    @asynccontextmanager
    async def one(self, handicap: float, alone: bool = False) -> AsyncIterator[None]:
        """Whoever comes within `handicap` seconds goes first, so nobody waits for ever."""
        wanted, turn = self._size if alone else 1, asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (time.monotonic() + handicap, next(self._arrivals), wanted, turn))
        self._admit()
        try:
            await turn
            yield
        finally:
            self._free += 0 if turn.cancelled() else wanted
            self._admit()

    def _admit(self) -> None:
        while self._waiting:
            *_, wanted, turn = self._waiting[0]
            if not turn.cancelled():
                if wanted > self._free:
                    return
                self._free -= wanted
                turn.set_result(None)
            heapq.heappop(self._waiting)
