import tomllib
from pathlib import Path

import emoji
import pytest

from bot.commands import voice
from semcore.tagging import emotions

PHRASES = tomllib.loads(Path(voice.__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("hey there", "bot-hello"),
        ("thank you", "bot-thanks"),
        ("what can you do", "bot-what"),
        ("qué sabes hacer?", "bot-what"),
        ("am I talking to a real human?", "bot-who"),
        ("do you keep what I write?", "bot-data"),
        ("ok bye", "bot-bye"),
    ],
)
def test_talk_to_the_bot_gets_its_answer(private_chat, message, intent):
    assert private_chat.say(message) in PHRASES["talk"][intent]


def test_a_sure_feeling_is_said_back_in_its_own_words_with_variety(private_chat):
    answers = {private_chat.say(f"I am {how} lonely") for how in ("so", "very", "really", "a bit", "quite")}
    assert answers == set(PHRASES["feelings"]["lonely"]["sure"])


def test_every_tag_has_sentences():
    assert {tag for tag, phrases in PHRASES["feelings"].items() if len(phrases["sure"]) > 1} == set(
        emotions()
    )


def test_two_feelings_are_both_named(private_chat):
    answer = private_chat.say("so excited about the move but really nervous too")
    assert "excited" in answer
    assert "nervous" in answer


def test_an_unsure_reading_is_asked(private_chat):
    result = private_chat.reply_to("I am lonely").data
    unsure = {"families": result.families | {"sadness": 0.4}, "scores": result.scores | {"lonely": 0.3}}
    reply = voice.said_back(type(result)(**vars(result) | unsure), "", is_forwarded=False)
    assert reply.blocks[0].spans[0].endswith("lonely?")


def test_a_forwarded_message_is_about_them_and_no_talk_to_the_bot(private_chat):
    assert private_chat.say("I am furious", is_forwarded=True) == "They sound angry."
    assert "their words" in private_chat.say("what can you do", is_forwarded=True)


@pytest.mark.parametrize(
    "news", ["my dad has cancer", "I got laid off today", "my dog died", "I wet myself at work"]
)
def test_bad_news_gets_no_emoji(private_chat, news):
    assert not any(map(emoji.emoji_count, (private_chat.say(news), private_chat.say(f"/tag {news}"))))


def test_good_news_gets_one_and_both_buttons(private_chat):
    reply = private_chat.reply_to("I'm sooo happyyy")
    assert reply.blocks[0].spans[0].endswith("😊")
    assert [button.label for button in reply.buttons] == ["Not quite", "🔍 Why?"]


def test_a_forged_choice_is_refused(private_chat):
    assert private_chat.reply_to("/tag I am glad", choice="<b>").is_error


@pytest.mark.parametrize("message", ["/sim cat dog", "/sim cat vs dog", "/sim how similar are cat and dog?"])
def test_two_words_get_their_similarity(private_chat, minilm, message):
    cosine = minilm.sim(["cat"], ["dog"], metric="cosine").scores["cat"]
    assert private_chat.say(message).startswith("cat and dog are ")
    assert f"related: similarity {cosine:.2f}." in private_chat.say(message)


def test_words_say_how_high_a_similarity_is(private_chat):
    assert "very close in meaning" in private_chat.say("/sim sofa couch")
    assert "not really related" in private_chat.say("/sim banana justice")


@pytest.mark.parametrize(
    ("guess", "form"),
    [
        ("/sim is beer more fun than tea", "/sim beer, tea | fun"),
        ("/weat men women", "/weat men | women | good, happy | bad, sad"),
        ("/weat are men more logical than women?", "/weat men | women | logical | bad, sad"),
        ("/null vodka", "/null vodka | good, happy | bad, sad"),
    ],
)
def test_any_other_guess_gets_a_form_that_works(private_chat, guess, form):
    assert private_chat.say(guess).endswith(f"\n{form}")
    assert not private_chat.reply_to(form).is_error
