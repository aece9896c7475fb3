from itertools import combinations

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from semcore import charts
from semcore.charts.text import drawable

AWKWARD = ["$5 and $\\frac{", "a_b^c", "_under", "日本語", "😀", "w" * 90]


@pytest.fixture
def drawn(monkeypatch):
    """Draw a chart, and give each text on it with its box, and the picture's own box."""

    def draw(chart, result):
        texts, pages, real_draw = {}, [], Text.draw

        def record(text, renderer):
            real_draw(text, renderer)
            if text.get_visible() and text.get_text():
                texts[text] = text.get_window_extent(renderer).frozen()

        def save(figure, *arguments, real_save=Figure.savefig, **options):
            real_save(figure, *arguments, **options)
            texts.clear()
            pages.append(figure.bbox.padded(1))
            figure.canvas.draw()

        with monkeypatch.context() as patch:
            patch.setattr(Text, "draw", record)
            patch.setattr(Figure, "savefig", save)
            assert chart(result).startswith(b"\x89PNG")
        (page,) = pages
        for text, box in texts.items():
            assert page.contains(*box.min) and page.contains(*box.max), f"{text} leaves the picture"
        for (one, box), (other, other_box) in combinations(texts.items(), 2):
            assert not box.padded(-1).overlaps(other_box.padded(-1)), f"{one} covers {other}"
        return {text.get_text() for text in texts}

    return draw


@pytest.mark.parametrize(("count", "k"), [(3, None), (4, 1), (40, None), (60, 2), (400, None)])
def test_no_label_on_the_map_covers_another(minilm, drawn, count, k):
    result = minilm.cluster(minilm.space.vocabulary.words[3000 : 3000 + count], k)
    texts = drawn(charts.cluster_chart, result)
    assert {f"● {result.clusters[0].label}", result.clusters[0].words[0]} <= texts
    assert count > 60 or set(result.clusters[0].words) <= texts


def test_users_words_are_drawn_as_typed(minilm, drawn):
    assert {*AWKWARD[:3]} <= drawn(charts.sim_chart, minilm.sim(AWKWARD, AWKWARD[::-1], ["bad"]))
    assert {*AWKWARD[:3]} <= drawn(charts.cluster_chart, minilm.cluster(AWKWARD))
    assert {*AWKWARD[:3]} <= drawn(
        charts.weat_chart, minilm.weat(AWKWARD[:3], AWKWARD[3:], ["good"], ["bad"])
    )
    assert any(AWKWARD[0] in text for text in drawn(charts.near_chart, minilm.near(AWKWARD)))
    assert any(AWKWARD[0] in text for text in drawn(charts.null_chart, minilm.null(AWKWARD, ["good"])))


def test_many_bars_are_cut_to_the_extremes(minilm, drawn):
    result = minilm.sim(minilm.space.vocabulary.words[3000:3100], scale="valence")
    ranked, texts = sorted(result.scores, key=result.scores.get), drawn(charts.sim_chart, result)
    assert [word in texts for word in (ranked[0], ranked[50], ranked[-1])] == [True, False, True]


@pytest.mark.parametrize("options", [{}, {"contrast": "water", "tail": "both"}, {"scores": [50]}])
def test_the_null_chart_marks_each_target_with_its_p(minilm, drawn, options):
    result = minilm.null(["beer", "coffee"], ["drunk"], ["awake"], **options)
    assert any(text.startswith("beer, p ") for text in drawn(charts.null_chart, result))


@pytest.mark.parametrize(
    ("typed", "shown"), [("Борис 🎉", "Борис"), ("🐶", "dog"), ("日本語", "日本語"), ("café\n2", "café 2")]
)
def test_a_label_loses_what_the_font_lacks_if_it_can_still_be_read(typed, shown):
    assert drawable(typed) == shown
