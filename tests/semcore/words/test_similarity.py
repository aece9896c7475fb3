import csv

import numpy as np
import pytest

from semcore import SemcoreError
from semcore.words.named_scales import scales
from semcore.words.word_sets import MAX_TARGETS, MAX_WORDS

VECTORS = {"big": (3, 4), "small": (1, 0), "up": (0, 2), "high": (2, 2), "down": (0, -1), "void": (0, 0)}
FEELINGS = ["angry", "furious", "satisfied", "joyous", "depressed"]
GOOD, BAD = ["good", "positive", "healthy", "happy"], ["bad", "negative", "diseased", "sad"]


@pytest.fixture
def plane(tiny):
    return tiny(VECTORS)


@pytest.mark.parametrize(
    ("positive", "negative", "options", "expected"),
    [
        (["up", "high"], ["down"], {}, (8 + 14) / 2 + 4),
        (["up", "high"], [], {}, 11),
        ([], ["down"], {}, 4),
        (["up", "high"], ["down"], {"contrast": "small"}, 15 - 1),
        (["up"], ["down"], {"metric": "cosine"}, 0.8 + 0.8),
        (["high"], [], {"metric": "Cosine", "contrast": "small"}, (1.4 - 1) / 2**0.5),
    ],
)
def test_scores_have_their_known_values(plane, positive, negative, options, expected):
    assert plane.sim(["big"], positive, negative, **options).scores == {"big": pytest.approx(expected)}


def test_a_zero_vector_has_no_cosine_but_gives_no_nan(plane):
    assert plane.sim(["void"], ["up"], metric="cosine").scores == {"void": 0}


def test_a_bare_string_is_one_word(plane):
    assert plane.sim("big", "up").scores == {"big": 8}


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (([], ["up"]), {}, "no target words"),
        ((["big"], [], []), {}, "nothing to compare with"),
        ((["big"], ["up"], ["UP"]), {}, "are the same"),
        ((["big"], ["florbnix"], ["down"]), {}, "none of the positive words: florbnix"),
        ((["big"], ["up"], ["dowm"]), {}, r"none of the negative words: dowm \(did you mean down"),
        ((["big"], ["up"], [], "florbnix"), {}, "contrast words: florbnix"),
        ((["big"], ["up"]), {"metric": "euclid"}, "no metric “euclid”"),
        ((["big"], ["up"]), {"scale": "size"}, "not both"),
        ((["big"],), {"scale": "smell"}, "no scale “smell”.*valence"),
        (([3], ["up"]), {}, "must be text"),
        ((["b" * 101], ["up"]), {}, "longer than the 100 characters"),
        ((["big"] * (MAX_TARGETS + 1), ["up"]), {}, "too many target words"),
        ((["big"], ["up"] * (MAX_WORDS + 1)), {}, "too many positive words"),
    ],
)
def test_refusals_name_the_cause(plane, arguments, options, cause):
    with pytest.raises(SemcoreError, match=cause):
        plane.sim(*arguments, **options)


def test_the_sources_example_has_the_right_signs(minilm):
    assert np.sign(list(minilm.sim(FEELINGS, GOOD, BAD).scores.values())).tolist() == [-1, -1, 1, 1, -1]


def test_the_sample_gives_the_scores_of_the_original_code(sample):
    scores = list(sample.sim(FEELINGS, GOOD, BAD).scores.values())
    assert scores == pytest.approx([-0.0600, -0.0045, 0.2340, 0.0512, -0.0205], abs=6e-5)


def test_a_score_does_not_depend_on_the_other_targets(minilm):
    together = minilm.sim(["ice cream", "florbnix", *FEELINGS], GOOD, BAD).scores
    assert {word: minilm.sim([word], GOOD, BAD).scores[word] for word in together} == together


@pytest.mark.parametrize(
    ("scale", "high", "low"),
    [
        ("valence", "holiday", "murder"),
        ("arousal", "explosion", "pillow"),
        ("dominance", "leader", "prisoner"),
        ("concreteness", "carrot", "justice"),
        ("imageability", "tiger", "context"),
        ("size", "planet", "needle"),
        ("gender", "nephew", "niece"),
        ("difficulty", "statutory", "kitten"),
        ("taste", "pizza", "bridge"),
    ],
)
def test_each_scale_orders_an_obvious_pair(engine, scale, high, low):
    scores = engine.sim([high, low], scale=scale).scores
    assert scores[high] > scores[low]


def test_the_stated_agreement_with_human_ratings_is_true(engine, shared):
    scale = scales()["valence"]
    usable = engine.space.vocabulary.index.keys() - {*scale.positive, *scale.negative}
    with (shared / "data" / "norms" / "Ratings_Warriner_et_al.csv").open(encoding="utf-8") as stream:
        rated = {row["Word"]: float(row["V.Mean.Sum"]) for row in csv.DictReader(stream)}
    scores = engine.sim(sorted(usable & rated.keys()), scale="valence").scores
    r = np.corrcoef(list(scores.values()), [rated[word] for word in scores])[0, 1]
    assert r == pytest.approx(scale.r.get(engine.model, scale.r["word2vec-sample"]), abs=0.01)
