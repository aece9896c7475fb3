"""Sharing the encoder's replicas between threads.

A pass over the weights costs as much as a dozen tokens, so texts that wait at the same time go in one batch.
Nothing ever waits for company, and a short text goes ahead of a long job's batches.
"""

import threading
import time
from bisect import insort
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

from semcore.models.word_list import Matrix

Ids = list[int]

TOKENS_PER_BATCH = 256
"""About 45 ms of work: the longest that a short text waits for a replica that a long job holds."""
_PATIENCE_PER_TOKEN = 0.001
"""For so many seconds a job lets smaller ones pass. Then it is due, so that they cannot starve it."""


class _Job(NamedTuple):
    due: float
    texts: Sequence[Ids]
    length: int
    states: Future[list[Matrix]]


class BatchQueue:
    def __init__(self, forward: Callable[[Sequence[Ids], int], list[Matrix]], replicas: int) -> None:
        self._forward = forward
        self._threads = ThreadPoolExecutor(replicas, "encoder")
        self._waiting: list[_Job] = []
        self._lock = threading.Lock()

    def submit(self, texts: Sequence[Ids], length: int) -> Future[list[Matrix]]:
        """Only texts that are padded to one `length` share a batch."""
        job = _Job(time.monotonic() + _PATIENCE_PER_TOKEN * length * len(texts), texts, length, Future())
        with self._lock:
            insort(self._waiting, job, key=lambda waiting: waiting.due)
        self._threads.submit(self._run_batch)
        return job.states

    def _run_batch(self) -> None:
        jobs = self._take_batch()
        if not jobs:
            return
        try:
            states = iter(self._forward([text for job in jobs for text in job.texts], jobs[0].length))
        except Exception as error:
            for job in jobs:
                job.states.set_exception(error)
        else:
            for job in jobs:
                job.states.set_result(list(islice(states, len(job.texts))))

    def _take_batch(self) -> list[_Job]:
        """The job that is due first, and those that fit beside it. Empty if earlier batches took them all."""
        with self._lock:
            taken, others = self._waiting[:1], []
            tokens = sum(job.length * len(job.texts) for job in taken)
            for job in self._waiting[1:]:
                size = job.length * len(job.texts)
                if job.length == taken[0].length and tokens + size <= TOKENS_PER_BATCH:
                    taken.append(job)
                    tokens += size
                else:
                    others.append(job)
            self._waiting = others
        return taken
