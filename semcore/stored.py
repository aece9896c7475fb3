"""Keeping what a tool has worked out about a model for as long as the model is open."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from semcore.spaces.space import Space

Value = TypeVar("Value")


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
