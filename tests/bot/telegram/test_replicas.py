import signal

import psycopg
import pytest

from tests.stand_in.client import Client
from tests.stand_in.load import Crowd
from tests.stand_in.postgres import PASSWORD
from tests.stand_in.process import wait_for
from tests.stand_in.server import free_port


@pytest.fixture
def replicas(fresh, postgres):
    telegram, bots, ports = None, [], [free_port(), free_port()]
    shared = {"database_url": postgres.url, "webhook_url": "https://127.0.0.1/hook", "webhook_secret": "s"}
    for port in ports:
        telegram, bot = fresh(telegram, latency=0.05, send_rate=100, webhook_port=port, **shared)
        telegram.replicas = [f"http://127.0.0.1:{each}/hook" for each in ports]
        bots.append(bot.start())
    yield telegram, bots
    assert not any(PASSWORD in bot.log for bot in bots)


def test_replicas_share_settings_and_limits_and_one_takes_over_from_the_other(replicas):
    telegram, (first, _) = replicas
    people = [Client(telegram) for _ in range(6)]
    for person in people:
        person.ask("/set drinks = beer, wine")
    crowd = Crowd(telegram, 200)
    crowd.send(f"/tag I am glad about number {number}" for number in range(800))
    wait_for(lambda: len(crowd.answers) > 300)
    first.kill()
    wait_for(lambda: crowd.lost == 0)
    assert crowd.repeated <= 50
    assert crowd.is_in_order
    assert not telegram.violations
    assert all("wine" in person.ask("/set drinks").text for person in people)


def test_a_restart_of_the_database_loses_and_repeats_nothing(replicas, postgres):
    telegram, bots = replicas
    crowd = Crowd(telegram, 200)
    crowd.send(f"/tag I am glad about number {number}" for number in range(400))
    wait_for(lambda: len(crowd.answers) > 100)
    postgres.crash()
    crowd.send(f"/tag I am glad of number {number}" for number in range(200))
    wait_for(lambda: all("does not answer" in bot.log for bot in bots))
    postgres.start()
    wait_for(lambda: crowd.lost == 0)
    assert all("valence" in call.text for call in crowd.answers)
    assert crowd.repeated == 0
    assert crowd.is_in_order
    assert [bot.stop() for bot in bots] == [0, 0]


def test_a_replica_that_freezes_inside_a_transaction_does_not_stop_the_other(replicas, postgres):
    telegram, (frozen, _) = replicas
    del telegram.replicas[0]
    # Both replicas queue for the lock, two sessions each, so the frozen one is sure to be given it.
    with psycopg.connect(postgres.url) as holder:
        holder.execute("SELECT 1 FROM replicas ORDER BY name FOR UPDATE")
        waiting = "SELECT count(DISTINCT pid) FROM pg_locks WHERE NOT granted"
        wait_for(lambda: holder.execute(waiting).fetchone()[0] >= 3)
        frozen.process.send_signal(signal.SIGSTOP)
    crowd = Crowd(telegram, 4)
    crowd.send(["/privacy"] * 4)
    wait_for(lambda: crowd.lost == 0)
    frozen.process.send_signal(signal.SIGCONT)
    assert frozen.process.wait(30) == 1
    assert "took over its jobs" in frozen.log
