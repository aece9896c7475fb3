"""The Google News sample with the publishers' files, against an independent calculation."""

import numpy as np
import pytest
from pytest import approx

from bench import plain_dimensions as plain
from semcore.dimensions.results import REPORT_FILE


@pytest.fixture(scope="module")
def folder(shared):
    return shared / "data" / "norms"


@pytest.fixture(scope="module")
def result(sample, folder):
    return sample.dimensions(folder)


@pytest.fixture(scope="module")
def peer(sample, folder):
    listed = sample.space.word_list
    norms = plain.read_norms(folder)
    norms = norms[norms.index.isin(listed.index)]
    vectors = listed.matrix[[listed.index[word] for word in norms.index]].astype(np.float64)
    return norms, plain.components(vectors)[0]


def near(dimension, r):
    return dimension, approx(r, abs=6e-4)


def test_words_and_components(result):
    assert (result.n_normed, result.n_words) == (12_344, 9_999)
    assert (result.pcs_for_95, result.chance_pcs_for_95, len(result.chance_counts)) == (252, 280, 100)


def test_labels(result):
    assert result.raw_labels == {"concreteness": near(80, 0.377)}
    assert result.pc_labels == {
        "concreteness": near(2, 0.629),
        "specificity": near(4, 0.453),
        "valence": near(5, 0.556),
    }
    assert [(m.variable, m.dimension) for m in result.further if m.labelled] == [("gustatory", 10)]
    assert not any(match.labelled for match in result.raw_by_chance + result.components_by_chance)


def test_association(result):
    found = result.association
    assert (found.raw_cosine, found.trend, found.joint) == approx((0.283, -0.860, 0.307), abs=6e-4)
    assert sum(file.n_rows for file in result.files if file.name.startswith("Cue")) == 72_176


def test_lexical_decision(result):
    elp = result.access[0]
    fits = (
        elp.components,
        elp.base.without,
        elp.base.with_components,
        elp.full.without,
        elp.full.with_components,
    )
    assert fits == approx((0.315, 0.489, 0.518, 0.563, 0.568), abs=6e-4)
    assert (elp.base.terms, elp.full.terms) == (3, 15)


def test_poles_agree_with_scipy_and_rise_with_their_rating(result, peer):
    norms, scores = peer
    for label in ("concreteness", "valence"):
        number = result.pc_labels[label][0]
        ours = [test.t for test in result.poles_of(number).tests if test.variable == label]
        assert ours == approx(plain.poles(scores[:, number - 1], norms[label]))


def test_regressions_agree_with_statsmodels_where_some_words_have_no_time(result, peer):
    norms, scores = peer
    ours = result.access[2]
    theirs = plain.lexical_access(norms[ours.measure], scores, norms[plain.SEMANTIC + plain.LEXICAL])
    assert ours.reliable == theirs["reliable"]
    assert ours.components == approx(theirs["components"])
    assert [step.component for step in ours.steps] == theirs["steps"]
    for gain, (*fits, cross_validated) in ((ours.base, theirs["base"]), (ours.full, theirs["full"])):
        assert [gain.without, gain.with_components, gain.f] == approx(fits, rel=1e-4)
        # The folds differ.
        assert gain.cross_validated == approx(cross_validated, abs=0.006)


def test_the_report_says_what_falls_short_and_gives_the_papers_figures(result):
    page = (result.folder / REPORT_FILE).read_text(encoding="utf-8")
    assert "Short of the criteria: best on PC1 (.38), but concreteness is stronger there (.43)" in page
    assert "Short of the criteria: best on PC5 (.45), but valence is stronger there (.56)" in page
    assert '252<span class="paper">254</span>' in page
    assert '.568<span class="paper">.543</span>' in page
    assert 'class="needs"' not in page
