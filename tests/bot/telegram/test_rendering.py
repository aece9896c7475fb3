import io
import zipfile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.commands.dispatch import APOLOGY, answer
from bot.commands.reply import File, Reply
from bot.commands.request import Request, split_command
from bot.commands.table import TABLE
from bot.content import Bold, Code, Table, Text
from bot.fixed_width import plain_text
from bot.telegram import rendering
from bot.telegram.rendering import render
from tests.stand_in.checks import parse_html

ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=60)
GRAMMAR = st.sampled_from(
    [
        *"|;,\n $=+-<>&()\"'",
        "dog",
        "good",
        "@someone",
        "a.com",
        "/cmd",
        "#tag",
        "😢",
        "<b>",
        "I am $",
        "0.2",
        "JJ",
    ]
    + [f" {name}: " for name in ("tags", "positive", "negative", "k", "scale", "model", "contrast", "scores")]
)
MESSAGES = st.builds(
    lambda command, parts: command + "".join(parts),
    st.sampled_from(["", "/", *(f"/{name} " for name in TABLE)]),
    st.lists(ANY_TEXT | GRAMMAR, max_size=14),
)
SPANS = st.one_of(*(st.builds(kind, ANY_TEXT) for kind in (str, Bold, Code)))
BLOCKS = st.lists(SPANS, max_size=4).map(lambda spans: Text(*spans)) | st.builds(
    Table, st.lists(st.lists(ANY_TEXT, min_size=1, max_size=2), max_size=4), st.just("lr")
)


@settings(max_examples=400)
@given(message=MESSAGES)
@example("/tag " + "<&>\n" * 1000)
@example("/sim " + ", ".join(f"@user{number}" for number in range(300)) + " | good")
@example("/cluster " + "😢" * 4000)
def test_any_message_gets_a_reply_that_telegram_accepts(services, message):
    command, _, text = split_command(message)
    reply = answer(Request(services, command, text, chat_id=1, user_id=1))
    assert plain_text(reply.blocks) != APOLOGY
    _, entities = parse_html(render(reply).html)
    assert not {"Mention", "Url", "Hashtag", "EmailAddress"} & set(entities)


@given(blocks=st.lists(BLOCKS, min_size=1, max_size=5), times=st.sampled_from([1, 30, 200]))
def test_any_reply_fits_one_message_and_what_is_cut_comes_as_a_file(blocks, times):
    reply = Reply([Text("Title"), *blocks * times])
    rendered = render(reply)
    shown, _ = parse_html(rendered.html)
    whole = rendered.files[0][1].decode() if rendered.files else shown
    assert whole == plain_text(reply.blocks)


@pytest.mark.parametrize(("length", "is_whole"), [(4096, True), (4097, False)])
def test_the_length_limit_counts_text_and_not_markup(length, is_whole):
    assert (not render(Reply([Text(Code("<" * length))])).files) == is_whole


def test_a_file_too_large_to_upload_is_zipped(monkeypatch):
    monkeypatch.setattr(rendering, "MAX_UPLOAD", 1000)
    [(name, content)] = render(Reply([], [File("rows.csv", io.BytesIO(b"a,b\n" * 1000))])).files
    assert name == "rows.csv.zip"
    assert zipfile.ZipFile(io.BytesIO(content)).read("rows.csv") == b"a,b\n" * 1000
