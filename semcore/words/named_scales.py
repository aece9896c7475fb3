"""Named pairs of word sets, such as valence, for `sim` and `null`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType

from semcore.data import data_file
from semcore.errors import SemcoreError


@dataclass(frozen=True)
class Scale:
    name: str
    high: str
    """What a high score means, as an adjective; `low` is its opposite."""
    low: str
    positive: tuple[str, ...]
    negative: tuple[str, ...]
    norms: str
    """Who collected the human ratings that the scale was measured against."""
    r: Mapping[str, float]
    """Pearson's r with those ratings, for each model that was measured."""


@cache
def scales() -> Mapping[str, Scale]:
    entries = data_file("scales")
    for entry in entries.values():
        for side in ("positive", "negative"):
            entry[side] = tuple(entry[side].split())
    return MappingProxyType({name: Scale(name, **entry) for name, entry in entries.items()})


def named_scale(name: str) -> Scale:
    scale = scales().get(name.strip().lower())
    if scale is None:
        raise SemcoreError(f"There is no scale “{name[:30]}”. The scales are {', '.join(scales())}.")
    return scale
