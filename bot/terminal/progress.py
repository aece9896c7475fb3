"""Progress on standard error: one changing line in a terminal, and elsewhere a line for each slow step."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.logs import slow_steps

_CLEAR_LINE = "\r\x1b[K"


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    if not sys.stderr.isatty():
        yield slow_steps(lambda step: print(f"{step}…", file=sys.stderr, flush=True))
        return

    def show(line: str) -> None:
        if line:
            fitted = line[: shutil.get_terminal_size().columns - 1]
            print(_CLEAR_LINE + fitted, end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
