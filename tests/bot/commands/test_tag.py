import csv
import io

import pytest
from matplotlib.image import imread

from bot.commands.dispatch import answer
from bot.commands.request import Request, split_command
from bot.commands.tag_options import split_options
from bot.commands.tag_replies import MAX_PARAGRAPHS_SHOWN
from bot.content import Code, Table, Text
from bot.files.upload import Attachment
from bot.fixed_width import plain_text, table_lines
from bot.store.records import ChatSettings

STORY = "I was thrilled to go.\nThe meeting is at three.\nThen my dog died, and it cost $5 or $6."


@pytest.fixture
def send(services):
    def send(message, view="text", chat=None, services=services, **fields):
        command, _, text = split_command(message)
        request = Request(services, command, text, **fields)
        vars(request)["chat"] = chat or ChatSettings()
        return answer(request, view)

    return send


def text_of(reply):
    return plain_text(reply.blocks)


@pytest.mark.parametrize(
    ("message", "options", "text"),
    [
        ("a | b ;) c", {}, "a | b ;) c"),
        ("tags: a, b | one | two", {"tags": "a, b"}, "one | two"),
        ("TAGS: a, b\none\ntwo", {"tags": "a, b"}, "one\ntwo"),
        ("one\r\nPositive: a\r\nnegative: b\n", {"positive": "a", "negative": "b"}, "one"),
        ("tags: a | positive: b | one", {"tags": "a", "positive": "b"}, "one"),
        ("one\npositive: a | negative: b", {"positive": "a", "negative": "b"}, "one"),
        ("column: my notes tags: a, b", {"column": "my notes", "tags": "a, b"}, ""),
        ("model: minilm I am sad\nstill", {"model": "minilm"}, "I am sad\nstill"),
        ("tags= a, b | one", {"tags": "a, b"}, "one"),
        (
            "Positive: staff\nNegative: the room was filthy",
            {},
            "Positive: staff\nNegative: the room was filthy",
        ),
        ("one\ntags: a\ntwo", {}, "one\ntags: a\ntwo"),
        ("Note: price tags: too high", {}, "Note: price tags: too high"),
    ],
)
def test_only_the_first_and_last_lines_hold_options(message, options, text):
    assert split_options(message) == (options, text)


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("tags: fish, music | I caught a trout", "sounds most like fish"),
        ("Positive: I am so happy", "happy"),
        ("/tag the meeting is at three", "No clear emotion"),
        ("/tag tags: football, elections | The kettle is in the cupboard", "None of these"),
        ("/tag I love it!\nI hate it!", "reads as mixed"),
        ("/tag They charged me twice | tags: food, money", "put them first"),
        ("help", "/help"),
        ("/tag ?!", "no words"),
        ("https://example.org", "no words"),
    ],
)
def test_the_reply_says_in_words_what_was_found(send, message, words):
    reply = send(message)
    assert words in text_of(reply)
    assert not reply.is_error


def test_the_table_has_three_tags_valence_evidence_and_the_model(send):
    reply = send("/tag I went to the funeral.")
    assert text_of(reply).startswith("grieving — from funeral")
    assert [row[0] for row in reply.blocks[1].rows if isinstance(row, tuple)] == [
        *dict(reply.data.top),
        "valence",
    ]
    assert text_of(reply).endswith("Model: minilm")


@pytest.mark.parametrize("options", ["", "positive: good\nnegative: bad\n"])
def test_tables_fit_a_phone(send, options):
    tables = [block for block in send(f"/tag {options}{STORY}").blocks if isinstance(block, Table)]
    assert len(tables) == 2
    assert max(len(line) for table in tables for line in table_lines(table)) <= 32


def test_the_users_words_cannot_ping_or_link(send):
    reply = send("/tag tags: #fish, music | #fish for dinner")
    spans = [span for block in reply.blocks if isinstance(block, Text) for span in block.spans]
    assert {type(span) for span in spans if "#fish" in getattr(span, "text", span)} == {Code}


def test_the_text_replied_to_is_tagged_unless_the_command_has_its_own(send):
    assert send("/tag", replied_text="I am furious").data.top[0][0] == "angry"
    assert send("/tag tags: fish, music", replied_text="I caught a trout").data.top[0][0] == "fish"
    assert send("/tag I am happy", replied_text="I am furious").data.top[0][0] == "happy"


