"""A private chat's diary: how many messages had each feeling on each day."""

import time
from datetime import date

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.schema import chat_settings, diary_counts, diary_messages


class Diaries:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note(self, chat_id: int, message_id: int | None, day: date, tag: str | None) -> None:
        """A message counts once, however often it is edited or read again."""
        is_on = sa.select(chat_settings.c.mood).filter_by(chat_id=chat_id)
        with self._database.transaction() as connection:
            if self._change(connection, chat_id, message_id, tag) or not connection.scalar(is_on):
                return
            self._add(connection, chat_id, day, tag, 1)
            if message_id:
                entry = {"chat_id": chat_id, "message_id": message_id, "day": day, "tag": tag}
                connection.execute(sa.insert(diary_messages).values(**entry, at=time.time()))

    def correct(self, chat_id: int, message_id: int | None, tag: str | None) -> bool:
        """False if the message was not noted, or so long ago that only the counts are left."""
        with self._database.transaction() as connection:
            return self._change(connection, chat_id, message_id, tag)

    def since(self, chat_id: int, day: date) -> dict[tuple[date, str], int]:
        query = sa.select(diary_counts).where(diary_counts.c.chat_id == chat_id, diary_counts.c.day >= day)
        with self._database.connection() as connection:
            return {(row.day, row.tag): row.messages for row in connection.execute(query)}

    def _change(
        self, connection: sa.Connection, chat_id: int, message_id: int | None, tag: str | None
    ) -> bool:
        message = {"chat_id": chat_id, "message_id": message_id}
        if noted := connection.execute(sa.select(diary_messages).filter_by(**message)).first():
            connection.execute(sa.update(diary_messages).filter_by(**message).values(tag=tag))
            self._add(connection, chat_id, noted.day, noted.tag, -1)
            self._add(connection, chat_id, noted.day, tag, 1)
        return noted is not None

    def _add(
        self, connection: sa.Connection, chat_id: int, day: date, tag: str | None, messages: int
    ) -> None:
        if tag:
            key = {"chat_id": chat_id, "day": day, "tag": tag}
            connection.execute(
                self._database.adding_to(diary_counts.c.messages), key | {"messages": messages}
            )
            connection.execute(sa.delete(diary_counts).filter_by(**key, messages=0))
