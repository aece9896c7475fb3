"""A full disk, a damaged database, and the networks and systems that the bot may find itself on."""

import resource
import sqlite3
import time
from contextlib import closing

import httpx
import pytest

from bot.store.records import DATABASE_FILE
from tests.stand_in.checks import Refused
from tests.stand_in.client import Client
from tests.stand_in.load import Crowd
from tests.stand_in.process import wait_for
from tests.stand_in.server import free_port
from tests.stand_in.tunnel import tunnel


def test_a_full_disk_is_logged_once_fails_readiness_and_loses_nothing(fresh):
    port = free_port()
    telegram, bot = fresh(status_port=port)

    def readiness():
        return httpx.get(f"http://127.0.0.1:{port}/ready", trust_env=False).status_code

    def limit_files_to(size):
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    bot.start()
    # Heartbeats still fit, and messages do not.
    limit_files_to((bot.data_dir / DATABASE_FILE).stat().st_size + 20_000)
    crowd = Crowd(telegram, 60)
    crowd.send(["/privacy " + "x" * 4000] * 60)
    wait_for(lambda: readiness() == 503)
    time.sleep(4)
    assert readiness() == 503
    assert bot.log.count("disk is full") == 1
    limit_files_to(resource.RLIM_INFINITY)
    wait_for(lambda: crowd.lost == 0 and readiness() == 200)
    assert crowd.repeated == 0


@pytest.mark.parametrize("while_running", [False, True])
def test_a_damaged_database_stops_the_bot_with_the_way_to_restore(fresh, while_running):
    telegram, bot = fresh()
    person, file = Client(telegram), bot.data_dir / DATABASE_FILE
    bot.start()
    person.ask("/privacy")
    if not while_running:
        bot.stop()
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = database.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'answers'").fetchone()
        with file.open("r+b") as stream:
            stream.seek((page - 1) * 4096)
            stream.write(b"\xff" * 4096)
        # Another connection's write makes the bot's read their pages anew.
        database.execute("PRAGMA user_version = 1")
    person.send("/privacy")
    assert not while_running or bot.process.wait(60) == 1
    answered = len(person.received)
    assert bot.launch().process.wait(60) == 1
    assert len(person.received) == answered
    assert "database is damaged" in bot.log
    assert "restore a backup" in bot.log


def test_a_conflict_over_the_webhook_is_tried_again(fresh):
    port, conflicts = free_port(), iter(range(2))
    telegram, bot = fresh(webhook_url=f"http://127.0.0.1:{port}/hook", webhook_port=port, webhook_secret="s")

    def clash(call):
        if call.method == "setWebhook" and next(conflicts, None) is not None:
            raise Refused("Conflict: terminated by other setWebhook", 409)

    telegram.intercept = clash
    bot.start()
    assert "store" in Client(telegram).ask("/privacy").text


def test_calls_go_through_https_proxy(fresh, monkeypatch):
    """The proxy is on loopback and lets nothing through."""
    with tunnel() as (address, asked):
        monkeypatch.setenv("HTTPS_PROXY", address)
        for name in ("https_proxy", "NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        _, bot = fresh(api_url="https://127.0.0.1:9")
        bot.launch()
        assert wait_for(lambda: asked)[0] == "127.0.0.1:9"


def test_it_starts_and_stops_where_the_loop_takes_no_signal_handlers(fresh):
    telegram, bot = fresh(module="tests.stand_in.bot_without_signal_handlers")
    bot.start()
    Client(telegram).ask("/privacy")
    assert bot.stop() == 0
