"""What is said to a serious message: a few kind words and a pointer to help, with no label or score."""

import threading
import tomllib
from collections import OrderedDict
from functools import cache
from pathlib import Path
from typing import Any

from bot.settings import Settings
from semcore.tagging import Concern

NO_READER = (
    "The trained reader could not be prepared, so serious messages are only recognised by a list of "
    "phrases, which misses most of them. With a connection to huggingface.co, run “empathybot prepare” and "
    "start again."
)
FOLLOW_UPS = 3

_MAX_CHATS = 10_000


def care_text(settings: Settings, concern: Concern, language: str, *, is_discreet: bool) -> str:
    """The operator's text comes first. A discreet one names neither the writer nor what they wrote of."""
    own = {
        "self-harm": settings.help_text,
        "abuse": settings.abuse_text,
        "someone-at-risk": settings.someone_at_risk_text,
    }
    return own[concern] or _texts(language)["discreet" if is_discreet else concern]


class RecentCare:
    """The private chats whose next plain messages get no label. It is never stored or logged."""

    def __init__(self) -> None:
        self._answered: OrderedDict[int, int] = OrderedDict()
        self._lock = threading.Lock()

    def begin(self, chat_id: int) -> None:
        with self._lock:
            self._answered[chat_id] = 0
            self._answered.move_to_end(chat_id)
            if len(self._answered) > _MAX_CHATS:
                self._answered.popitem(last=False)

    def follow_up(self, chat_id: int, language: str) -> str | None:
        with self._lock:
            if (answered := self._answered.pop(chat_id, None)) is None:
                return None
            if answered + 1 < FOLLOW_UPS:
                self._answered[chat_id] = answered + 1
        return _texts(language)["after"][answered]

    def forget(self, chat_id: int) -> None:
        with self._lock:
            self._answered.pop(chat_id, None)


def _texts(language: str) -> dict[str, Any]:
    tag = language.lower()
    return next(_all_texts()[name] for name in (tag, tag.partition("-")[0], "en") if name in _all_texts())


@cache
def _all_texts() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
