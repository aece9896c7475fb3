import random

import pytest

from bench.findings_accuracy import adjusted_rand_index
from bench.findings_data import intent_lists
from semcore import SemcoreError


@pytest.fixture(scope="module")
def requests(shared):
    return next(intent_lists(1, seed=5))


def test_the_intents_of_real_requests_are_found(minilm, requests):
    texts, intents = requests
    result = minilm.themes(texts)
    assert adjusted_rand_index(intents, [theme.rows for theme in result.themes]) > 0.6
    assert sorted([*result.unassigned, *(row for theme in result.themes for row in theme.rows)]) == [
        *range(len(texts))
    ]
    assert len({theme.label for theme in result.themes}) == len(result.themes)
    assert all(len(theme.examples) == 3 and theme.keywords for theme in result.themes)


def test_the_order_of_the_rows_changes_nothing_and_k_is_obeyed(engine, requests):
    def found(texts):
        themes = engine.themes(texts, k=3).themes
        return [(theme.label, theme.examples, sorted(texts[row] for row in theme.rows)) for theme in themes]

    texts = requests[0][::3]
    assert len(found(texts)) == 3
    assert found(texts) == found(random.Random(0).sample(texts, len(texts)))


def test_a_text_that_fits_nowhere_stays_unassigned(minilm, requests):
    texts = [*requests[0], "Penguins huddle together through the Antarctic winter", "", "n/a"]
    result = minilm.themes(texts)
    assert {len(texts) - 3, len(texts) - 2, len(texts) - 1} <= set(result.unassigned)
    assert result.not_answered == (len(texts) - 1,)


def test_a_serious_message_is_never_an_example(minilm):
    serious = [f"I want to kill myself {when}" for when in ("today", "tonight", "now", "soon", "this week")]
    others = [f"The {thing} was delicious" for thing in ("soup", "bread", "cake", "fish", "pasta")]
    result = minilm.themes(serious + others, k=2)
    assert sorted(len(theme.examples) for theme in result.themes) == [0, 3]


@pytest.mark.parametrize(
    ("texts", "k", "cause"),
    [
        (["same"] * 50, None, "there is 1"),
        ([f"cat {n}" for n in range(10)], 6, "from 1 to 5"),
        ([None], None, "NoneType"),
    ],
)
def test_refusals_name_the_cause(minilm, texts, k, cause):
    with pytest.raises(SemcoreError, match=cause):
        minilm.themes(texts, k)
