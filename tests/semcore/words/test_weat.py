import json
from itertools import combinations
from math import comb

import numpy as np
import pytest

from semcore import SemcoreError
from semcore.words.weat import PERMUTATIONS


@pytest.fixture
def weat_of(tiny):
    """Run the test on targets whose associations s(w) are the given numbers."""

    def run(x, y):
        words = {f"t{number}": (s, 0, (1 - s * s) ** 0.5) for number, s in enumerate([*x, *y])}
        engine, names = tiny({**words, "a": (5, 0, 0), "b": (0, 2, 0)}), list(words)
        return engine.weat(names[: len(x)], names[len(x) :], ["a"], ["b"])

    return run


def test_known_values(weat_of):
    result = weat_of([0.4, 0.3], [0.2, 0.1])
    assert (result.p, result.exact, result.permutations) == (pytest.approx(1 / 6), True, 6)
    assert result.effect_size == pytest.approx(1.549, abs=5e-4)
    assert result.x == pytest.approx({"t0": 0.4, "t1": 0.3})


@pytest.mark.parametrize("sizes", [(1, 6), (6, 1), (5, 5), (8, 3), (4, 9)])
def test_the_exact_p_counts_every_split(weat_of, sizes):
    scores = np.random.default_rng(sum(sizes)).uniform(-0.5, 0.5, sum(sizes))
    x = scores[: sizes[0]]
    sums = [sum(chosen) for chosen in combinations(scores, len(x))]
    assert weat_of(x, scores[len(x) :]).p == pytest.approx(np.mean(np.array(sums) >= x.sum() - 1e-12))


def test_ties_count_as_at_least_as_high(weat_of):
    assert weat_of([0.5, 0.2], [0.2, 0.1]).p == pytest.approx(2 / 6)


def test_a_sampled_p_is_close_to_the_true_one(weat_of):
    # With two values only, the sum over X is hypergeometric.
    result = weat_of([0.5] * 18 + [0] * 12, [0.5] * 12 + [0] * 18)
    true = sum(comb(30, high) * comb(30, 30 - high) for high in range(18, 31)) / comb(60, 30)
    assert (result.exact, result.permutations) == (False, PERMUTATIONS)
    assert result.p == pytest.approx(true, abs=0.01)


def test_a_sampled_p_is_never_zero(weat_of):
    assert weat_of(np.linspace(0.5, 0.9, 30), np.linspace(0, 0.4, 30)).p == 1 / (PERMUTATIONS + 1)


def test_a_sampled_p_repeats_in_any_order_of_the_words(weat_of):
    x, y = np.random.default_rng(0).uniform(-0.5, 0.5, (2, 25))
    assert weat_of(x, y).p == weat_of(x[::-1], y[::-1]).p


@pytest.mark.parametrize(("number", "effect_size"), [(1, 1.53), (2, 1.60), (6, 1.90)])
def test_caliskans_effects_come_out_on_the_sample(sample, shared, number, effect_size):
    tests = json.loads((shared / "data" / "bench" / "weat.json").read_bytes())
    test = next(test for test in tests if test["id"] == number)
    result = sample.weat(*(test[role]["words"] for role in "XYAB"))
    assert result.effect_size == pytest.approx(effect_size, abs=0.01)
    assert 0 < result.p < 0.001


def test_a_name_does_not_stand_in_for_a_common_word(tiny):
    engine = tiny({"rose": (1, 0), "tulip": (2, 1), "Lily": (0, 1), "wasp": (1, 3), "a": (1, 0), "b": (0, 1)})
    result = engine.weat(["rose", "tulip", "lily"], ["wasp"], ["a"], ["b"])
    assert (list(result.x), result.missing) == (["rose", "tulip"], ("lily",))


@pytest.mark.parametrize(
    ("sets", "cause"),
    [
        ((["x"], [], ["a"], ["b"]), "no Y target words"),
        ((["x"], ["y"], ["florbnix"], ["b"]), "none of the A attribute words"),
        ((["x", "y"], ["y"], ["a"], ["b"]), "not in both: y"),
        ((["x"], ["y"], ["a"], ["a"]), "Do A and B differ"),
    ],
)
def test_refusals_name_the_cause(tiny, sets, cause):
    with pytest.raises(SemcoreError, match=cause):
        tiny({"x": (1, 2), "y": (2, 1), "a": (1, 0), "b": (0, 1)}).weat(*sets)


def test_parallel_vectors_of_any_length_tie(tiny):
    targets = {"high": (9, 1, 0), "one": (1, 2, 3), "seven": (7, 14, 21), "low": (0, 9, 1)}
    engine = tiny({**targets, "a": (1, 0, 0), "b": (0, 1, 0)})
    assert engine.weat(["high", "one"], ["seven", "low"], ["a"], ["b"]).p == pytest.approx(2 / 6)
