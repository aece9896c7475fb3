"""The tables as they are now. Every change here needs a step in `migrations.py`."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, Float, Integer, MetaData, Table, Text

metadata = MetaData()

schema_version = Table("schema_version", metadata, Column("version", Integer, nullable=False))

chat_settings = Table(
    "chat_settings",
    metadata,
    Column("chat_id", BigInteger, primary_key=True, autoincrement=False),
    Column("tags", Text),
    Column("model", Text),
    Column("sets", JSON, nullable=False),
    Column("mood", Boolean, nullable=False),
    Column("removed_at", Float),
    Column("timezone", Text),
)

mood_counts = Table(
    "mood_counts",
    metadata,
    Column("chat_id", BigInteger, primary_key=True),
    Column("hour", BigInteger, primary_key=True),
    Column("tag", Text, primary_key=True),
    Column("messages", Integer, nullable=False),
)

diary_counts = Table(
    "diary_counts",
    metadata,
    Column("chat_id", BigInteger, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("tag", Text, primary_key=True),
    Column("messages", Integer, nullable=False),
)

# What each recent message counted for, so that a correction or an edit can move it.
diary_messages = Table(
    "diary_messages",
    metadata,
    Column("chat_id", BigInteger, primary_key=True),
    Column("message_id", BigInteger, primary_key=True),
    Column("day", Date, nullable=False),
    Column("tag", Text),
    Column("at", Float, nullable=False, index=True),
)

answers = Table(
    "answers",
    metadata,
    Column("chat_id", BigInteger, primary_key=True),
    Column("message_id", BigInteger, primary_key=True),
    Column("answer_id", BigInteger, nullable=False),
    Column("at", Float, nullable=False, index=True),
    Column("fingerprint", Integer),
)

seen_updates = Table(
    "seen_updates",
    metadata,
    Column("update_id", BigInteger, primary_key=True, autoincrement=False),
    Column("at", Float, nullable=False, index=True),
)

inbox = Table(
    "inbox",
    metadata,
    # SQLite numbers rows by itself only in a column of exactly the type INTEGER.
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("lane", BigInteger, nullable=False),
    Column("job", Text, nullable=False),
    Column("owner", Text, index=True),
    Column("crashes", Integer, nullable=False, server_default="0"),
    Column("trials", Integer, nullable=False, server_default="0"),
    sqlite_autoincrement=True,
)

replicas = Table(
    "replicas",
    metadata,
    Column("name", Text, primary_key=True),
    Column("beat", BigInteger, nullable=False),
)
