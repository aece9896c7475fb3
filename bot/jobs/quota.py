"""How much each user and chat may ask. Past that: one notice, and a minute of silence."""

import time
from collections import OrderedDict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

SILENCE_SECONDS = 60
MAX_BUCKETS = 50_000
_GROUP_RATE = 1 / 3
# A query can come with every key that is pressed.
_KEYSTROKE_FACTOR = 10


class Use(NamedTuple):
    kind: Literal["message", "press", "keystroke", "stranger"]
    sender: int
    group: int | None
    date: float


class Verdict(Enum):
    ANSWER = "answer"
    NOTICE = "notice"
    SILENCE = "silence"


@dataclass(slots=True)
class _Bucket:
    size: float
    per_second: float
    date: float
    seen: float
    spent: float = 0
    silence: float = 0

    def refill(self, date: float, now: float) -> None:
        """By the messages' own dates too, so that a backlog from an outage is not taken for a flood."""
        seconds = max(date - self.date, int(now - self.seen))
        self.spent = max(0, self.spent - seconds * self.per_second)
        self.silence = max(0, self.silence - seconds)
        self.date, self.seen = max(self.date, date), now


class Quota:
    def __init__(self, burst: int) -> None:
        self._burst = burst
        self._buckets: OrderedDict[Hashable, _Bucket] = OrderedDict()

    def judge(self, use: Use) -> Verdict:
        now = time.monotonic()
        buckets = [self._bucket(key, size, rate, use.date, now) for key, size, rate in self._shares(use)]
        if any(bucket.silence for bucket in buckets):
            return Verdict.SILENCE
        if empty := [bucket for bucket in buckets if bucket.spent + 1 > bucket.size]:
            for bucket in empty:
                bucket.silence = SILENCE_SECONDS
            return Verdict.NOTICE
        for bucket in buckets:
            bucket.spent += 1
        return Verdict.ANSWER

    def _shares(self, use: Use) -> Iterator[tuple[Hashable, float, float]]:
        if use.kind == "keystroke":
            yield ("keystroke", use.sender), _KEYSTROKE_FACTOR * self._burst, _KEYSTROKE_FACTOR
        elif use.kind == "stranger":
            yield ("stranger", use.group or use.sender), 0, 0
        else:
            # A press has no date of its own, so it must not set the clock of the messages around it.
            is_press = use.kind == "press"
            yield ("user", use.sender, is_press), self._burst, 1
            if use.group:
                yield ("group", use.group, is_press), self._burst, _GROUP_RATE
                # No one member can use up the group's quota.
                yield (use.group, use.sender, is_press), max(1, self._burst / 2), _GROUP_RATE / 2

    def _bucket(self, key: Hashable, size: float, rate: float, date: float, now: float) -> _Bucket:
        bucket = self._buckets.pop(key, None) or _Bucket(size, rate, date, now)
        bucket.refill(date, now)
        self._buckets[key] = bucket
        if len(self._buckets) > MAX_BUCKETS:
            self._buckets.popitem(last=False)
        return bucket
