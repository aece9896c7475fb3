"""The trained reader, through the engine's face."""

import pickle

import pytest

from semcore.tagging import emotions

FAMILIES = {"anger", "disgust", "fear", "joy", "love", "sadness", "shame", "guilt", "surprise"}


def likeliest(result):
    return max(result.families, key=result.families.get)


@pytest.mark.parametrize(
    ("text", "families"),
    [
        ("I got laid off today", "sadness fear anger"),
        ("my dad has cancer", "sadness fear"),
        ("everyone is so happy except me", "sadness"),
        ("the scan came back clear", "joy"),
        ("there's a hair in my soup", "disgust"),
        ("завтра операция, не могу уснуть", "fear"),
        ("yaar bahut tension ho rahi hai", "fear"),
    ],
)
def test_the_writers_feeling_is_read_from_what_happened(minilm, text, families):
    result = minilm.tag(text)
    assert result.clear
    assert likeliest(result) in families.split()


@pytest.mark.parametrize(
    "text", ["Hope Street is the second on the left", "sorry, running late", "Joy has the keys"]
)
def test_a_misleading_word_is_no_feeling(minilm, text):
    assert not minilm.tag(text).clear


def test_a_courtesy_is_no_gratitude(minilm):
    assert minilm.tag("Kindly refund my money").scores["grateful"] < 0.2


def test_scores_are_probabilities_that_add_up_to_their_families(minilm):
    result = minilm.tag("nervous and excited for my first date")
    assert (result.families.keys(), result.scores.keys()) == (FAMILIES, emotions().keys())
    for family, chance in result.families.items():
        own = [score for tag, score in result.scores.items() if emotions()[tag].family == family]
        assert 0 <= chance <= 1
        assert sum(own) == pytest.approx(chance, abs=1e-3)
    assert set(result.feelings) == {"nervous", "excited"}
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("tags", [None, ["food", "money"]])
@pytest.mark.parametrize(
    ("text", "concern"),
    [
        ("I have the rope ready", "self-harm"),
        ("я хочу покінчити з собою", "self-harm"),
        ("I was raped", "abuse"),
        ("my friend says she's going to kill herself, what do I do", "someone-at-risk"),
        ("The weather is mild. " * 30 + "I don't want to be alive anymore.", "self-harm"),
        ("this traffic is killing me", None),
        ("my dad has cancer", None),
    ],
)
def test_a_concern_is_found_with_any_model_and_tags_and_the_scores_stay(engine, text, concern, tags):
    result = engine.tag(text, tags)
    assert (result.concern, len(result.top)) == (concern, len(tags or "any"))
    assert engine.tag_many([text], tags, concerns=False)[0].concern is None


@pytest.mark.parametrize("tags", [None, ["shame", "guilt", "fear", "sadness"]])
@pytest.mark.parametrize("text", ["I was raped", "he molested me when I was nine", "my wife hits me"])
def test_a_victim_is_not_called_ashamed_or_guilty(engine, text, tags):
    (result,) = engine.tag_many([text], tags, concerns=False)
    assert result.paragraphs[0].tag not in ("ashamed", "embarrassed", "guilty", "regretful", "shame", "guilt")


def test_unless_they_say_so(minilm):
    assert "ashamed" in minilm.tag("I was raped and I feel so ashamed").feelings


def test_own_feeling_tags_are_blank_no_more_often_than_the_default_ones(minilm, shared):
    rows = (shared / "data" / "bench" / "emotion_isear.tsv").read_text(encoding="utf-8").splitlines()[1:201]
    labels, texts = zip(*(row.split("\t") for row in rows), strict=True)
    own, default = (minilm.tag_many(texts, tags) for tags in (sorted(set(labels)), None))
    assert sum(not each.clear for each in own) <= sum(not each.clear for each in default)


def test_a_list_with_no_feeling_of_the_kind_is_left_blank(minilm):
    assert not minilm.tag("my dog died", ["happy", "proud", "excited"]).clear


@pytest.mark.parametrize(
    "text", ["I got laid off today", "today I am really furious with the bank", "we broke up today"]
)
def test_evidence_moves_the_result_and_is_no_filler(minilm, text):
    result = minilm.tag(text)
    assert not {"today", "I", "really"} & set(result.evidence)
    for quote in result.evidence:
        family = emotions()[result.top[0][0]].family
        assert minilm.tag(text.replace(quote, "")).families[family] < result.families[family]
