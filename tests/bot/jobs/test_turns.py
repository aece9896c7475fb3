import asyncio
import time

import pytest

from bot.jobs.turns import Places, TimeUsed


def order_of_entry(size, arrivals, cancelled=()):
    """Each arrival is (name, handicap, alone), and finds the first one inside."""

    async def run():
        places, entered, inside = Places(size), [], set()

        async def visit(name, handicap, alone):
            async with places.one(handicap, alone):
                inside.add(name)
                entered.append((name, len(inside)))
                await asyncio.sleep(0.01)
                inside.remove(name)

        visits = {arrival[0]: asyncio.create_task(visit(*arrival)) for arrival in arrivals}
        await asyncio.sleep(0)
        for name in cancelled:
            visits[name].cancel()
        await asyncio.wait(visits.values())
        return entered

    return asyncio.run(run())


def test_whoever_has_used_least_goes_first():
    arrivals = [("first", 0, False), ("heavy", 30, False), ("middling", 5, False), ("light", 0, False)]
    assert [name for name, _ in order_of_entry(1, arrivals)] == ["first", "light", "middling", "heavy"]


def test_a_job_on_trial_is_alone():
    entered = order_of_entry(3, [("first", 0, False), ("suspect", 0, True), ("a", 0, False), ("b", 0, False)])
    assert entered == [("first", 1), ("suspect", 1), ("a", 1), ("b", 2)]


def test_a_cancelled_wait_takes_and_frees_no_place():
    arrivals = [(name, 0, False) for name in "abcd"]
    assert order_of_entry(1, arrivals, cancelled="b") == [("a", 1), ("c", 1), ("d", 1)]


def test_time_used_adds_up_and_fades(monkeypatch):
    used, now = TimeUsed(), time.monotonic()
    used.charge(7, 3)
    used.charge(7, 5)
    monkeypatch.setattr(time, "monotonic", lambda: now + 60)
    assert (used.by(7), used.by(8)) == (pytest.approx(2, abs=0.1), 0)
