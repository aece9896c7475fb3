"""The steps from an empty database to today's. A released step is never edited: add another."""

from typing import TYPE_CHECKING

import sqlalchemy as sa

from bot.store.schema import schema_version
from semcore import SemcoreError

if TYPE_CHECKING:
    from alembic.operations import Operations

_MIGRATION_LOCK = 0x454D5041


def _first_tables(op: "Operations") -> None:
    def key(name: str) -> sa.Column[int]:
        return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)

    op.create_table("schema_version", sa.Column("version", sa.Integer, nullable=False))
    op.create_table(
        "chat_settings",
        key("chat_id"),
        sa.Column("tags", sa.Text),
        sa.Column("model", sa.Text),
        sa.Column("sets", sa.JSON, nullable=False),
        sa.Column("mood", sa.Boolean, nullable=False),
        sa.Column("removed_at", sa.Float),
    )
    op.create_table(
        "mood_counts",
        key("chat_id"),
        key("hour"),
        sa.Column("tag", sa.Text, primary_key=True),
        sa.Column("messages", sa.Integer, nullable=False),
    )
    op.create_table(
        "answers",
        key("chat_id"),
        key("message_id"),
        sa.Column("answer_id", sa.BigInteger, nullable=False),
        sa.Column("at", sa.Float, nullable=False, index=True),
    )
    op.create_table("seen_updates", key("update_id"), sa.Column("at", sa.Float, nullable=False, index=True))
    op.create_table(
        "inbox",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("lane", sa.BigInteger, nullable=False),
        sa.Column("job", sa.Text, nullable=False),
        sa.Column("owner", sa.Text, index=True),
        sa.Column("crashes", sa.Integer, nullable=False, server_default="0"),
        sa.Column("trials", sa.Integer, nullable=False, server_default="0"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "replicas",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("beat", sa.BigInteger, nullable=False),
    )


def _diaries_clocks_and_fingerprints(op: "Operations") -> None:
    op.add_column("chat_settings", sa.Column("timezone", sa.Text))
    op.add_column("answers", sa.Column("fingerprint", sa.Integer))
    op.create_table(
        "diary_counts",
        sa.Column("chat_id", sa.BigInteger, primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("tag", sa.Text, primary_key=True),
        sa.Column("messages", sa.Integer, nullable=False),
    )
    op.create_table(
        "diary_messages",
        sa.Column("chat_id", sa.BigInteger, primary_key=True),
        sa.Column("message_id", sa.BigInteger, primary_key=True),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("tag", sa.Text),
        sa.Column("at", sa.Float, nullable=False, index=True),
    )


STEPS = (_first_tables, _diaries_clocks_and_fingerprints)


def upgrade(connection: sa.Connection) -> None:
    """Run the missing steps inside the caller's transaction, so that they happen all or not at all."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    has_tables = sa.inspect(connection).has_table(schema_version.name)
    version = connection.execute(sa.select(schema_version)).scalar_one() if has_tables else 0
    if version > len(STEPS):
        raise SemcoreError(
            f"The database was written by a newer EmpathyBot (format {version}; this one reads up to "
            f"{len(STEPS)}). Upgrade the program, or restore a backup."
        )
    if version == len(STEPS):
        return
    from alembic.migration import MigrationContext
    from alembic.operations import Operations

    for step in STEPS[version:]:
        step(Operations(MigrationContext.configure(connection)))
    connection.execute(sa.delete(schema_version))
    connection.execute(sa.insert(schema_version).values(version=len(STEPS)))
