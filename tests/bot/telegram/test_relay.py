import asyncio
import threading

import pytest

from bot.telegram.relay import Relay


def test_a_slow_or_failing_piece_holds_up_none_before_or_after_it():
    async def scenario():
        relay, release = Relay(threads=2), threading.Event()
        running = asyncio.create_task(relay.run())
        pieces = (lambda: "before", release.wait, lambda: 1 / 0, lambda: "after")
        before, slow, failing, after = map(relay.submit, pieces)
        try:
            assert await asyncio.wait_for(asyncio.gather(before, after), 30) == ["before", "after"]
            with pytest.raises(ZeroDivisionError):
                await failing
            assert not slow.done()
        finally:
            release.set()
        assert await slow
        running.cancel()

    asyncio.run(scenario())
