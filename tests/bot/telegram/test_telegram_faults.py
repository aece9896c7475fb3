import itertools

import pytest

from tests.stand_in.checks import Refused
from tests.stand_in.client import Client
from tests.stand_in.load import Crowd
from tests.stand_in.messages import TOKEN, new_group
from tests.stand_in.process import wait_for
from tests.stand_in.server import DROP


def failing(chat_id, faults):
    """An interceptor that gives these faults to one chat's sends, and the list of its attempts."""
    attempts, faults = [], iter(faults)

    def intercept(call):
        if call.chat_id == chat_id:
            attempts.append(call)
            if isinstance(fault := next(faults, None), Refused):
                raise fault
            return fault
        return None

    return intercept, attempts


def test_passing_faults_are_retried_with_growing_pauses(person, telegram):
    faults = [Refused("Bad Gateway", 502), DROP, Refused("Internal Server Error", 500)]
    telegram.intercept, attempts = failing(person.chat["id"], faults)
    person.ask("/privacy")
    pauses = [later.at - earlier.at for earlier, later in itertools.pairwise(attempts)]
    assert len(pauses) == 3
    assert pauses[2] > pauses[0] >= 0.2


@pytest.mark.parametrize("status", [400, 403, 404, 413])
def test_a_refusal_is_not_retried_and_blocks_nothing(person, telegram, status):
    telegram.intercept, attempts = failing(person.chat["id"], [Refused("No", status)])
    assert person.is_ignored("/help")
    assert len(attempts) == 2


def test_a_429_delays_its_own_chat_for_as_long_as_asked_and_no_other(person, telegram):
    telegram.intercept, attempts = failing(person.chat["id"], [Refused("Too Many", 429, retry_after=3)])
    first, second = person.send("/help"), person.send("/privacy")
    wait_for(lambda: attempts)
    other = Client(telegram).ask("/privacy")
    [delayed], [after] = person.answers(first), person.answers(second)
    assert other.at < delayed.at < after.at
    assert delayed.at - attempts[0].at >= 3


def test_limits_are_kept_for_a_chat_a_group_and_all(fresh):
    telegram, bot = fresh()
    crowd, person, group = Crowd(telegram, 150), Client(telegram), new_group()
    members = [Client(telegram, group) for _ in range(22)]
    for sender in [person] * 7 + members:
        sender.send("/privacy")
    crowd.send(["/privacy"] * 150)
    bot.start()
    wait_for(lambda: crowd.lost == 0 and len(person.received) == 7 and len(members[0].received) == 20)
    Client(telegram).ask("/privacy")
    assert len(members[0].received) == 20
    assert not telegram.violations


def test_a_flood_gets_one_notice_and_then_silence(fresh):
    telegram, bot = fresh(quota=2)
    flooder = Client(telegram)
    bot.start()
    for _ in range(300):
        flooder.send("/privacy", date=1_800_000_000)
    assert "What I store" in Client(telegram).ask("/privacy").text
    flooder.next_after(2)
    bot.stop()
    assert ["too much at once" in call.text for call in flooder.received] == [False, False, True]


def test_an_allow_list_makes_the_bot_private(fresh):
    group = new_group()
    telegram, bot = fresh(allowed=f"11, {group['id']}", admins=12)
    bot.start()
    stranger = Client(telegram)
    assert str(stranger.user["id"]) in stranger.ask("/tag I am glad").text
    stranger.send("/tag I am glad")
    for user_id in (11, 12):
        assert "glad" in Client(telegram, user=stranger.user | {"id": user_id}).ask("/tag I am glad").text
    assert "glad" in Client(telegram, group, stranger.user).ask("/tag I am glad").text
    assert len(stranger.received) == 1


def test_an_outage_at_start_is_waited_out(fresh):
    telegram, bot = fresh()
    telegram.intercept, attempts = failing(None, [DROP, Refused("Bad Gateway", 502), DROP])
    bot.start()
    assert Client(telegram).ask("/privacy")
    assert [call.method for call in attempts[:4]] == ["getMe"] * 4
    assert TOKEN not in bot.log


def test_a_bad_token_stops_the_bot_and_is_not_shown(fresh):
    _, bot = fresh(token="1:wrong-token")
    assert bot.launch().process.wait(60) == 1
    assert "rejected the token" in bot.log
    assert "wrong-token" not in bot.log


def test_another_poller_stops_the_bot_with_the_cause(fresh):
    telegram, bot = fresh()
    bot.start()
    telegram.intercept, _ = failing(None, itertools.repeat(Refused("Conflict: terminated by other", 409)))
    Client(telegram).send("/privacy")
    assert bot.process.wait(60) == 1
    assert "another copy of this bot" in bot.log


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"token": ""}, "@BotFather"),
        ({"token": "my token"}, "not a bot token"),
        ({"webhook_url": "https://127.0.0.1/hook"}, "EMPATHYBOT_WEBHOOK_SECRET"),
        ({"admins": "alice"}, "EMPATHYBOT_ADMINS"),
        ({"database_url": "mysql://bot:SECRET@127.0.0.1/bot"}, "must name a PostgreSQL database"),
        ({"model": "./absent.bin"}, "no vector file"),
    ],
)
def test_a_wrong_setting_stops_the_bot_with_the_cause(fresh, settings, cause):
    _, bot = fresh(**settings)
    assert bot.launch().process.wait(60) == 1
    assert cause in bot.log
    assert "SECRET@" not in bot.log
    assert "Traceback" not in bot.log