@pytest.mark.parametrize(
    ("typed", "tags"),
    [
        ("fish music", {"fish", "music"}),
        ("fish, music, and money", {"fish", "music", "money"}),
        ("fed up", {"fed up"}),
        ("fed up, over the moon.", {"fed up", "over the moon"}),
        ("“fish”，， money (price, cost)", {"fish", "money"}),
        ("pets, music", {"cat", "dog", "music"}),
        ("animals (pets), music", {"animals", "music"}),
    ],
)
def test_lists_of_tags(send, typed, tags):
    reply = send(f"/tag tags: {typed} | a trout", chat=ChatSettings(sets={"pets": ["cat", "dog"]}))
    assert set(dict(reply.data.top)) == tags


def test_the_chats_tags_hold_until_a_message_names_others(send):
    chat = ChatSettings(tags="fish, music")
    assert send("I am furious about the trout", chat=chat).data.top[0][0] == "fish"
    assert send("/tag tags: default | I am furious about the trout", chat=chat).data.top[0][0] == "angry"


def test_a_scale_scores_each_paragraphs_tag(send):
    reply = send(f"/tag {STORY}\npositive: nice\nnegative: bad", chat=ChatSettings(sets={"nice": ["good"]}))
    first, flat, last = (paragraph.scale_score for paragraph in reply.data.paragraphs)
    assert first > 0 > last
    assert flat is None
    assert "➕ good" in text_of(reply)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("/tag tags: a, b", "no text"),
        ("/tag tags: | hello", "empty"),
        ("/tag tags: a | hello\ntags: b", "given twice"),
        ("/tag tags: money (price | hello", "brackets"),
        ("/tag column: text | hello", "file"),
        ("/tag model: other | hello", "other"),
    ],
)
def test_bad_input_names_the_cause_and_shows_an_example(send, message, cause):
    reply = send(message)
    assert reply.is_error
    assert cause in text_of(reply)
    assert "/tag I went to the funeral." in text_of(reply)


def test_the_csv_has_a_row_for_each_paragraph_and_no_formula(send):
    (file,) = send("/tag =SUM(1) I am furious\nThe meeting is at three", "csv").files
    rows = list(csv.DictReader(io.StringIO(file.stream().read().decode("utf-8-sig"))))
    assert [(row["text"], row["tag"]) for row in rows] == [
        ("'=SUM(1) I am furious", "angry"),
        ("The meeting is at three", ""),
    ]


def test_too_many_paragraphs_come_as_a_file(send):
    reply = send("/tag " + "I am happy\n" * (MAX_PARAGRAPHS_SHOWN + 1))
    assert text_of(reply).count("I am happy") == MAX_PARAGRAPHS_SHOWN
    assert reply.files[0].stream().read().count(b"I am happy") == MAX_PARAGRAPHS_SHOWN + 1


def test_a_short_text_has_no_chart(send):
    assert send("/tag I am happy").chart is None


@pytest.mark.parametrize("text", [STORY, f"{STORY}\n" * 9, f"{STORY} ".replace("\n", " ") * 4])
def test_the_chart_draws_pleasant_passages_right_of_unpleasant_ones(send, text):
    (file,) = send(f"/tag {text}", "chart").files
    red, _, blue = imread(io.BytesIO(file.stream().read()))[..., :3].transpose(2, 0, 1)
    assert (blue - red > 0.4).nonzero()[1].min() >= (red - blue > 0.4).nonzero()[1].max()


def test_a_file_is_tagged_with_the_captions_options(send):
    table = Attachment("notes.csv", lambda: io.BytesIO(b"a,b\nI caught a trout,We sang a song\n"))
    assert send("/tag column: b\ntags: fish, music", attachment=table).data["tags"] == {"music": 1}


def test_plain_text_that_looks_like_options_is_read_whole(send):
    reply = send("Today was mixed\nPositive: I got the job\nNegative: my dog died")
    assert len(reply.data.paragraphs) == 3
    assert "helpline" in text_of(send("Negative: I want to die\nok"))


def test_a_caption_that_is_no_option_is_not_dropped_in_silence(send):
    file = Attachment("a.txt", lambda: io.BytesIO(b"I am furious"))
    assert "Not used: colum: Notes" in text_of(send("/tag colum: Notes", attachment=file))
