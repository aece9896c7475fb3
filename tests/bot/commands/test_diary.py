import io
import json
import time
from datetime import UTC, date, datetime

import pytest

from bot.files.upload import Attachment

DAY = 24 * 3600


def rows(chat):
    table = chat.reply_to("/mood csv").files[0].stream().read().decode("utf-8-sig")
    return [row.split(",") for row in table.split()[1:]]


@pytest.fixture
def diary(private_chat):
    private_chat.say("I am furious")
    assert "off until" in private_chat.say("/mood")
    private_chat.say("/mood on")
    return private_chat


def test_only_ones_own_ordinary_messages_count_and_each_only_once(diary):
    for _ in range(2):
        diary.say("I am furious", message_id=5)
    diary.say("I am so lonely", message_id=5)
    diary.say("I am so lonely")
    diary.say("I am so happy", is_forwarded=True)
    for message in (
        "/tag I am so happy",
        "hello",
        "the bus is at three",
        "I want to kill myself",
        "I am so sad",
    ):
        diary.say(message)
    assert [row[1:] for row in rows(diary)] == [["lonely", "sadness", "2"]]


def test_a_chats_own_tags_do_not_change_what_is_counted(diary):
    diary.say("/tags fish, money")
    diary.say("I am furious about the trout")
    assert [row[1] for row in rows(diary)] == ["angry"]


@pytest.mark.parametrize(
    ("zone", "day"), [("UTC", "01"), ("tokyo", "02"), ("utc-23", None), ("GMT+5:30", "02")]
)
def test_a_day_ends_by_the_chats_clock(diary, zone, day):
    assert diary.reply_to(f"/timezone {zone}").is_error == (day is None)
    diary.say("I am furious", sent_at=datetime(2027, 1, 1, 20, tzinfo=UTC).timestamp())
    assert rows(diary)[0][0] == f"2027-01-{day or '01'}"


def test_a_mistyped_zone_gets_the_nearest(private_chat):
    assert "Did you mean Europe/Berlin?" in private_chat.say("/timezone europe/berlinn")
    assert "America/New_York" in private_chat.say("/timezone New York")


@pytest.mark.parametrize(("period", "count"), [("", 1), ("week", 1), ("month", 2), ("year", 3)])
def test_each_period_has_its_messages_and_a_chart(diary, period, count):
    for days in (0, 20, 200, 380):
        diary.say("I am furious", sent_at=time.time() - days * DAY)
    assert f"\n{count} message" in diary.say(f"/mood {period}")
    assert diary.reply_to(f"/mood {period}").files[0].content.startswith(b"\x89PNG")


def test_it_is_kept_for_13_months(diary, services):
    for days in (390, 400):
        diary.say("I am furious", sent_at=time.time() - days * DAY)
    services.chats.expire(time.time())
    assert [row[0] for row in rows(diary)] == [
        str(datetime.fromtimestamp(time.time() - 390 * DAY, UTC).date())
    ]


@pytest.mark.parametrize("command", ["/forget", "/mood off"])
def test_it_can_be_erased(diary, services, command):
    diary.say("I am furious", message_id=5)
    diary.say(command)
    assert services.diaries.since(diary.id, date.min) == {}
    assert not services.diaries.correct(diary.id, 5, "sad")
    assert "13 months" in diary.say("/privacy")


def test_an_exports_chart_follows_the_chats_clock(private_chat):
    message = {
        "type": "message",
        "date": "2024-03-01T09:00:00",
        "date_unixtime": "1709280000",
        "text": "glad",
    }
    export = Attachment("result.json", lambda: io.BytesIO(json.dumps({"messages": [message]}).encode()))

    def hour():
        return private_chat.reply_to("/tag", attachment=export).data["over_time"][0]["hour"]

    assert hour() == "2024-03-01 09:00:00"
    private_chat.say("/timezone Asia/Tokyo")
    assert hour() == "2024-03-01 17:00:00"
