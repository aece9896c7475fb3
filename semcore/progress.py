"""Telling a caller how long work is going. The caller stops the work by raising from its listener."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def reporting_to(listener: Listener | None) -> Iterator[None]:
    """Within the block, and on this thread, `listener` gets a short line at each step of any long work."""
    token = _listener.set(listener or _listener.get())
    try:
        yield
    finally:
        _listener.reset(token)


def report(line: str) -> None:
    if listener := _listener.get():
        listener(line)


def still_working() -> None:
    """A chance to stop the work. The listener gets an empty line, as there is nothing new to show."""
    report("")
