"""An album comes as a message for each photo, with the caption on any one of them. It is answered once."""

import asyncio

from bot.telegram.incoming import Incoming

_SECONDS_FOR_THE_REST = 1
_MAX_REMEMBERED = 10_000


class Albums:
    def __init__(self) -> None:
        self._answered: dict[tuple[int, str], None] = {}

    def see(self, incoming: Incoming) -> None:
        if incoming.album and not _is_bare(incoming):
            self._remember(incoming)

    async def is_answered_elsewhere(self, incoming: Incoming) -> bool:
        key = incoming.chat_id, incoming.album
        if not (incoming.album and _is_bare(incoming)):
            return False
        if key not in self._answered:
            await asyncio.sleep(_SECONDS_FOR_THE_REST)
        is_answered = key in self._answered
        self._remember(incoming)
        return is_answered or incoming.edited

    def _remember(self, incoming: Incoming) -> None:
        self._answered[incoming.chat_id, incoming.album] = None
        if len(self._answered) > _MAX_REMEMBERED:
            del self._answered[next(iter(self._answered))]


def _is_bare(incoming: Incoming) -> bool:
    return not (incoming.command or incoming.text or incoming.file_id)
