import time

import pytest

from bot.commands.chat_settings import MAX_SAVED_WORDS, MAX_SETS
from bot.commands.dispatch import answer
from bot.commands.request import Request, split_command
from bot.fixed_width import plain_text
from bot.store.records import HOUR, ChatSettings, MoodEvent
from tests.stand_in.messages import next_id


@pytest.fixture
def chat_id():
    return -next_id()


@pytest.fixture
def say(services, chat_id):
    def send(message, chat=chat_id):
        command, _, text = split_command(message)
        return plain_text(answer(Request(services, command, text, chat, private=False)).blocks)

    return send


def test_a_saved_set_works_in_any_field_and_only_in_its_chat(say):
    say("/set Drinks = beer, wine")
    say("/set nice = good, happy")
    table = say("/sim beer, wine | good, happy | bad").split("\n\n")[1]
    assert table in say("/sim drinks | nice | bad")
    assert "beer" in say("/tag tags: drinks, fish | I had a pint of lager")
    assert "beer" not in say("/sim drinks | good | bad", chat=next_id())


def test_a_set_can_be_extended_shown_and_removed(say):
    say("/set drinks = beer, wine")
    say("/set drinks = drinks, ice tea, beer")
    assert say("/set drinks") == "drinks = beer, wine, ice tea"
    assert say("/unset DRINKS") == "Removed drinks."
    assert "no set named" in say("/unset drinks")


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("/set drinks beer", "then ="),
        ("/set my drinks = beer", "one word"),
        ("/set = beer", "one word"),
        ("/set drinks =", "no words"),
        ("/tags money (price", "bracket"),
        ("/tags I am sad today", "reads like a sentence"),
        ("/model minilm", "now uses minilm"),
        ("/model word2vec", "not a model of this bot"),
        ("/mood loud", "on, off, day or week"),
    ],
)
def test_a_bad_or_needless_setting_saves_nothing(say, services, chat_id, message, cause):
    assert cause in say(message)
    assert services.chats.settings(chat_id) == ChatSettings()


@pytest.mark.parametrize(
    "sets", [{f"s{number}": ["a"] for number in range(MAX_SETS)}, {"s": ["a"] * MAX_SAVED_WORDS}]
)
def test_saved_sets_have_a_limit(say, services, chat_id, sets):
    services.chats.change(chat_id, lambda _: ChatSettings(sets=sets))
    assert "A chat can save" in say("/set more = beer")
    assert services.chats.settings(chat_id).sets == sets


def test_default_tags_hold_until_a_message_names_its_own_or_they_are_reset(say):
    say("/tags fish, money")
    assert "🏷 fish" in say("/tag I caught a trout")
    assert "🏷 sport" in say("/tag tags: sport, music | We won the match")
    say("/tags default")
    assert "🏷" not in say("/tag I am furious")


def test_a_model_that_is_no_longer_offered_is_never_swapped_silently(say, services, chat_id):
    services.chats.change(chat_id, lambda _: ChatSettings(model="glove"))
    assert "no longer offered" in say("/tag I am glad")
    say("/model default")
    assert "Model: minilm" in say("/tag I am glad")


def test_mood_covers_the_day_or_the_week_and_forget_erases_all(say, services, chat_id):
    say("/mood on")
    say("/set drinks = beer")
    now = int(time.time() // HOUR)
    counted = [(now, "sad"), (now - 2, ""), (now - 30, "angry"), (now - 31, "angry"), (now - 170, "sad")]
    services.chats.count_mood([MoodEvent(next_id(), chat_id, hour, tag) for hour, tag in counted])
    day, week = say("/mood"), say("/mood week")
    assert all(part in day for part in ("2 messages", "Most often sad", "50% had no clear emotion"))
    assert all(part in week for part in ("4 messages", "Most often angry"))
    say("/forget")
    assert services.chats.settings(chat_id) == ChatSettings()
    assert services.chats.mood_since(chat_id, 0) == {}
