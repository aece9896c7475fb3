"""Waiting out faults that pass by themselves."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterator
from typing import TypeVar

from bot.store.records import StoreUnavailable

T = TypeVar("T")


def back_off(longest: float) -> Iterator[float]:
    """Pauses that double. They are a little random, so that those who failed together part."""
    pause = 0.25
    while True:
        yield pause * random.uniform(0.8, 1.2)
        pause = min(2 * pause, longest)


async def when_store_answers(attempt: Callable[[], Awaitable[T]]) -> T:
    pauses = back_off(longest=1)
    while True:
        try:
            return await attempt()
        except StoreUnavailable:
            await asyncio.sleep(next(pauses))


async def stored(work: Callable[..., T], *arguments: object) -> T:
    """Run a call to the store on a thread, waiting for the database if it is away."""
    return await when_store_answers(lambda: asyncio.to_thread(work, *arguments))
