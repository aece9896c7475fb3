import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from bench import plain_dimensions as plain
from semcore.dimensions.components import chance_models, principal_components, variance_shares
from semcore.dimensions.labelling import match_variables
from semcore.dimensions.lexical_access import lexical_access
from semcore.dimensions.stand_ins import neighbour_counts
from semcore.dimensions.statistics import correlations, fisher_test, reliable, welch_test
from semcore.dimensions.wording import verdict
from semcore.text import decimal


@pytest.fixture
def random():
    return np.random.default_rng(0)


def test_fishers_z_is_the_papers_for_specificity_against_acquisition():
    assert fisher_test(0.43, 12_344, -0.36, 12_344)[0] == approx(6.49, abs=0.05)


def test_correlations_and_welchs_test_agree_with_scipy(random):
    values = random.normal(size=200)
    columns = random.normal(size=(200, 40)) + np.outer(values, np.linspace(0, 0.5, 40))
    expected = stats.pearsonr(columns, values[:, None])
    r = correlations(columns, values)
    assert r == approx(expected.statistic)
    assert list(reliable(r, 200, tests=40)) == list(expected.pvalue < 0.05 / 40)
    welch = stats.ttest_ind(values[:5], 3 * values[5:25], equal_var=False)
    assert welch_test(values[:5], 3 * values[5:25]) == approx((welch.statistic, welch.df, welch.pvalue))


def test_components_agree_with_scikit_learn(random):
    vectors = random.normal(size=(300, 8)) @ random.normal(size=(8, 8))
    ours, theirs = principal_components(vectors), plain.components(vectors)[0]
    assert np.abs(ours.scores) == approx(np.abs(theirs), rel=0.002)
    assert variance_shares(vectors.astype(np.float32)) == approx(ours.variance, abs=1e-5)


def test_a_chance_model_shuffles_each_vector_in_its_own_way():
    vectors = np.arange(300 * 20, dtype=np.float32).reshape(300, 20)
    models = chance_models(vectors)
    first, second = next(models).copy(), next(models)
    assert (np.sort(first) == vectors).all()
    assert len({tuple(row) for row in first % 20}) == 300
    assert (first != second).mean() > 0.9


def test_each_criterion_can_withhold_a_label(random):
    a, b, c, d, noise = random.normal(size=(5, 2_000))
    variables = {
        "own": -a,
        "weaker": a + noise,
        "split": b + c,
        "twin": d,
        "its twin": d,
        "noise": noise,
    }
    matches = match_variables(np.column_stack([a, b, c, d]), variables)
    assert [match.variable for match in matches if match.labelled] == ["own"]
    verdicts = {match.variable: verdict(match) for match in matches}
    assert verdicts["weaker"] == "own is stronger there (1.00)"
    assert "is about as strong (.7" in verdicts["split"]
    assert verdicts["twin"] == "its twin is about as strong there (1.00)"
    assert verdicts["noise"] == "could be chance"


def test_regressions_agree_with_statsmodels(random):
    scores = random.normal(size=(1_500, 30))
    names = plain.SEMANTIC + plain.LEXICAL
    variables = pd.DataFrame(5 + random.normal(size=(1_500, 8)) + scores[:, :8], columns=names)
    times = (
        700
        + scores[:, 4:14] @ np.linspace(4, 14, 10)
        - 9 * variables.frequency
        + 30 * random.normal(size=1_500)
    )
    times[::7] = np.nan
    theirs = plain.lexical_access(times, scores, variables)
    ours = lexical_access("times", times.to_numpy(), scores, {n: variables[n].to_numpy() for n in names})
    assert (ours.reliable, ours.components) == (theirs["reliable"], approx(theirs["components"]))
    assert ours.validation == approx(theirs["validation"], abs=0.06)
    assert [step.component for step in ours.steps] == theirs["steps"]
    for gain, (*fits, cross_validated) in ((ours.base, theirs["base"]), (ours.full, theirs["full"])):
        assert [gain.without, gain.with_components, gain.f] == approx(fits)
        assert gain.cross_validated == approx(cross_validated, abs=0.01)


def test_neighbours_differ_in_exactly_one_letter():
    assert neighbour_counts(["cat", "cot", "dog"], ["cat", "bat", "cut", "cart"]) == {
        "cat": 2,
        "cot": 2,
        "dog": 0,
    }


@pytest.mark.parametrize(
    ("value", "shown"), [(0.377, ".38"), (-0.86, "−.86"), (-0.001, ".00"), (0.999, "1.00")]
)
def test_a_correlation_has_no_leading_zero(value, shown):
    assert decimal(value) == shown
