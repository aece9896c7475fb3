from io import BytesIO

import pytest

from bot.commands.fields import Fields, split_list
from bot.commands.request import Request
from bot.commands.services import Services
from bot.files.upload import Attachment
from bot.fixed_width import plain_text
from bot.formatting import lines
from bot.settings import Settings
from bot.store.records import ChatSettings
from semcore import SemcoreError

KEYS = "dog cat fox ice cream ice_cream turkey Turkey Greece rose Rose U.S. don't"
ORDERED, NAMED = ("targets", "positive", "negative"), ("contrast", "k", "scores")


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMCORE_CACHE", str(tmp_path / "cache"))
    path = tmp_path / "small.txt"
    path.write_text("".join(f"{key} 1 0\n" for key in KEYS.split()))
    services = Services(Settings(model=str(path), data_dir=tmp_path))

    def fields(text, sets=(), **context):
        monkeypatch.setattr(services, "chat_settings", lambda _: ChatSettings(sets=dict(sets)))
        return Fields(Request(services, "sim", text, **context), ORDERED, NAMED)

    return fields


@pytest.mark.parametrize(
    "typed",
    [
        "dog, cat, fox",
        "dog,cat,,fox,",
        "dog cat fox",
        "dog, cat, and fox",
        "dog, cat, & fox,",
        "1. dog\n2) cat\n3. fox",
        "\n- Dog\n• Cat\n* Fox",
        "dog\u00a0cat  fox.",
        "dog，cat、fox。",
        '“dog”, ‘cat’, "fox".',
        "“dog, cat, fox”",
        "dog\tcat\tfox",
        "dog\ncat\nfox",
        "dog,\ncat, fox",
        "\u200edog, c\u00adat, fox\ufeff",
    ],
)
def test_ways_to_write_the_same_list(read, typed):
    assert read(f"{typed} | dog").words("targets") == ["dog", "cat", "fox"]


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("ice cream", ["ice cream"]),
        ("Ice cream.", ["Ice cream"]),
        ("ice cream, red fox", ["ice cream", "red fox"]),
        ("red fox,", ["red fox"]),
        ("red fox", ["red", "fox"]),
        ("“red fox” dog", ["red fox", "dog"]),
        ("red fox\ndog", ["red fox", "dog"]),
        ("U.S., dog.", ["U.S.", "dog"]),
        ("don't, 'dog'", ["don't", "dog"]),
    ],
)
def test_phrases_and_abbreviations_stay_whole(read, typed, items):
    assert read(f"{typed} | dog").words("targets") == items


@pytest.mark.parametrize(("typed", "count"), [("ice cream", 1), ("cat dog", 2), ("good happy nice", 3)])
def test_the_default_model_knows_phrases_too(minilm, typed, count):
    assert len(split_list(typed, minilm.space)) == count


def test_a_phones_capital_at_the_start_of_a_line_is_undone_and_shown(read):
    fields = read("dog\nTurkey, cat\nfox")
    assert fields.words("positive") == ["turkey", "cat"]
    assert plain_text([lines(fields.notes)]) == "Read as: Turkey → turkey"


@pytest.mark.parametrize("text", ["dog | Turkey, cat", "dog\nTurkey, Greece", "dog\nTurkey, turkey"])
def test_a_capital_that_is_meant_stays(read, text):
    assert read(text).words("positive")[0] == "Turkey"


def test_the_message_replied_to_gives_the_first_field(read):
    assert read("| fox", replied_text="Rose, cat").words("targets") == ["rose", "cat"]
    assert read("dog | fox", replied_text="Rose, cat").words("targets") == ["dog"]


@pytest.mark.parametrize("caption", ["fox | cat", "| fox | cat", "negative: cat positive: fox"])
def test_a_file_gives_the_first_field(read, caption):
    fields = read(caption, attachment=Attachment("words.txt", lambda: BytesIO(b"dog\nice cream\nrose\n")))
    assert list(map(fields.words, ORDERED)) == [["dog", "ice cream", "rose"], ["fox"], ["cat"]]


def test_a_saved_set_is_written_out_and_named(read):
    fields = read("Pets, fox | dog", sets={"pets": ["dog", "cat"]})
    assert fields.words("targets") == ["dog", "cat", "fox"]
    assert plain_text([lines(fields.notes)]) == "pets is this chat's set of 2 words."


@pytest.mark.parametrize("typed", ["0.21, -0.3", "0.21 −.3.", "0,21 -0,3", "0,21, –0,3", "+0.21,-3e-1"])
def test_ways_to_write_the_same_numbers(read, typed):
    assert read(f"scores: {typed}").numbers("scores") == [0.21, -0.3]


@pytest.mark.parametrize(
    ("reader", "name", "typed", "cause"),
    [
        ("numbers", "scores", "high", "takes numbers such as 0.21, not “high”"),
        ("numbers", "scores", "nan", "not “nan”"),
        ("integer", "k", "three", "takes a whole number, not “three”"),
        ("integer", "k", "2.5", "not “2.5”"),
        ("word", "contrast", "dog, cat", "one word or phrase"),
    ],
)
def test_a_wrong_value_is_named(read, reader, name, typed, cause):
    with pytest.raises(SemcoreError, match=cause):
        getattr(read(f"{name}: {typed}"), reader)(name)


@pytest.mark.parametrize("model", ["word2vec", "glove-twitter-25", "{folder}/small.txt", "../small.txt"])
def test_a_message_can_name_neither_a_download_nor_a_path(read, tmp_path, model):
    with pytest.raises(SemcoreError, match="not a model of this bot"):
        read(f"dog | cat model: {model.format(folder=tmp_path)}")
