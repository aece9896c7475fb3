"""This process among others on one database: showing that it lives, and taking over from the dead."""

import asyncio
import logging
import time
from collections.abc import Callable

from bot.jobs.retries import stored
from bot.store.inbox import Inbox
from bot.store.records import StoreUnavailable

BEAT_SECONDS = 0.5
DEAD_AFTER_BEATS = 16

log = logging.getLogger(__name__)


class Replicas:
    def __init__(self, inbox: Inbox, on_count: Callable[[int], None]) -> None:
        self._inbox, self._on_count = inbox, on_count
        self._last_beat = time.monotonic()
        self.backlog = 0
        """Jobs in the inbox, over all replicas."""

    @property
    def is_connected(self) -> bool:
        return time.monotonic() - self._last_beat < 6 * BEAT_SECONDS

    async def join(self, is_alone: bool) -> None:
        await stored(self._inbox.join)
        others, self.backlog = await stored(self._inbox.beat)
        if is_alone:
            for name in others:
                await self._take_over(name)
        elif others:
            self._on_count(len(others))
            # The others first have to see this one, and slow down to their new share of the send rate.
            await asyncio.sleep(BEAT_SECONDS + 1)

    async def run(self) -> None:
        """Silence is counted in this replica's own beats, so no clocks have to agree, and an outage of
        the database counts against nobody."""
        silences: dict[tuple[str, int], int] = {}
        while True:
            try:
                others, self.backlog = await asyncio.to_thread(self._inbox.beat)
            except StoreUnavailable:
                silences = {}
            else:
                self._last_beat = time.monotonic()
                self._on_count(len(others))
                silences = {beat: silences.get(beat, 0) + 1 for beat in others.items()}
                for (name, _), beats in silences.items():
                    if beats > DEAD_AFTER_BEATS:
                        await self._take_over(name)
            await asyncio.sleep(BEAT_SECONDS)

    async def _take_over(self, name: str) -> None:
        log.warning("Taking over the jobs of a process that did not stop cleanly")
        await stored(self._inbox.evict, name)
