"""The default tags, read from semcore/data/emotions.toml."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType

from semcore.data import data_file


@dataclass(frozen=True)
class Emotion:
    tag: str
    family: str
    emoji: str
    valence: float
    names: tuple[str, ...]
    denied: str | None
    signs: tuple[str, ...]
    words: tuple[str, ...]
    hints: tuple[str, ...]

    @property
    def noun(self) -> str:
        return self.names[0]


@cache
def emotions() -> Mapping[str, Emotion]:
    """Each default tag's emoji, family and vocabulary, by tag. A family's first tag heads it."""
    return MappingProxyType(
        {
            tag: Emotion(
                tag=tag,
                family=family,
                emoji=entry["signs"].split()[0],
                valence=entry["valence"],
                names=_items(entry["names"]),
                denied=entry.get("denied"),
                signs=tuple(entry["signs"].replace("\ufe0f", "").split()),
                words=_items(entry["words"]),
                hints=_items(entry["hints"]),
            )
            for family, members in data_file("emotions").items()
            for tag, entry in members.items()
        }
    )


def _items(text: str) -> tuple[str, ...]:
    return tuple(" ".join(item.split()) for item in text.split(","))
