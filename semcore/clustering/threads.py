"""On matrices this small, BLAS's threads only wait for each other, and on a busy machine for very long."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from threadpoolctl import ThreadpoolController


class OneBlasThread:
    """The limit is the whole process's, so the first caller sets it and the last one lifts it."""

    def __init__(self) -> None:
        self._blas = ThreadpoolController().select(user_api="blas")
        self._lock, self._limit, self._callers = threading.Lock(), ExitStack(), 0

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self._lock:
            if not self._callers:
                self._limit.enter_context(self._blas.limit(limits=1))
            self._callers += 1
        try:
            yield
        finally:
            with self._lock:
                self._callers -= 1
                if not self._callers:
                    self._limit.close()
