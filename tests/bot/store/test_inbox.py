import pytest

from bot.settings import Settings
from bot.store.database import Database
from bot.store.inbox import Arrival, Changes, Evicted, Inbox


def joined(database, name):
    inbox = Inbox(database, name)
    inbox.join()
    return inbox


def arriving(*updates, lane=1):
    return Changes([Arrival(update, lane, f"job {update}") for update in updates])


def test_jobs_come_in_order_of_arrival_and_an_update_only_once(database):
    inbox = joined(database, "one")
    first = inbox.exchange(arriving(900, 5, 900, 7), room=2)
    assert [held.job for held in first] == ["job 900", "job 5"]
    inbox.exchange(Changes(finished=[held.id for held in first]), room=0)
    assert [held.job for held in inbox.exchange(arriving(5, 3), room=9)] == ["job 7", "job 3"]


def test_only_a_crash_makes_jobs_suspects(database):
    stopped = joined(database, "stopped")
    stopped.exchange(arriving(1), room=1)
    stopped.leave()
    assert [held.crashes for held in joined(database, "killed").exchange(Changes(), room=1)] == [0]
    heir = joined(database, "heir")
    heir.evict("killed")
    assert [held.crashes for held in heir.exchange(Changes(), room=1)] == [1]


def test_replicas_share_lanes_but_never_one_lane(postgres):
    database = Database(Settings(database_url=postgres.url))
    first = joined(database, "a")
    assert len(first.exchange(arriving(1, lane=1), room=9)) == 1
    second = joined(database, "b")
    second.exchange(arriving(2, lane=1), room=0)
    second.exchange(arriving(3, lane=3), room=0)
    assert [held.job for held in second.exchange(arriving(4, lane=2), room=9)] == ["job 3"]
    assert [held.job for held in first.exchange(Changes(), room=9)] == ["job 2", "job 4"]
    second.evict("a")
    with pytest.raises(Evicted):
        first.exchange(Changes(), room=9)
    database.engine.dispose()
