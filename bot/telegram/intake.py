"""Taking updates in. None is acknowledged before its job is on disk."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial
from typing import Any

from telegram import Bot, Update
from telegram.error import BadRequest

from bot.commands.services import Services
from bot.jobs.batched_inbox import BatchedInbox
from bot.jobs.replicas import BEAT_SECONDS, Replicas
from bot.store.inbox import Arrival
from bot.telegram.incoming import Incoming, Overheard
from bot.telegram.mood_counter import MoodCounter
from bot.telegram.outbox import Outbox
from bot.telegram.transport import POLL_SECONDS, call_plainly
from bot.telegram.updates import ALLOWED_UPDATES, read_update

MAX_BACKLOG = 100_000
"""With this many jobs in the inbox, further updates are left with Telegram."""

log = logging.getLogger(__name__)


class Intake:
    def __init__(
        self, services: Services, bot: Bot, batched: BatchedInbox, replicas: Replicas, mood: MoodCounter
    ) -> None:
        self._bot, self._batched, self._replicas, self._mood = bot, batched, replicas, mood
        self._database = services.database
        self._stats, settings = services.stats, services.settings
        self._allowed = settings.allowed and settings.allowed | settings.admins

    @property
    def has_room(self) -> bool:
        is_storing = self._replicas.is_connected and not self._database.is_failing
        return is_storing and self._replicas.backlog < MAX_BACKLOG

    async def take(self, updates: Sequence[Any]) -> None:
        if arrivals := [arrival for update in updates if (arrival := self._arrival(update))]:
            await self._batched.accept(arrivals)

    async def poll(self, outbox: Outbox) -> None:
        """The library's own `get_updates` fails a whole batch for one update that it cannot parse."""
        await outbox.call(self._bot.delete_webhook)
        offset = None
        while True:
            while not self.has_room:
                await asyncio.sleep(BEAT_SECONDS)
            asked = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": ALLOWED_UPDATES}
            try:
                updates = await outbox.call(partial(call_plainly, self._bot, "getUpdates", asked))
            except BadRequest:
                log.warning("Telegram refused to give updates")
                await asyncio.sleep(5)
                continue
            await self.take(updates)
            # Ids start anew after an idle week, so an offset is only sent to confirm the last batch.
            offset = updates[-1]["update_id"] + 1 if updates else None

    def _arrival(self, raw: Any) -> Arrival | None:
        try:
            update = Update.de_json(raw)
            job = read_update(update, self._bot.bot)
            if isinstance(job, Overheard):
                self._mood.add(job)
            elif job and (job := self._screened(job)):
                return Arrival(_storable(update.update_id), _storable(job.chat_id), job.dump())
        except Exception:
            log.exception("An update could not be read, and was skipped")
            self._stats.faults += 1
        return None

    def _screened(self, job: Incoming) -> Incoming | None:
        """Of someone who is not on the allow-list, no text is kept, not even for a moment."""
        if not self._allowed or self._allowed & {job.user_id, job.chat_id}:
            return job
        if not job.sender_id:
            return job._replace(kind="joined") if job.kind == "added" else job
        if job.kind != "message":
            return None
        return Incoming(
            "stranger", job.chat_id, date=job.date, message_id=job.message_id, thread_id=job.thread_id
        )


def _storable(number: object) -> int:
    """One value that the database refuses would fail the transaction of everyone's updates."""
    if not isinstance(number, int) or abs(number) >= 2**63:
        raise ValueError("not an id")
    return number
