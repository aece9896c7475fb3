import random

import numpy as np
import pytest

from semcore import SemcoreError
from semcore.words.word_sets import MAX_TARGETS, MAX_WORDS

DRINKS = ["beer", "coffee", "wine"]
SETS = {"positive": ["hungover", "tired", "drunk"], "negative": ["awake", "alert"]}


def pool_of(engine, **options):
    return set(engine.null(scores=[0], **SETS, **options).pool)


def test_beer_is_significant_and_coffee_is_not(engine):
    result = engine.null(DRINKS, **SETS, template="I am $", pos="JJ")
    assert result.p["beer"] < 0.05 < result.p["coffee"]
    assert result.other_class == tuple(DRINKS)


def test_on_the_sample_it_is_beer_alone(sample):
    result = sample.null(DRINKS, **SETS, template="I am $", pos="JJ")
    assert result.p["beer"] == pytest.approx(0.01, abs=0.005)
    assert result.p["wine"] > 0.05
    assert result.missing == ("hungover",)


@pytest.mark.parametrize("metric", ["dot", "cosine"])
def test_p_and_z_follow_from_the_sim_scores_of_the_pool(tiny, minilm, metric):
    words = sorted(pool_of(minilm, pos="adverb"))[:300]
    engine = tiny(dict(zip(words, np.random.default_rng(0).normal(size=(300, 5)), strict=True)))
    result = engine.null(words[:3], words[3:6], words[6:8], metric=metric)
    scores = np.array(list(engine.sim(result.pool, words[3:6], words[6:8], metric=metric).scores.values()))
    assert result.scores == engine.sim(words[:3], words[3:6], words[6:8], metric=metric).scores
    assert result.pool_size == len(result.pool) == 300 - 8
    for word, score in result.scores.items():
        assert result.p[word] == (1 + (scores >= score).sum()) / (1 + len(scores))
        assert result.z[word] == pytest.approx((score - scores.mean()) / scores.std(ddof=1), abs=1e-5)


def test_the_pool_is_the_same_in_any_order_of_the_vocabulary(tiny, minilm):
    words = [*sorted(pool_of(minilm, pos="JJ"))[::10], "tired", "awake", "London", "##", "ing", "the"]
    rows = list(zip(words, np.random.default_rng(0).normal(size=(len(words), 4)), strict=True))
    first, second = (tiny(dict(order)).null(scores=[0.1], **SETS) for order in (rows, rows[::-1]))
    assert (first.pool, first.p) == (second.pool, second.p)
    assert not {"London", "##", "ing", "the"} & set(first.pool)


def test_a_score_beyond_the_whole_pool_does_not_get_zero(engine):
    result = engine.null(scores=[99, -99], **SETS, template="I am $")
    assert result.p == {99: 1 / (len(result.pool) + 1), -99: 1}
    assert engine.null(scores=[-99], **SETS, template="I am $", tail="negative").p[-99] == result.p[99]


@pytest.mark.parametrize("with_contrast", [False, True])
def test_random_pool_words_are_significant_one_time_in_twenty(engine, with_contrast):
    pool, draw = sorted(pool_of(engine, template="I am $")), random.Random(0)
    significant = 0
    for _ in range(1000):
        word, other = draw.sample(pool, 2)
        result = engine.null([word], **SETS, contrast=other if with_contrast else None, template="I am $")
        significant += result.p[word] < 0.05
    assert 30 <= significant <= 70


def test_a_contrast_is_tested_against_all_ordered_pairs(engine):
    result = engine.null(["beer"], **SETS, contrast="water", pos="noun")
    assert result.distribution.size == len(result.pool) * (len(result.pool) - 1)


def test_the_pool_has_only_ordinary_words_that_were_not_asked_about(engine):
    pool = set(engine.null(["Beer", "wine"], **SETS, contrast="water", template="$").pool)
    assert {"table", "happy", "run", "slowly"} <= pool
    assert all(word.isalpha() and word.islower() for word in pool)
    assert not pool & {
        "beer",
        "wine",
        "water",
        "drunk",
        "alert",
        "john",
        "london",
        "ing",
        "lol",
        "the",
        "etc",
    }


