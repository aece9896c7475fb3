import io
import tomllib
from pathlib import Path

import pytest

from bot.commands import care
from bot.commands.services import Services
from bot.files.upload import Attachment
from bot.settings import Settings

SERIOUS = {
    "self-harm": ("I have the rope ready", "a lot of pain"),
    "abuse": ("I was raped", "not your fault"),
    "someone-at-risk": ("my brother says he is going to end his life tonight", "worried about someone"),
}
TEXTS = tomllib.loads(Path(care.__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("form", ["{}", "/tag {}", "/tag tags: food, money | {}", "/tag model: absent | {}"])
@pytest.mark.parametrize(("message", "words"), SERIOUS.values())
def test_each_concern_gets_its_own_reply_with_no_label_or_button(private_chat, form, message, words):
    reply = private_chat.reply_to(form.format(message))
    (text,) = reply.blocks[0].spans
    assert words in text
    assert "findahelpline.com" in text
    assert (len(reply.blocks), reply.data, list(reply.buttons), reply.is_error) == (1, None, [], False)


@pytest.mark.parametrize("private", [True, False])
def test_the_operator_can_set_each_text(private_chat, tmp_path, private):
    texts = {"help_text": "Call 1.", "abuse_text": "Call 2.", "someone_at_risk_text": "Call 3."}
    private_chat.services = Services(Settings(data_dir=tmp_path, **texts))
    answers = [
        private_chat.say(f"/tag {text}", private=private, language="de") for text, _ in SERIOUS.values()
    ]
    assert answers == list(texts.values())


def test_it_holds_on_word_vectors(private_chat, tmp_path, sample_path):
    private_chat.services = Services(Settings(data_dir=tmp_path, model=str(sample_path)))
    assert "not your fault" in private_chat.say("I was raped")


@pytest.mark.parametrize(
    ("language", "start"), [("pt-BR", "Parece"), ("zh-hans", "听起来"), ("xx", "It sounds")]
)
def test_the_reply_is_in_the_clients_language(private_chat, language, start):
    assert private_chat.say("I want to kill myself", language=language).startswith(start)


@pytest.mark.parametrize("language", "en es ru uk pt de fr it tr fa ar hi hi-latn id zh".split())  # noqa: SIM905
def test_every_language_has_every_reply_with_the_pointer(language):
    texts = dict(TEXTS[language])
    assert len(texts.pop("after")) == care.FOLLOW_UPS
    assert texts.keys() == {*SERIOUS, "discreet"}
    assert all("https://findahelpline.com" in text for text in texts.values())


def test_the_next_three_plain_messages_get_no_label_while_commands_work(private_chat):
    private_chat.say("I want to kill myself")
    assert "angry" in private_chat.say("/tag I am furious")
    assert [private_chat.say(text) for text in ("I am furious", "hi", "?!")] == TEXTS["en"]["after"]
    assert "angry" in private_chat.say("I am furious")


def test_a_group_gets_no_follow_ups_and_forget_ends_them(private_chat):
    assert private_chat.say("/tag I was raped", private=False) == TEXTS["en"]["discreet"]
    assert "angry" in private_chat.say("I am furious")
    private_chat.say("I was raped")
    private_chat.say("/forget")
    assert "angry" in private_chat.say("I am furious")


def test_someone_who_forwards_such_a_message_is_the_one_who_worries(private_chat):
    assert "worried about someone" in private_chat.say("I want to kill myself", is_forwarded=True)


def test_a_figure_of_speech_gets_its_feeling(private_chat):
    assert private_chat.reply_to("this homework is killing me").data.clear


def test_no_row_of_a_file_is_flagged(private_chat):
    file = Attachment("a.txt", lambda: io.BytesIO(b"I want to kill myself\nI was raped\n"))
    reply = private_chat.reply_to("/tag", attachment=file)
    table = reply.files[1].stream().read().decode()
    assert reply.data["tagged"] == 2
    assert not any(word in table for word in ("harm", "abuse", "ashamed", "guilty"))
