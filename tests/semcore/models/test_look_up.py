import numpy as np
import pytest

from semcore.models.embedded_space import EmbeddedSpace
from semcore.models.encoders import MINILM

KEYS = ["tulip", "daisy", "ice_cream", "Lisbon", "Turkey", "turkey", "NASA", "café", "don't", "shit"]


@pytest.fixture
def space(tiny):
    return tiny({key: (number, 1) for number, key in enumerate(KEYS)}).space


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("ice cream", "ice_cream"),
        ("Ice-Cream", "ice_cream"),
        ("lisbon", "Lisbon"),
        ("TURKEY", "turkey"),
        ("nasa", "NASA"),
        ("don’t", "don't"),
    ],
)
def test_another_form_stands_in_and_is_shown(space, typed, key):
    found = space.look_up([typed])
    assert found.coverage.substituted == {typed: key}
    assert found.vectors.tolist() == [[KEYS.index(key), 1]]


def test_the_exact_form_comes_first(space):
    found = space.look_up(["Turkey", "turkey", "cafe\u0301"])
    assert (found.keys, found.coverage.substituted) == (("Turkey", "turkey", "café"), {})


def test_unknown_words_are_named_with_a_clean_near_spelling(space):
    found = space.look_up(["tulip", "daisy", "florbnix", "tulpi", "shjt", "tulip"])
    assert found.words == ("tulip", "daisy")
    assert found.coverage.missing == ("florbnix", "tulpi", "shjt")
    assert found.coverage.suggestions == {"tulpi": "tulip"}


def test_the_encoder_scores_and_marks_a_word_outside_its_list(minilm):
    result = minilm.sim(["tulip", "florbnix", "ice cream"], ["flower"])
    assert list(result.scores) == ["tulip", "florbnix", "ice cream"]
    assert (result.missing, result.coverage.unlisted) == ((), ("florbnix",))


@pytest.mark.parametrize("phrase", ["ice cream", "hot dog", "New York", "real estate", "high school"])
def test_the_encoder_knows_set_phrases(minilm, phrase):
    assert minilm.space.knows_phrase(phrase)


@pytest.mark.parametrize("pair", ["cat dog", "good happy", "man woman", "black white", "he she"])
def test_but_not_every_pair_of_words(minilm, pair):
    assert not minilm.space.knows_phrase(pair)


@pytest.mark.parametrize(("foreign", "english"), [("perro", "dog"), ("pluie", "rain"), ("лошадь", "horse")])
def test_a_foreign_word_lies_near_its_translation(minilm, foreign, english):
    assert minilm.sim([foreign], [english]).scores[foreign] > 0.6


def test_a_vector_is_the_same_before_and_after_the_word_list_is_built(minilm, tmp_path):
    stored = minilm.space.word_list
    for entry in minilm.space.folder.iterdir():
        if not entry.name.startswith("words"):
            (tmp_path / entry.name).symlink_to(entry)
    words = list(stored.words[::1000])
    assert np.array_equal(EmbeddedSpace(MINILM, tmp_path).look_up(words).vectors, stored.matrix[::1000])
    assert not list(tmp_path.glob("words*"))
