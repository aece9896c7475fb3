"""What every speed comparison reports, and how a call is timed."""

import statistics
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Ratio(NamedTuple):
    """`ours` and `theirs` are costs in one unit, seconds or megabytes, so less is better."""

    work: str
    peer: str
    ours: float
    theirs: float
    unit: str = "s"

    @property
    def times_better(self) -> float:
        return self.theirs / self.ours


def seconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def median_seconds(call: Callable[[T], object], inputs: Iterable[T]) -> float:
    """Each input is used once, so that no cache can help. The first only warms up."""
    return statistics.median([seconds(lambda each=each: call(each)) for each in inputs][1:])
