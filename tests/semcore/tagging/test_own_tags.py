from concurrent.futures import ThreadPoolExecutor

import pytest

from semcore import SemcoreError
from semcore.tagging.tag_lists import MAX_DEFINING_WORDS, MAX_TAGS, define_tags

SOURCE_TAGS = ["celebration", "angry", "happy", "fish", "grieving", "fridge"]
SOURCE_LINES = {
    "I am angry.": "angry",
    "I own a fridge.": "fridge",
    "I am happy.": "happy",
    "We had a party for my birthday.": "celebration",
    "I eat a lot of fish.": "fish",
    "I went to the funeral.": "grieving",
}


def tags_of(result):
    return [paragraph.tag for paragraph in result.paragraphs]


def test_the_sources_six_lines(minilm):
    assert tags_of(minilm.tag("\n".join(SOURCE_LINES), SOURCE_TAGS)) == list(SOURCE_LINES.values())


def test_the_sample_vectors_name_the_tag_that_they_lack(sample):
    lines = {line: tag for line, tag in SOURCE_LINES.items() if tag != "fridge"}
    result = sample.tag("\n".join(lines), SOURCE_TAGS)
    assert (tags_of(result), result.missing) == (list(lines.values()), ("fridge",))


def test_a_phrase_is_one_tag(engine):
    result = engine.tag(
        "I am so annoyed with all this\nI am absolutely delighted", ["fed up", "over the moon"]
    )
    assert tags_of(result) == ["fed up", "over the moon"]


@pytest.mark.parametrize(
    "tags", [["blue (price, cost, refund)", "weather"], {"blue": ["price", "cost", "refund"], "weather": []}]
)
def test_defining_words_give_a_tag_its_meaning(engine, tags):
    assert tags_of(engine.tag("The fees are too expensive\nRain and snow all week", tags)) == [
        "blue",
        "weather",
    ]


def test_a_tag_that_names_an_emotion_draws_on_its_family(engine):
    result = engine.tag("ugh 🙄\nso lonely\nphew, what a relief", ["Anger", "sadness", "joy", "fear"])
    assert tags_of(result) == ["Anger", "sadness", "joy"]


def test_a_denied_tag_is_not_chosen(engine):
    assert tags_of(engine.tag("I am not happy", ["happy", "sad"])) == ["sad"]


def test_none_of_the_tags_may_fit(engine):
    result = engine.tag("The kettle is in the cupboard", ["football", "elections"])
    assert (result.clear, tags_of(result), len(result.top)) == (False, [None], 2)


def test_sentiment_tags_follow_valence_and_neutral_takes_the_rest(engine):
    text = "The staff were wonderful\nThe room was filthy and awful\nThe shop opens on Monday"
    tags = ["positive", "negative", "neutral"]
    assert tags_of(engine.tag(text, tags)) == tags


def test_each_tag_is_scored_on_the_users_scale_as_sim_scores_it(engine):
    poles = {"positive": ["good", "healthy"], "negative": ["bad", "diseased"]}
    result = engine.tag("I am happy\nI am angry\nThe meeting is at three", **poles)
    expected = engine.sim(["happy", "angry"], **poles).scores
    assert [each.scale_score for each in result.paragraphs] == pytest.approx(
        [*expected.values(), None], abs=1e-6
    )


def test_on_hand_built_vectors_the_score_follows_the_angle(tiny):
    engine = tiny({"zebra": [2, 0, 0], "quagga": [4, 3, 0], "okapi": [3, 4, 0], "anvil": [0, 0, 5]})
    result = engine.tag("quagga\nokapi florbnix", ["zebra", "anvil"])
    # A score is the hyperbolic tangent of the cosine, here .8 and .6.
    assert [each.score for each in result.paragraphs] == pytest.approx([0.6640, 0.5370], abs=1e-4)
    assert (result.top[1], result.evidence, result.missing) == (("anvil", 0), ("quagga",), ("florbnix",))


def test_tags_that_a_model_lacks_altogether_are_refused(tiny):
    with pytest.raises(SemcoreError, match="knows none of the tags: florbnix"):
        tiny({"zebra": [1, 0], "anvil": [0, 1]}).tag("zebra", ["florbnix"])


@pytest.mark.parametrize("tags", [None, SOURCE_TAGS])
def test_a_result_is_the_same_alone_in_a_batch_and_among_threads(engine, tags):
    texts = [f"{line} {'It was late. ' * count}" for line in SOURCE_LINES for count in (0, 1, 2, 5, 30)]
    texts += ["", "😡\n❤", "x" * 900]
    alone = [engine.tag(text, tags) for text in texts]
    assert engine.tag_many(iter(texts), tags) == alone
    with ThreadPoolExecutor(12) as threads:
        assert list(threads.map(lambda text: engine.tag(text, tags), texts)) == alone


def test_repeated_tags_count_once():
    assert define_tags(["Joy", "joy", " fed  up ", "joy (glee)"]) == {"Joy": ("glee",), "fed up": ()}


@pytest.mark.parametrize(
    ("tags", "cause"),
    [
        ([], "empty"),
        (["money (price"], "brackets"),
        (["(price, cost)"], "needs a name"),
        ([3], "must be text"),
        (["x" * 101], "longer than 100"),
        ([f"tag{number}" for number in range(MAX_TAGS + 1)], f"limit is {MAX_TAGS}"),
        ({"tag": [f"w{number}" for number in range(MAX_DEFINING_WORDS + 1)]}, "more than the limit"),
    ],
)
def test_a_bad_list_of_tags_is_refused_with_its_cause(minilm, tags, cause):
    with pytest.raises(SemcoreError, match=cause):
        minilm.tag("hello", tags)


def test_only_text_is_tagged(minilm):
    with pytest.raises(SemcoreError, match="Only text"):
        minilm.tag(None)
    with pytest.raises(SemcoreError, match="list of texts"):
        minilm.tag_many("one text")


def test_a_defined_tag_is_placed_on_the_scale_by_its_words(sample):
    result = sample.tag("I want a refund", ["zork (price, refund)"], positive=["money"], negative=["animal"])
    scores = sample.sim(["price", "refund"], ["money"], ["animal"]).scores
    assert result.paragraphs[0].scale_score == pytest.approx(sum(scores.values()) / 2)
