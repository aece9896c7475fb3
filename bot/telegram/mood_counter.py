"""Counting the emotions in groups that turned /mood on. The messages never leave memory."""

import asyncio
import logging
from collections.abc import Callable, Sequence

from bot.commands.services import Services
from bot.commands.voice import LIKELY
from bot.jobs.retries import stored
from bot.store.records import HOUR, NO_CLEAR_TAG, MoodEvent, StoreDamaged
from bot.telegram.incoming import Overheard
from semcore import TagResult

MAX_WAITING = 5_000
MAX_WAITING_IN_A_CHAT = 1_000
_PAUSE_SECONDS = 0.5

log = logging.getLogger(__name__)


class MoodCounter:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._waiting: dict[int, list[Overheard]] = {}
        self._size = 0
        self._counting = asyncio.Lock()

    def add(self, message: Overheard) -> None:
        if self._size < MAX_WAITING and len(self._waiting.get(message.chat_id, ())) < MAX_WAITING_IN_A_CHAT:
            self._waiting.setdefault(message.chat_id, []).append(message)
            self._size += 1

    async def run(self, has_mood_command: Callable[[int], bool]) -> None:
        """A message waits for any /mood sent before it, so it counts just if the mood was on by then."""
        while True:
            newest = {chat_id: messages[-1].message_id for chat_id, messages in self._waiting.items()}
            await asyncio.sleep(_PAUSE_SECONDS)
            for chat_id, message_id in newest.items():
                if not has_mood_command(chat_id):
                    await self.count(chat_id, before=message_id + 1)

    async def count(self, chat_id: int, before: int | None) -> None:
        async with self._counting:
            messages = self._waiting.pop(chat_id, [])
            due = [message for message in messages if message.message_id < (before or 0)]
            if later := [message for message in messages if message.message_id >= (before or 0)]:
                self._waiting[chat_id] = later
            self._size -= len(due)
            try:
                if due:
                    await stored(self._tag_and_count, chat_id, due)
            except StoreDamaged:
                raise
            except Exception:
                log.exception("Counting a group's mood failed")
                self._services.stats.faults += 1

    async def count_all(self) -> None:
        for chat_id, messages in list(self._waiting.items()):
            await self.count(chat_id, before=messages[-1].message_id + 1)

    def _tag_and_count(self, chat_id: int, messages: Sequence[Overheard]) -> None:
        settings = self._services.chats.settings(chat_id)
        if not settings.mood:
            return
        results = self._services.models.best_reader().tag_many(
            [message.text for message in messages], concerns=False
        )
        tags = (result.top[0][0] if _is_sure(result) else NO_CLEAR_TAG for result in results)
        self._services.chats.count_mood(
            [
                MoodEvent(message.update_id, chat_id, int(message.date // HOUR), tag)
                for message, tag in zip(messages, tags, strict=True)
            ]
        )


def _is_sure(result: TagResult) -> bool:
    """Most of a group's talk is logistics, where a doubtful reading is mostly a wrong one."""
    return result.clear and (not result.is_probability or max(result.families.values()) >= LIKELY)