@pytest.mark.parametrize(
    ("options", "inside", "outside"),
    [
        ({"template": "They want to $"}, "eat love", "ate eating eats happy"),
        ({"template": "I am $"}, "happy tall", "eat slowly chair"),
        ({"template": "She did it $"}, "slowly", "slow eat"),
        ({"template": "Those $ are mine", "pos": "noun"}, "chairs", "chair"),
        ({"template": "I am $", "pos": "verb"}, "eating", "eat"),
        ({"pos": "plural nouns"}, "chairs", "chair"),
        ({"pos": "vbd"}, "ate", "eat"),
    ],
)
def test_the_template_and_the_part_of_speech_shape_the_pool(engine, options, inside, outside):
    pool = pool_of(engine, **options)
    assert set(inside.split()) <= pool
    assert not set(outside.split()) & pool


def test_other_ways_to_write_the_same_question_give_the_same_pool(minilm):
    expected = pool_of(minilm, template="I am $", pos="JJ")
    for template, pos in (("I am $.", "JJ"), ("I am $", "Adjective"), ("I am $", "adj."), ("I am $", None)):
        assert pool_of(minilm, template=template, pos=pos) == expected


@pytest.mark.parametrize(("targets", "tag"), [(DRINKS, "NN"), (["angry", "bored"], "JJ"), (["eat"], "VB")])
def test_without_a_template_the_targets_decide(minilm, targets, tag):
    result = minilm.null(targets, **SETS)
    assert (result.pos, result.other_class) == (tag, ())


def test_offensive_words_count_in_the_pool_but_are_never_shown(tiny, minilm):
    plain = [word for word in sorted(pool_of(minilm, pos="NN")) if word > "c"]
    # In alphabetical order, "bastard" is where the first example would be taken.
    words = ["abbey", "acre", "actor", "album", "anchor", "apple", "area", "army", "atom", "baby", "bastard"]
    words += [*plain[:89], "tired", "awake"]
    engine = tiny(dict(zip(words, np.random.default_rng(0).normal(size=(len(words), 4)), strict=True)))
    result = engine.null(scores=[0], **SETS, pos="NN")
    assert result.pool_size == 100
    assert "bastard" in result.pool
    assert result.examples[0] == plain[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"template": "I am happy"}, "exactly one \\$.*none"),
        ({"template": "$ and $"}, "exactly one \\$.*it has 2"),
        ({"template": "so " * 100 + "$"}, "longer than the 300 characters"),
        ({"pos": "gerbil"}, "“gerbil” is not a part of speech"),
        ({"pos": "RBS"}, "superlative adverbs has only .* needs 100"),
        ({"tail": "middle"}, "no tail “middle”"),
        ({"scores": ["high"]}, "must be numbers"),
        ({"scores": [float("nan")]}, "must be numbers"),
        ({"scores": range(MAX_TARGETS + 1)}, "too many scores"),
        ({"scores": range(MAX_WORDS + 1), "contrast": "water"}, "too many scores: the limit is 2,000"),
        ({"targets": []}, "nothing to test"),
    ],
)
def test_refusals_name_the_cause(minilm, options, cause):
    with pytest.raises(SemcoreError, match=cause):
        minilm.null(**{"targets": DRINKS, **SETS, **options})


def test_a_model_without_english_words_says_so(tiny):
    with pytest.raises(SemcoreError, match="no ordinary English words"):
        tiny({"кот": (1, 0), "пёс": (0, 1)}).null(["кот"], ["пёс"])


def test_equal_ready_made_scores_each_count_as_a_test(minilm):
    result = minilm.null(scores=[5.0] * 3 + [0.0] * 5, pos="JJ", **SETS)
    assert result.tests == 8
    assert result.p_holm[5.0] == pytest.approx(8 * result.p[5.0])
