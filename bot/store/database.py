"""The connection to SQLite or PostgreSQL, and the few places where the two differ."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from filelock import FileLock, Timeout
from sqlalchemy.dialects import postgresql, sqlite

from bot.settings import Settings
from bot.store.migrations import upgrade
from bot.store.records import DATABASE_FILE, StoreDamaged, StoreUnavailable
from semcore import SemcoreError

_UNAVAILABLE = (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError)
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002")
_SECONDS_FOR_PREDECESSOR = 10
_SECONDS_TO_RECOVER = 2
"""Whoever fails tries again sooner than this. On a full disk, small writes succeed in between."""
_SQLITE_PRAGMAS = ("busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL", "secure_delete=ON")
# A server that vanishes without closing its sockets is noticed within about ten seconds.
_POSTGRES_TIMEOUTS = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "keepalives_idle": 5}

log = logging.getLogger(__name__)


class Database:
    def __init__(self, settings: Settings) -> None:
        url = _url(settings)
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self.engine = _sqlite_engine(url, self.file) if self.file else _postgres_engine(url)
        # SQLite's own wait for the write lock is a sleeping loop, which is slower and can starve a thread.
        self._one_writer: AbstractContextManager[Any] = threading.Lock() if self.file else nullcontext()
        self._last_failure: float | None = None
        try:
            with self.transaction() as connection:
                upgrade(connection)
        except sa.exc.DatabaseError as error:
            raise SemcoreError(f"The database cannot be used: {error.orig}.") from None

    @contextmanager
    def connection(self) -> Iterator[sa.Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except sa.exc.SQLAlchemyError as error:
            cause = getattr(error, "orig", error)
            code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
            if code.startswith(_DAMAGE):
                raise StoreDamaged(cause) from None
            if isinstance(error, _UNAVAILABLE) or getattr(error, "connection_invalidated", False):
                if self._last_failure is None:
                    log.warning("The database does not answer, or its disk is full", extra={"cause": code})
                self._last_failure = time.monotonic()
                raise StoreUnavailable from error
            raise
        if self._last_failure and time.monotonic() - self._last_failure > _SECONDS_TO_RECOVER:
            self._last_failure = None
            log.info("The database answers again")

    @property
    def is_failing(self) -> bool:
        return self._last_failure is not None

    def check(self) -> None:
        """Read every page of an SQLite file, so that damage is found before any job is taken from it."""
        if self.file:
            with self.connection() as connection:
                finding = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
            if finding != "ok":
                raise StoreDamaged(finding.splitlines()[-1])

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        with self._one_writer, self.connection() as connection, connection.begin():
            if self.file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def reserve(self) -> AbstractContextManager[Any]:
        """An SQLite file serves one bot process, which then knows that any other that it finds is dead."""
        if self.file is None:
            return nullcontext()
        try:
            return FileLock(f"{self.file}.lock", thread_local=False).acquire(_SECONDS_FOR_PREDECESSOR)
        except Timeout:
            raise SemcoreError(
                f"Another copy of the bot is using {self.file}. Stop it, or use PostgreSQL for replicas."
            ) from None

    def insert(self, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can be told what to do on a conflict."""
        return sqlite.insert(table) if self.file else postgresql.insert(table)

    def adding_to(self, count: sa.Column[int]) -> sa.Executable:
        """An insert that adds to this column of a row that is already there."""
        insert = self.insert(count.table)
        total = {count.name: count + insert.excluded[count.name]}
        return insert.on_conflict_do_update(index_elements=list(count.table.primary_key), set_=total)

    def scrub(self, rebuild: bool = False) -> None:
        """Leave no deleted text in SQLite's journal and, with `rebuild`, none in a page's slack."""
        if self.file:
            with self._one_writer, self.connection() as connection:
                if rebuild:
                    connection.exec_driver_sql("VACUUM")
                # A backup in progress holds the journal; the next scrub will do, so nobody waits for it.
                connection.exec_driver_sql("PRAGMA busy_timeout=50")
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
                connection.exec_driver_sql(f"PRAGMA {_SQLITE_PRAGMAS[0]}")


def _url(settings: Settings) -> sa.URL:
    if settings.database_url is None:
        return sa.URL.create("sqlite", database=str(settings.data_dir / DATABASE_FILE))
    try:
        url = sa.make_url(settings.database_url.get_secret_value())
    except (sa.exc.ArgumentError, ValueError):
        raise SemcoreError("EMPATHYBOT_DATABASE_URL is not a URL like postgresql://user@host/name.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise SemcoreError("EMPATHYBOT_DATABASE_URL must name a PostgreSQL database or an SQLite file.")


def _sqlite_engine(url: sa.URL, file: Path) -> sa.Engine:
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    if not file.exists():
        file.touch(mode=0o600)
    # With no isolation level the driver begins no transaction itself, so `transaction` can, around DDL too.
    engine = sa.create_engine(url, hide_parameters=True, connect_args={"isolation_level": None})

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in _SQLITE_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgres_engine(url: sa.URL) -> sa.Engine:
    try:
        engine = sa.create_engine(url, hide_parameters=True, connect_args=_POSTGRES_TIMEOUTS)
    except ImportError:
        raise SemcoreError('PostgreSQL needs its driver: pip install ".[postgres]"') from None

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # A replica that freezes or loses power in a transaction would hold its locks for hours.
        connection.execute("SET idle_in_transaction_session_timeout = '5s'")
        connection.commit()

    return engine
