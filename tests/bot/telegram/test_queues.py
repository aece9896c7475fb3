import time

import httpx

from tests.stand_in.checks import Refused
from tests.stand_in.client import Client
from tests.stand_in.load import Crowd
from tests.stand_in.messages import new_group, new_user
from tests.stand_in.process import wait_for
from tests.stand_in.server import free_port

CRAMPED = "tests.stand_in.cramped_bot"


def test_a_full_inbox_leaves_updates_with_telegram_and_loses_none(fresh):
    port, stalled = free_port(), set()
    telegram, bot = fresh(module=CRAMPED, status_port=port)

    def stall(call):
        if call.method == "sendMessage":
            stalled.add(call.chat_id)
            raise Refused("Too Many Requests", 429, retry_after=1)

    telegram.intercept = stall
    bot.start()
    crowd = Crowd(telegram, 40)
    crowd.send(["/privacy"] * 20)
    wait_for(lambda: httpx.get(f"http://127.0.0.1:{port}/ready", trust_env=False).status_code == 503)
    # A poll that is already under way still takes one batch.
    for _ in range(2):
        crowd.send(["/privacy"] * 10)
        time.sleep(1)
    assert len(telegram.unconfirmed) >= 10
    assert len(stalled) <= 8
    telegram.intercept = lambda call: None
    wait_for(lambda: crowd.lost == 0)
    assert crowd.repeated == 0


def test_a_chat_has_only_so_many_jobs_waiting(fresh):
    telegram, bot = fresh(module=CRAMPED, quota=1)
    person = Client(telegram)
    for minute in range(6):
        person.send("/privacy", date=1_700_000_000 + 60 * minute)
    bot.start()
    person.next_after(2)
    person.ask("/privacy")
    assert len(person.received) == 4


def test_the_mood_counts_only_so_many_waiting_messages(fresh):
    telegram, bot = fresh(module=CRAMPED)
    admin = Client(telegram, new_group())
    telegram.admins.add((admin.chat["id"], admin.user["id"]))
    admin.send("/mood on")
    for _ in range(10):
        admin.send("I am glad")
    sent = admin.send("/mood")
    bot.start()
    assert "4 messages" in admin.answers(sent)[0].text


def test_others_pass_a_users_slow_commands_even_in_the_same_group(telegram):
    user = new_user()
    chats = [Client(telegram, new_group(), user) for _ in range(8)]
    for number, chat in enumerate(chats):
        chat.send("/cluster " + ", ".join(f"x{number}q{each}" for each in range(400)))
    own_help = Client(telegram, user=user).ask("/help")
    neighbour, stranger = (
        Client(telegram, chats[-1].chat).ask("/tag I am glad"),
        Client(telegram).ask("/near king"),
    )

    def clusters(chat):
        return [call for call in chat.received if "words in" in call.text]

    wait_for(lambda: all(map(clusters, chats)), 120)
    ended = sorted(clusters(chat)[0].at for chat in chats)
    assert max(own_help.at, neighbour.at, stranger.at) < ended[2]
