import numpy as np
import pytest
from gensim.models import KeyedVectors

from semcore import SemcoreError
from semcore.text.offensive import is_offensive
from semcore.words.neighbours import MAX_NEIGHBOURS, spelling


def words_of(result):
    return [word for word, _ in result.words]


def test_king_minus_man_plus_woman_is_queen(engine):
    assert words_of(engine.near(["king", "woman"], ["man"]))[0] == "queen"


@pytest.mark.parametrize("crowding", [1, 0.01])
def test_the_answer_is_gensims_even_where_vectors_differ_less_than_the_rounding(tiny, crowding):
    random = np.random.default_rng(1)
    matrix = (1 + crowding * random.normal(size=(3000, 20))) * random.uniform(0.1, 10, (3000, 1))
    names = [f"w{number}" for number in range(len(matrix))]
    engine, keyed = tiny(dict(zip(names, matrix, strict=True))), KeyedVectors(20)
    keyed.add_vectors(names, matrix)
    for start in range(0, 60, 3):
        query = names[start : start + 2], names[start + 2 : start + 3]
        ours, theirs = engine.near(*query).words, keyed.most_similar(*query)
        assert [cosine for _, cosine in ours] == pytest.approx([cosine for _, cosine in theirs], abs=1e-6)
        assert crowding < 1 or dict(ours).keys() == dict(theirs).keys()


def test_inputs_respellings_and_obscenities_are_left_out(tiny):
    close = ["color", "Color", "COLOUR", "color.", "fucking", "Shit"]
    engine = tiny({**dict.fromkeys(close, (1, 0)), "hue": (4, 3), "dog": (0, 1)})
    assert engine.near(["color"]).words == (("hue", pytest.approx(0.8)), ("dog", 0))


def test_the_search_goes_on_past_many_words_that_are_left_out(tiny):
    engine = tiny({"ice": (1, 0), **{f"fuck{n}": (1, n / 1000) for n in range(200)}, "snow": (1, 1)})
    assert words_of(engine.near(["ice"], n=1)) == ["snow"]


def test_no_slur_is_offered_even_beside_one(engine):
    offered = words_of(engine.near(["bitch", "damn", "bastard"], n=200))
    assert len(offered) == 200
    assert not {"bitches", "fuck", "fucking", "shit", "asshole", "whore", "slut", "goddamn"} & set(offered)


def test_only_words_to_subtract_point_the_other_way(tiny):
    assert words_of(tiny({"up": (0, 1), "down": (0, -1), "left": (1, 0)}).near([], ["up"])) == [
        "down",
        "left",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([],), "no words"),
        ((["up"], ["up"]), "cancel each other out"),
        ((["florbnix"],), "none of the words to add"),
        ((["up"], [], 0), "from 1 to 1,000"),
        ((["up"], [], MAX_NEIGHBOURS + 1), "from 1 to 1,000"),
        ((["up"], [], 2.5), "whole number"),
    ],
)
def test_refusals_name_the_cause(tiny, arguments, cause):
    with pytest.raises(SemcoreError, match=cause):
        tiny({"up": (0, 1), "down": (0, -1)}).near(*arguments)


@pytest.mark.parametrize(
    "pair", ["Café cafe", "e-mail email", "ice_cream Ice-Cream", "centre center", "organise organize"]
)
def test_respellings_share_a_spelling(pair):
    assert len(set(map(spelling, pair.split()))) == 1


@pytest.mark.parametrize(
    "pair", ["four for", "rise rize", "dog dogs", "acre acer", "! ?", "C++ C#", "3.5 35", "दिल दाल"]
)
def test_different_words_do_not(pair):
    assert len(set(map(spelling, pair.split()))) == 2


@pytest.mark.parametrize(
    "word", ["FUCKING", "motherfucker", "shiiiit", "f**k", "piece_of_shit", "retards", "shitty", "XXX"]
)
def test_obscenities_are_known_in_their_forms(word):
    assert is_offensive(word)


@pytest.mark.parametrize(
    "word", ["assess", "class", "cocktail", "Scunthorpe", "spicy", "cumin", "title", "gay", "Japan", "butter"]
)
def test_harmless_words_are_spared(word):
    assert not is_offensive(word)
