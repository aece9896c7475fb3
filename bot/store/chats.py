"""What is kept for each chat: settings, mood counts, and which message answered which."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import UTC, date, datetime, timedelta

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.inbox import first_sightings
from bot.store.records import (
    HOUR,
    KEEP_AFTER_REMOVAL,
    KEEP_DIARY_MONTHS,
    KEEP_MESSAGE_IDS,
    KEEP_MOOD,
    Answer,
    ChatSettings,
    MoodEvent,
)
from bot.store.schema import answers, chat_settings, diary_counts, diary_messages, mood_counts, seen_updates

_COUNTS = (mood_counts, diary_counts, diary_messages)
_SETTINGS = sa.select(*chat_settings.c["tags", "model", "sets", "mood", "timezone"]).where(
    chat_settings.c.chat_id == sa.bindparam("chat_id")
)


class Chats:
    def __init__(self, database: Database) -> None:
        self._database = database

    def settings(self, chat_id: int) -> ChatSettings:
        with self._database.connection() as connection:
            return _read_settings(connection, chat_id)

    def change(self, chat_id: int, edit: Callable[[ChatSettings], ChatSettings]) -> None:
        with self._database.transaction() as connection:
            changed = edit(_read_settings(connection, chat_id))
            _erase(connection, chat_id, chat_settings, *([] if changed.mood else _COUNTS))
            if changed != ChatSettings():
                connection.execute(sa.insert(chat_settings).values(chat_id=chat_id, **asdict(changed)))

    def forget(self, chat_id: int) -> None:
        with self._database.transaction() as connection:
            _erase(connection, chat_id, chat_settings, answers, *_COUNTS)
        self._database.scrub()

    def set_membership(self, chat_id: int, is_member: bool) -> None:
        """On removal a group's mood goes at once, and the settings and a diary after a grace period."""
        own_row = sa.update(chat_settings).where(chat_settings.c.chat_id == chat_id)
        with self._database.transaction() as connection:
            if is_member:
                connection.execute(own_row.values(removed_at=None))
            else:
                connection.execute(
                    own_row.values(removed_at=time.time(), mood=chat_settings.c.mood & (chat_id > 0))
                )
                _erase(connection, chat_id, mood_counts, answers)

    def move(self, old_id: int, new_id: int) -> None:
        """Follow a group that became a supergroup. What was already set under the new id wins."""
        with self._database.transaction() as connection:
            old, new = _read_settings(connection, old_id), _read_settings(connection, new_id)
            if old != ChatSettings():
                merged = ChatSettings(
                    new.tags or old.tags,
                    new.model or old.model,
                    {**old.sets, **new.sets},
                    new.mood or old.mood,
                    new.timezone or old.timezone,
                )
                _erase(connection, new_id, chat_settings)
                connection.execute(sa.insert(chat_settings).values(chat_id=new_id, **asdict(merged)))
            counts = connection.execute(sa.select(mood_counts).where(mood_counts.c.chat_id == old_id))
            self._add_counts(
                connection, Counter({(new_id, row.hour, row.tag): row.messages for row in counts})
            )
            _erase(connection, old_id, chat_settings, mood_counts, answers)

    def answer_to(self, chat_id: int, message_id: int) -> Answer | None:
        query = sa.select(*answers.c["answer_id", "fingerprint"]).filter_by(
            chat_id=chat_id, message_id=message_id
        )
        with self._database.connection() as connection:
            row = connection.execute(query).first()
        return Answer(*row) if row else None

    def has_answered_since(self, chat_id: int, message_id: int) -> bool:
        later = sa.exists().where(answers.c.chat_id == chat_id, answers.c.message_id > message_id)
        with self._database.connection() as connection:
            return bool(connection.scalar(sa.select(later)))

    def count_mood(self, events: Sequence[MoodEvent]) -> None:
        """Count each update once, and only for chats whose mood is still on."""
        chats = chat_settings.c.chat_id.in_({event.chat_id for event in events})
        with self._database.transaction() as connection:
            counting = set(
                connection.scalars(sa.select(chat_settings.c.chat_id).where(chats, chat_settings.c.mood))
            )
            by_update = {event.update_id: event for event in events if event.chat_id in counting}
            fresh = (by_update[update] for update in first_sightings(self._database, connection, by_update))
            self._add_counts(connection, Counter((event.chat_id, event.hour, event.tag) for event in fresh))

    def mood_since(self, chat_id: int, hour: int) -> dict[tuple[int, str], int]:
        query = sa.select(mood_counts).where(mood_counts.c.chat_id == chat_id, mood_counts.c.hour >= hour)
        with self._database.connection() as connection:
            return {(row.hour, row.tag): row.messages for row in connection.execute(query)}

    def expire(self, now: float) -> None:
        """Delete whatever has outlived the time that /privacy states."""
        expired = {
            answers: answers.c.at < now - KEEP_MESSAGE_IDS.total_seconds(),
            seen_updates: seen_updates.c.at < now - KEEP_MESSAGE_IDS.total_seconds(),
            mood_counts: mood_counts.c.hour < (now - KEEP_MOOD.total_seconds()) / HOUR,
            chat_settings: chat_settings.c.removed_at < now - KEEP_AFTER_REMOVAL.total_seconds(),
            diary_messages: diary_messages.c.at < now - KEEP_MESSAGE_IDS.total_seconds(),
            diary_counts: (diary_counts.c.day < _months_before(now, KEEP_DIARY_MONTHS))
            | diary_counts.c.chat_id.not_in(sa.select(chat_settings.c.chat_id)),
        }
        with self._database.transaction() as connection:
            for table, is_old in expired.items():
                connection.execute(sa.delete(table).where(is_old))

    def _add_counts(self, connection: sa.Connection, counts: Counter[tuple[int, int, str]]) -> None:
        add = self._database.adding_to(mood_counts.c.messages)
        # Sorted, so that two replicas lock the same rows in the same order.
        for (chat_id, hour, tag), messages in sorted(counts.items()):
            connection.execute(add, {"chat_id": chat_id, "hour": hour, "tag": tag, "messages": messages})


def _months_before(now: float, months: int) -> date:
    today = datetime.fromtimestamp(now, UTC)
    year, month = divmod(12 * today.year + today.month - 1 - months, 12)
    return date(year, month + 1, 1) + timedelta(today.day - 1)


def _read_settings(connection: sa.Connection, chat_id: int) -> ChatSettings:
    row = connection.execute(_SETTINGS, {"chat_id": chat_id}).first()
    return ChatSettings(*row) if row else ChatSettings()


def _erase(connection: sa.Connection, chat_id: int, *tables: sa.Table) -> None:
    for table in tables:
        connection.execute(sa.delete(table).where(table.c.chat_id == chat_id))
