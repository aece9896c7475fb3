import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from bot.store.chats import Chats
from bot.store.inbox import Changes, Inbox
from bot.store.records import HOUR, Answer, ChatSettings, MoodEvent

GROUP, SUPERGROUP = -5, -1_001_234_567_890
SETTINGS = ChatSettings("fish, money (price)", "minilm", {"напитки": ["beer", "'; DROP TABLE--"]}, mood=True)
DAY = 24 * HOUR


def filled(database):
    chats, hour = Chats(database), int(time.time() // HOUR)
    chats.change(GROUP, lambda _: SETTINGS)
    chats.count_mood([MoodEvent(update, GROUP, hour, "sad") for update in (1, 2, 2)])
    inbox = Inbox(database, "one")
    inbox.join()
    inbox.exchange(Changes(answered={(GROUP, 10): Answer(11, 7)}), 0)
    return chats, hour


def test_each_thing_is_kept_for_its_stated_time(database):
    chats, hour = filled(database)
    chats.expire(time.time() + 2 * DAY - 60)
    assert chats.answer_to(GROUP, 10).message_id == 11
    chats.expire(time.time() + 2 * DAY + 60)
    assert chats.answer_to(GROUP, 10) is None
    assert chats.mood_since(GROUP, 0) == {(hour, "sad"): 2}
    chats.expire(time.time() + 8 * DAY + 60)
    assert chats.mood_since(GROUP, 0) == {}
    assert chats.settings(GROUP) == SETTINGS


def test_a_removed_chat_loses_its_mood_at_once_and_its_settings_after_a_week(database):
    chats, _ = filled(database)
    chats.set_membership(GROUP, is_member=False)
    assert chats.mood_since(GROUP, 0) == {}
    chats.expire(time.time() + 6 * DAY)
    assert chats.settings(GROUP) == replace(SETTINGS, mood=False)
    chats.expire(time.time() + 7 * DAY + 60)
    assert chats.settings(GROUP) == ChatSettings()


def test_forgetting_erases_one_chat_from_the_tables_and_the_file(database, tmp_path):
    chats, _ = filled(database)
    chats.change(1, lambda _: ChatSettings(tags="kept"))
    chats.forget(GROUP)
    assert (chats.settings(GROUP), chats.mood_since(GROUP, 0)) == (ChatSettings(), {})
    assert chats.answer_to(GROUP, 10) is None
    assert chats.settings(1).tags == "kept"
    assert not any(b"money" in file.read_bytes() for file in tmp_path.iterdir())


def test_a_move_can_be_repeated_and_keeps_what_the_supergroup_already_set(database):
    chats, hour = filled(database)
    chats.change(SUPERGROUP, lambda _: ChatSettings(tags="newer"))
    for _ in range(2):
        chats.move(GROUP, SUPERGROUP)
    assert chats.settings(SUPERGROUP) == replace(SETTINGS, tags="newer")
    assert chats.mood_since(SUPERGROUP, 0) == {(hour, "sad"): 2}
    assert chats.settings(GROUP) == ChatSettings()


def test_chats_change_their_settings_side_by_side(database):
    chats = Chats(database)
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda chat: chats.change(chat, lambda _: ChatSettings(str(chat))), range(40)))
    assert [chats.settings(chat).tags for chat in range(40)] == [str(chat) for chat in range(40)]
