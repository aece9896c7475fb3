from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.multitest import multipletests

from semcore.words.significance.p_values import Distribution, holm


@given(st.lists(st.integers(-9, 9), min_size=2, max_size=12).filter(any), st.integers(-20, 20), st.booleans())
def test_p_and_sd_are_those_of_the_listed_null_values(pool, observed, paired):
    values = np.array([a - b for a, b in permutations(pool, 2)] if paired else pool) / 10
    distribution, score = Distribution(np.array(pool) / 10, paired), observed / 10
    high, low = ((1 + beyond.sum()) / (1 + len(values)) for beyond in (values >= score, values <= score))
    for tail, expected in (("positive", high), ("negative", low), ("both", min(1, 2 * min(high, low)))):
        assert distribution.p(np.array([score]), tail) == pytest.approx([expected])
    assert distribution.sd == pytest.approx(values.std(ddof=0 if paired else 1))


def test_holm_is_that_of_statsmodels():
    p = np.array([0.04, 0.001, 0.04, 0.6, 0.012, 0.3, 0.011])
    assert holm(p) == pytest.approx(multipletests(p, method="holm")[1])
