import shutil
from datetime import date
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.settings import Settings
from bot.store import database as database_module
from bot.store import migrations
from bot.store.chats import Chats
from bot.store.database import Database
from bot.store.diaries import Diaries
from bot.store.inbox import Changes, Inbox
from bot.store.records import DATABASE_FILE, ChatSettings
from bot.store.schema import metadata, schema_version
from bot.telegram.incoming import Incoming
from semcore import SemcoreError


def opened(number, folder):
    """Each file was written in its format. Never write one anew: add one for each later format."""
    shutil.copy(Path(__file__).with_name(f"format-{number}.sqlite3"), folder / DATABASE_FILE)
    return Database(Settings(data_dir=folder))


def test_the_migrations_arrive_at_the_schema(database):
    with database.connection() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_diary_of_format_2_opens_whole(tmp_path):
    database, first, second = opened(2, tmp_path), date(2027, 1, 3), date(2027, 1, 4)
    assert Chats(database).settings(7) == ChatSettings(mood=True, timezone="Europe/Berlin")
    assert Diaries(database).correct(7, 21, "happy")
    assert Diaries(database).since(7, first) == {(first, "sad"): 1, (second, "happy"): 1}


@pytest.mark.parametrize("number", [1, 2])
def test_a_database_of_each_format_opens_whole(tmp_path, number):
    database = opened(number, tmp_path)
    chats, group = Chats(database), -1001234567890
    sets = {"drinks": ["beer", "ice tea"], "звери": ["кот"]}
    assert chats.settings(group) == ChatSettings("praise, money (price, refund)", "minilm", sets, mood=True)
    assert chats.mood_since(group, 0) == {(499_700, "sad"): 2, (499_701, ""): 1}
    assert chats.answer_to(group, 10).message_id == 11
    inbox = Inbox(database, "heir")
    inbox.join()
    inbox.evict("killed")
    [held] = inbox.exchange(Changes(), room=9)
    waiting = Incoming("message", group, 7, 7, date=1_798_920_000, message_id=12, thread_id=3, command="tag")
    assert Incoming.load(held.job) == waiting._replace(text="I am glad 🙂")


def test_a_failing_step_leaves_the_database_as_it_was(database, monkeypatch):
    def failing(op):
        op.add_column("chat_settings", sa.Column("language", sa.Text))
        raise RuntimeError

    monkeypatch.setattr(migrations, "STEPS", (*migrations.STEPS, failing))
    with pytest.raises(RuntimeError), database.transaction() as connection:
        migrations.upgrade(connection)
    test_the_migrations_arrive_at_the_schema(database)


def test_a_newer_format_is_refused(tmp_path):
    with Database(Settings(data_dir=tmp_path)).transaction() as connection:
        connection.execute(sa.update(schema_version).values(version=99))
    with pytest.raises(SemcoreError, match="newer EmpathyBot"):
        Database(Settings(data_dir=tmp_path))


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (tmp_path / DATABASE_FILE).write_text("my notes " * 100)
    with pytest.raises(SemcoreError, match="not a database"):
        Database(Settings(data_dir=tmp_path))
    assert (tmp_path / DATABASE_FILE).read_text() == "my notes " * 100


def test_an_sqlite_file_serves_one_bot_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(database_module, "_SECONDS_FOR_PREDECESSOR", 0.1)
    first, second = (Database(Settings(data_dir=tmp_path)) for _ in range(2))
    with first.reserve(), pytest.raises(SemcoreError, match="Another copy"):
        second.reserve()
