"""The default tags on chat text, on the encoder and on word vectors."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semcore.tagging import emotions

NEUTRAL_SENTENCE = "The cabinet stands beside the window and holds twelve folders of printed timetables. "


def tag_of(engine, text):
    result = engine.tag(text)
    return result.top[0][0] if result.clear else None


def numbers(result):
    return result.top, result.clear, result.valence, result.evidence


@pytest.mark.parametrize(
    ("text", "family"),
    [
        ("I'm not scared, I'm furious", "anger"),
        ("I couldn't be happier", "joy"),
        ("I can't stop crying", "sadness"),
        ("results are out😭😭", "sadness"),
        ("got the job 🥳🔥", "joy"),
        ("😡", "anger"),
        (":(", "sadness"),
        ("I AM TERRIFIED", "fear"),
        ("i am Terrified", "fear"),
        ("my dog died", "sadness"),
        ("The bombs were exploding all around me. I thought I might die.", "fear"),
        ("I'm sooo happyyy", "joy"),
        ("I was miserable last week but today I feel great", "joy"),
    ],
)
def test_the_family_is_right(engine, text, family):
    assert emotions()[tag_of(engine, text)].family == family


@pytest.mark.parametrize(
    "text",
    [
        "I am not happy at all.",
        "I am not proud of this",
        "I didn't enjoy it",
        "I wouldn't say the trip was pleasant",
    ],
)
def test_a_denied_pleasure_is_negative(engine, text):
    result = engine.tag(text)
    assert result.valence < -0.3
    assert emotions()[result.top[0][0]].valence < 0
    assert {"happy", "proud"}.isdisjoint(dict(result.top))


@pytest.mark.parametrize(
    ("text", "tag"), [("No regrets about moving", "regretful"), ("Nobody trusts me", "trusting")]
)
def test_a_denied_feeling_is_not_named(engine, text, tag):
    assert tag not in dict(engine.tag(text).top)


@pytest.mark.parametrize("adverb", ["hardly", "scarcely"])
def test_a_near_negation_turns_the_valence(engine, adverb):
    assert engine.tag(f"It is {adverb} a disaster").valence > -0.1 > engine.tag("It is a disaster").valence


def test_a_fear_that_did_not_come_true_is_not_negative(engine):
    assert engine.tag("I expected it to be awful, but it wasn't").valence > 0


@pytest.mark.parametrize(
    "spellings", [("I didn’t enjoy it", "I didn't enjoy it", "I didnt enjoy it"), ("❤", "❤\ufe0f")]
)
def test_spellings_give_one_result(engine, spellings):
    assert len({numbers(engine.tag(text)) for text in spellings}) == 1


@pytest.mark.parametrize(
    ("typed", "plain", "tag"),
    [
        ("#heartbroken", "heartbroken", "hurt"),
        ("disgusting!!!!!!", "disgusting", "disgusted"),
        ("sooo saaaad", "so sad", "sad"),
        ("feeling goooood", "feeling good", "happy"),
    ],
)
def test_chat_spelling_is_read_as_the_plain_words(engine, typed, plain, tag):
    assert tag_of(engine, typed) == tag_of(engine, plain) == tag


@pytest.mark.parametrize(
    ("text", "tag"),
    [("Мне так одиноко", "lonely"), ("Estoy muy contenta", "happy"), ("Ich habe Angst vor morgen", "afraid")],
)
def test_the_encoder_reads_other_languages(minilm, text, tag):
    assert tag_of(minilm, text) == tag


def test_english_word_lists_are_not_applied_to_german(minilm):
    assert minilm.tag("Die Feier war sehr schön und ich war die ganze Zeit dabei").valence > 0.3


@pytest.mark.parametrize(
    "text", ["The bus leaves from stop 4 at noon", "qzxv brlk", "the meeting is at three"]
)
def test_flat_text_has_no_clear_emotion_but_is_still_ranked(engine, text):
    result = engine.tag(text)
    assert not result.clear
    assert (result.paragraphs[0].tag, result.evidence, len(result.top)) == (None, (), 3)


@pytest.mark.parametrize("text", ["", "   ", "?!", "https://example.org/happy"])
def test_with_nothing_to_read_every_number_is_zero(engine, text):
    result = engine.tag(text)
    assert (result.clear, result.valence, result.paragraphs) == (False, 0, ())
    assert [score for _, score in result.top] == [0, 0, 0]


@pytest.mark.parametrize("filler", [NEUTRAL_SENTENCE, NEUTRAL_SENTENCE.replace(".", "")])
def test_a_feeling_after_600_neutral_words_is_found(engine, filler):
    result = engine.tag(filler * 47 + "I am furious")
    assert (len(result.paragraphs), result.paragraphs[0].tag, result.evidence) == (1, "angry", ("furious",))
    assert result.valence < 0


def test_the_whole_text_follows_its_strongest_paragraphs(engine):
    result = engine.tag("\n".join([NEUTRAL_SENTENCE] * 9 + ["I am terrified.", "I am so grateful."]))
    assert {"afraid", "grateful"} <= set(dict(result.top))
    assert [paragraph.tag for paragraph in result.paragraphs[-2:]] == ["afraid", "grateful"]


@pytest.mark.parametrize(
    ("text", "evidence"),
    [
        ("The results came and I am sooo HAPPYYY", ("HAPPYYY",)),
        ("I went to the funeral.", ("funeral",)),
        ("I am not happy", ("not happy",)),
        ("Nobody here is happy", ("nobody… happy",)),
        ("We are over the moon", ("over the moon",)),
        ("it is out😭😭", ("😭",)),
    ],
)
def test_evidence_quotes_the_words_behind_the_tag(engine, text, evidence):
    assert engine.tag(text).paragraphs[0].evidence == evidence


def test_valence_orders_degrees_of_feeling(engine):
    texts = ["This is absolutely horrible!", "It is a chair.", "It is okay.", "This is absolutely wonderful!"]
    valences = [result.valence for result in engine.tag_many(texts)]
    assert valences == sorted(valences)
    assert valences[0] < -0.6 < 0.6 < valences[-1]


def test_the_default_tags_are_a_few_dozen_each_with_its_own_emoji_and_none_clinical():
    assert 30 <= len(emotions()) <= 60
    assert len({emotion.emoji for emotion in emotions().values()}) == len(emotions())
    assert {"suicidal", "depressed", "paranoid", "manic", "hysterical", "crazy"}.isdisjoint(emotions())


def test_each_default_tag_is_found_by_its_name_and_its_emoji_leans_the_same_way(minilm):
    for tag, emotion in emotions().items():
        assert tag_of(minilm, f"I feel {tag}") == tag
        # People use an emoji more loosely than the bot does.
        assert emotions()[tag_of(minilm, emotion.emoji)].valence * emotion.valence >= 0


PIECES = (
    "not never but , . ? ( ) - I was it wasn't say wish now happy awful #so 😭 :) \n ` @x 你 \ud800 \x00 ́"
)


@given(st.text() | st.lists(st.sampled_from(PIECES.split(" ")), max_size=25).map(" ".join))
def test_any_text_gives_finite_numbers_in_range(engine, text):
    result = engine.tag(text)
    values = [result.valence, *dict(result.top).values(), *(each.score for each in result.paragraphs)]
    assert all(math.isfinite(value) and -1 <= value <= 1 for value in values)
    assert result.clear == any(each.tag for each in result.paragraphs)


@pytest.mark.parametrize("junk", ["&#" + "9" * 5000, "🇺🇸" * 50, "\u0f73" * 5000])
def test_odd_runs_of_characters_do_not_hide_the_feeling(engine, junk):
    assert engine.tag(f"{junk}\nI am furious").top[0][0] == "angry"


@pytest.mark.parametrize(("typed", "word"), [("im fustrated", "frustrated"), ("so lonley", "lonely")])
def test_common_misspellings_are_read(engine, typed, word):
    assert engine.tag(typed).top[0][0] == word


def test_a_correction_needs_no_comma(engine):
    result = engine.tag("im not scared im furious")
    assert (result.top[0][0], result.valence < -0.3) == ("angry", True)


@pytest.mark.parametrize("text", ["none", "No", "Nothing.", "no comment", "not really"])
def test_a_bare_answer_has_no_feeling(engine, text):
    result = engine.tag(text)
    assert (result.clear, result.valence) == (False, 0)


@pytest.mark.parametrize("text", ["Ich bin nicht traurig", "Je ne suis pas triste", "No estoy triste"])
def test_a_feeling_denied_in_another_language_is_not_named(minilm, text):
    assert minilm.tag(text).paragraphs[0].tag != "sad"
