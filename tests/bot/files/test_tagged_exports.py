import json

import pytest

CHOIR = {
    "name": "Choir",
    "type": "private_group",
    "id": 7,
    "messages": [
        {"id": 1, "type": "service", "date": "2024-03-01T09:00:00", "actor": "A", "text": ""},
        {"id": 2, "type": "message", "date": "2024-03-01T09:01:00", "from": None, "from_id": "user2",
         "text": ["so un", {"type": "bold", "text": "happy"}]},
        {"id": 3, "type": "message", "date": "2024-03-01T09:02:00", "from": "A", "from_id": "user1",
         "media_type": "sticker", "sticker_emoji": "😢", "text": ""},
        {"id": 4, "type": "unsupported"},
    ],
}  # fmt: skip


def message(text, day=1, **more):
    sender = {"from": "Ann", "from_id": "user1"}
    return {"type": "message", "date": f"2024-03-{day:02}T09:00:00", "text": text, **sender, **more}


def export(*messages):
    return json.dumps({"messages": messages})


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(CHOIR),
        json.dumps({"about": "x", "contacts": {"list": [{"name": "B"}]}, "chats": {"list": [CHOIR]}}),
        "\ufeff" + json.dumps(dict(reversed(CHOIR.items())), ensure_ascii=False, indent=1),
    ],
    ids=["one chat", "an account", "saved again"],
)
def test_messages_are_tagged_and_other_records_counted(send, content):
    sent = send("result.json", content)
    assert sent.column("text") == ["so unhappy", "😢"]
    assert sent.column("tag") == ["sad", "sad"]
    assert sent.column("chat") == ["Choir", "Choir"]
    assert "Skipped 2 records" in sent.text


def test_mood_goes_by_day_and_by_speaker_and_leaves_out_forwarded_words(send):
    sent = send(
        "result.json",
        export(
            message("I am so happy", day=1),
            message("I am furious", day=9, **{"from": "Bo", "from_id": "user2"}),
            message("What a wonderful day", day=1, **{"from": "Ann B.", "from_id": 1}),
            message("This is a disaster", day=1, forwarded_from=None),
        ),
    )
    figures, valences = sent.reply.data, [float(value) for value in sent.column("valence")]
    expected = [(2, pytest.approx((valences[0] + valences[2]) / 2)), (1, valences[1])]
    for key in ("speakers", "over_time"):
        assert [(each["messages"], each["valence"]) for each in figures[key]] == expected
    assert [each["name"] for each in figures["speakers"]] == ["Ann B.", "Bo"]
    assert [each["day"][:10] for each in figures["over_time"]] == ["2024-03-01", "2024-03-09"]
    assert "1 forwarded message" in sent.text


def test_speakers_who_are_not_shown_are_counted(send):
    sent = send("result.json", export(*(message("so sad", from_id=f"user{n}") for n in range(14))))
    assert "and 8 more" in sent.text
    assert len(sent.reply.data["speakers"]) == 14


def test_code_and_mentions_are_kept_in_the_table_but_not_read(send):
    sent = send("result.json", export(message([{"type": "code", "text": "furious rage"}, " so happy"])))
    assert sent.column("text") == ["furious rage so happy"]
    assert sent.column("tag") == ["happy"]


def test_odd_records_do_not_spoil_the_rest(send):
    undated = message("so sad", date="soon")
    by_clock = message("so sad \ud83d", date=None, date_unixtime="1709283600", **{"from": "$x$ 王"})
    sent = send("result.json", export(None, 7, {"type": "message"}, message([None, {}]), undated, by_clock))
    assert sent.column("date") == ["soon", "2024-03-01 09:00:00"]
    assert "Skipped 4 records" in sent.text
    assert "1 message with no readable date" in sent.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(CHOIR)[:-30], "not whole, valid JSON"),
        (json.dumps(CHOIR) * 2, "not whole, valid JSON"),
        ("", "not whole, valid JSON"),
        ('[{"text": "hi"}]', "not a Telegram export"),
        (export(), "no words to tag"),
        ('{"messages": [' + "[" * 99 + "]" * 99 + "]}", "far larger than any message"),
        (export(message("x" * 3_000_000)), "far larger than any message"),
        (export(message("x" * 140_000)), "message 1 has a text of over 131,072 characters"),
    ],
    ids=range(8),
)
def test_a_refusal_names_the_cause(send, content, cause):
    sent = send("result.json", content)
    assert sent.reply.is_error
    assert cause in sent.text


def test_speakers_of_one_name_are_told_apart(send):
    messages = [message("I am so happy") | {"from": "Ann", "from_id": f"user{n}"} for n in (1, 2)]
    text = send("result.json", json.dumps({"messages": messages})).text
    assert "Ann #1" in text
    assert "Ann #2" in text
