"""How much each user and chat may ask. Past that: one notice, and a minute of silence."""

import time
from collections import OrderedDict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import Enum

from bot.telegram.jobs import Job

SILENCE_SECONDS = 60
MAX_BUCKETS = 50_000
_GROUP_RATE = 1 / 3
# An inline query comes with every key that is pressed.
_INLINE_FACTOR = 10


class Verdict(Enum):
    ANSWER = "answer"
    NOTICE = "notice"
    SILENCE = "silence"


@dataclass(slots=True)
class _Bucket:
    size: float
    per_second: float
    first_date: float
    first_seen: float
    spent: float = 0
    age: float = 0
    silent_until: float = 0

    def refill(self, date: float, now: float) -> None:
        """Messages' own dates count too, so that a backlog from an outage is not taken for a flood."""
        age = max(self.age, date - self.first_date, now - self.first_seen)
        self.spent = max(0, self.spent - (age - self.age) * self.per_second)
        self.age = age


class Quota:
    def __init__(self, burst: int) -> None:
        self._burst = burst
        self._buckets: OrderedDict[Hashable, _Bucket] = OrderedDict()

    def judge(self, job: Job) -> Verdict:
        now = time.monotonic()
        buckets = [self._bucket(key, size, rate, job.date, now) for key, size, rate in self._shares(job)]
        if any(bucket.age < bucket.silent_until for bucket in buckets):
            return Verdict.SILENCE
        if empty := [bucket for bucket in buckets if bucket.spent + 1 > bucket.size]:
            for bucket in empty:
                bucket.silent_until = bucket.age + SILENCE_SECONDS
            return Verdict.NOTICE
        for bucket in buckets:
            bucket.spent += 1
        return Verdict.ANSWER

    def _shares(self, job: Job) -> Iterator[tuple[Hashable, float, float]]:
        if job.kind == "inline":
            yield ("inline", job.sender_id), _INLINE_FACTOR * self._burst, _INLINE_FACTOR
        elif job.kind == "stranger":
            yield ("stranger", job.chat_id), 0, 0
        else:
            yield job.sender_id, self._burst, 1
            if job.chat_id < 0:
                yield ("group", job.chat_id), self._burst, _GROUP_RATE
                # No one member can use up the group's quota.
                yield (job.chat_id, job.sender_id), max(1, self._burst / 2), _GROUP_RATE / 2

    def _bucket(self, key: Hashable, size: float, rate: float, date: float, now: float) -> _Bucket:
        bucket = self._buckets.pop(key, None) or _Bucket(size, rate, date, now)
        bucket.refill(date, now)
        self._buckets[key] = bucket
        if len(self._buckets) > MAX_BUCKETS:
            self._buckets.popitem(last=False)
        return bucket
