"""Logs as JSON lines that hold no secret and no user's text, at any level."""

import json
import logging
import math
import time
import traceback
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

_STANDARD_FIELDS = frozenset(vars(logging.makeLogRecord({}))) | {"message", "asctime"}
_SECONDS_OF_A_SLOW_STEP = 1


class _Formatter(logging.Formatter):
    """Only this project's messages are written, and they are constants. A library's message or any
    exception's text may quote a URL with the token, or a user, so their place stands in for them."""

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
        }
        if record.name.partition(".")[0] == "bot":
            entry["event"] = record.msg
            entry |= {key: value for key, value in vars(record).items() if key not in _STANDARD_FIELDS}
        else:
            entry["event"] = f"A library logged at {record.filename}:{record.lineno}"
        if record.exc_info and (error := record.exc_info[1]):
            entry["error"] = type(error).__name__
            entry["trace"] = [
                f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno} {frame.name}"
                for frame in traceback.extract_tb(error.__traceback__)
            ]
        return json.dumps(entry, default=str)


def start_logging(level: str, libraries: int = logging.WARNING) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter())
    logging.basicConfig(handlers=[handler], level=libraries, force=True)
    logging.getLogger("bot").setLevel(level)
    logging.captureWarnings(True)


def slow_steps(tell: Callable[[str], None]) -> Callable[[str], None]:
    """A listener for progress that tells of each step once, if it lasts. A step's counts follow a colon."""
    began: dict[str, float] = {}

    def listen(line: str) -> None:
        step, now = line.partition(":")[0], time.monotonic()
        if step and now - began.setdefault(step, now) > _SECONDS_OF_A_SLOW_STEP:
            began[step] = math.inf
            tell(step)

    return listen
