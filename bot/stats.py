"""What this process has done since it started, for /stats and the metrics page."""

import time
from collections import Counter, deque
from dataclasses import dataclass, field

RECENT_ANSWERS = 1_000
QUANTILES = (0.5, 0.95, 0.99)


@dataclass
class Stats:
    started: float = field(default_factory=time.monotonic)
    answers: Counter[str] = field(default_factory=Counter)
    recent_seconds: deque[float] = field(default_factory=lambda: deque(maxlen=RECENT_ANSWERS))
    refusals: int = 0
    faults: int = 0
    over_quota: int = 0
    retries: int = 0
    undeliverable: int = 0
    set_aside: int = 0

    def record_answer(self, command: str, seconds: float) -> None:
        self.answers[command] += 1
        self.recent_seconds.append(seconds)

    def response_time(self, quantile: float) -> float | None:
        times = sorted(self.recent_seconds.copy())
        return times[min(int(quantile * len(times)), len(times) - 1)] if times else None

    def errors(self) -> dict[str, int]:
        kinds = ("refusals", "faults", "over_quota", "retries", "undeliverable", "set_aside")
        return {kind: getattr(self, kind) for kind in kinds}
