"""What the tools keep at hand: their data files, and what they have worked out about an open model."""

from __future__ import annotations

import hashlib
import threading
import tomllib
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

if TYPE_CHECKING:
    from semcore.spaces.space import Space

Value = TypeVar("Value")

_DATA = Path(__file__).with_name("data")


def data_file(name: str) -> dict[str, Any]:
    return tomllib.loads((_DATA / f"{name}.toml").read_text(encoding="utf-8"))


def data_version(*names: str) -> str:
    """Changes with the named data files, so that what was computed from them is computed afresh."""
    return hashlib.sha256(b"".join((_DATA / f"{name}.toml").read_bytes() for name in names)).hexdigest()[:12]


def once_per_space(compute: Callable[[Space], Value]) -> Callable[[Space], Value]:
    """Like `functools.cache`, but threads do not repeat the work and a dropped model is not kept alive."""
    values: WeakKeyDictionary[Space, Value] = WeakKeyDictionary()
    lock = threading.Lock()

    @wraps(compute)
    def remembered(space: Space) -> Value:
        if space not in values:
            with lock:
                if space not in values:
                    values[space] = compute(space)
        return values[space]

    return remembered
