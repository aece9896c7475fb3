"""The jobs that are accepted and not yet answered, and which replica holds each.

A lane is a chat. All held jobs of a lane are with one replica, which keeps them in order.
"""

import time
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.records import Answer
from bot.store.schema import answers, inbox, replicas, seen_updates


class Arrival(NamedTuple):
    update_id: int
    lane: int
    job: str


class StoredJob(NamedTuple):
    id: int
    job: str
    crashes: int
    """How many processes died while they held this job."""
    trials: int
    """How many of them died while running it alone."""


@dataclass
class Changes:
    """Everything to write in the next transaction. Writing it twice does no harm."""

    arrivals: list[Arrival] = field(default_factory=list)
    finished: list[int] = field(default_factory=list)
    answered: dict[tuple[int, int], Answer] = field(default_factory=dict)
    """By the ids of the chat and the message."""
    trials: dict[int, int] = field(default_factory=dict)


class Evicted(Exception):
    """The other replicas took this one for dead, and have its jobs."""


def first_sightings(database: Database, connection: sa.Connection, update_ids: Collection[int]) -> set[int]:
    """Remember these updates, and return those that were new."""
    if not update_ids:
        return set()
    now = time.time()
    insert = database.insert(seen_updates).on_conflict_do_nothing().returning(seen_updates.c.update_id)
    return set(
        connection.scalars(insert, [{"update_id": update, "at": now} for update in sorted(update_ids)])
    )


_STORED_JOB = inbox.c["id", "job", "crashes", "trials"]
_FINISH = sa.delete(inbox).where(inbox.c.id.in_(sa.bindparam("ids", expanding=True)))


def _claim(shared: bool) -> sa.Executable:
    me = sa.bindparam("me", type_=sa.Text)
    free, held = inbox.alias("free"), inbox.alias("held")
    wanted = (
        sa.select(free.c.id).where(free.c.owner.is_(None)).order_by(free.c.id).limit(sa.bindparam("room"))
    )
    if shared:
        is_my_share = sa.func.abs(free.c.lane) % sa.bindparam("replicas") == sa.bindparam("rank")
        wanted = wanted.where(
            free.c.lane.not_in(sa.select(held.c.lane).where(held.c.owner != me)),
            is_my_share | free.c.lane.in_(sa.select(held.c.lane).where(held.c.owner == me)),
        )
    return sa.update(inbox).where(inbox.c.id.in_(wanted)).values(owner=me).returning(*_STORED_JOB)


_CLAIM_ALONE, _CLAIM_SHARE = _claim(shared=False), _claim(shared=True)


class Inbox:
    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._name = name
        answer = database.insert(answers)
        self._record_answer = answer.on_conflict_do_update(
            index_elements=list(answers.primary_key),
            set_={name: answer.excluded[name] for name in ("answer_id", "fingerprint")},
        )

    def join(self) -> None:
        with self._database.transaction() as connection:
            joining = self._database.insert(replicas).values(name=self._name, beat=0)
            connection.execute(joining.on_conflict_do_nothing())

    def beat(self) -> tuple[dict[str, int], int]:
        """Show that this replica lives. Return the others' beat counts, and the number of jobs."""
        with self._database.transaction() as connection:
            beats = self._lock_replicas(connection)
            connection.execute(
                sa.update(replicas).filter_by(name=self._name).values(beat=replicas.c.beat + 1)
            )
            del beats[self._name]
            return beats, connection.scalar(sa.select(sa.func.count()).select_from(inbox)) or 0

    def evict(self, name: str) -> None:
        """Free a dead replica's jobs, each now a suspect."""
        self._release(name, crashes=inbox.c.crashes + 1)

    def leave(self) -> None:
        self._release(self._name)

    def exchange(self, changes: Changes, room: int) -> list[StoredJob]:
        """Write `changes` and take up to `room` jobs, oldest first, in one transaction."""
        with self._database.transaction() as connection:
            # With SQLite there is one process, so there is nobody to share with or to be evicted by.
            names = [self._name] if self._database.file else list(self._lock_replicas(connection))
            self._write(connection, changes)
            if room <= 0:
                return []
            if len(names) == 1:
                rows = connection.execute(_CLAIM_ALONE, {"me": self._name, "room": room})
            else:
                share = {"replicas": len(names), "rank": names.index(self._name)}
                rows = connection.execute(_CLAIM_SHARE, {"me": self._name, "room": room, **share})
            return sorted(StoredJob(*row) for row in rows)

    def claimed(self) -> list[StoredJob]:
        """All of this replica's jobs, for when the outcome of an exchange is unknown."""
        with self._database.connection() as connection:
            return sorted(
                StoredJob(*row)
                for row in connection.execute(sa.select(*_STORED_JOB).filter_by(owner=self._name))
            )

    def _write(self, connection: sa.Connection, changes: Changes) -> None:
        arrivals = {arrival.update_id: arrival for arrival in changes.arrivals}
        if fresh := first_sightings(self._database, connection, arrivals):
            rows = [{"lane": lane, "job": job} for update, lane, job in arrivals.values() if update in fresh]
            connection.execute(sa.insert(inbox), rows)
        if changes.finished:
            connection.execute(_FINISH, {"ids": changes.finished})
        if changes.answered:
            now = time.time()
            answered = [
                {"chat_id": chat, "message_id": message, "answer_id": answer, "fingerprint": asked, "at": now}
                for (chat, message), (answer, asked) in changes.answered.items()
            ]
            connection.execute(self._record_answer, answered)
        for job_id, trials in changes.trials.items():
            connection.execute(sa.update(inbox).filter_by(id=job_id).values(trials=trials))

    def _lock_replicas(self, connection: sa.Connection) -> dict[str, int]:
        """Taking turns here is what keeps two replicas from claiming in one lane."""
        query = sa.select(replicas).order_by(replicas.c.name).with_for_update()
        beats = {row.name: row.beat for row in connection.execute(query)}
        if self._name not in beats:
            raise Evicted
        return beats

    def _release(self, name: str, **values: object) -> None:
        with self._database.transaction() as connection:
            self._lock_replicas(connection)
            connection.execute(sa.delete(replicas).filter_by(name=name))
            connection.execute(sa.update(inbox).filter_by(owner=name).values(owner=None, **values))
