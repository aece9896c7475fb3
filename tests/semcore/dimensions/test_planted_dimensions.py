import csv
import io
import re
import threading
import zipfile

import numpy as np
import pytest

from semcore import NotAnalysedError, SemcoreError
from semcore.dimensions import saved_results
from semcore.dimensions.profiles import MAX_PROFILE_WORDS
from semcore.dimensions.results import REPORT_FILE, TABLES_FILE
from semcore.dimensions.saved_results import saved_result


class Stop(Exception):
    pass


def run(planted, progress=None):
    return planted.engine.dimensions(planted.folder, progress=progress)


def page_of(result):
    return (result.folder / REPORT_FILE).read_text(encoding="utf-8")


def test_planted_components_get_their_labels_and_nothing_else_does(planted):
    result = run(planted)
    assert {label: number for label, (number, _) in result.pc_labels.items()} == {
        "concreteness": 1,
        "valence": 2,
    }
    assert all(r > 0.85 for _, r in result.pc_labels.values())
    # Each factor is spread evenly over several raw dimensions.
    assert result.raw_labels == {}
    assert result.pcs_for_95 < result.chance_pcs_for_95
    rating = dict(zip(planted.words, planted.pleasant, strict=True))
    poles = result.poles_of(2)
    assert min(map(rating.get, poles.high)) > 0 > max(map(rating.get, poles.low))


def test_a_further_table_joins_in_without_changing_the_papers_part(planted):
    before = run(planted)
    few = np.where(np.arange(len(planted.words)) % 3, planted.hidden.round(3).astype(str), "NA")
    planted.write("mine.csv", {"<b>spice</b>": few, "valence": planted.random.normal(size=len(few))})
    after = run(planted)
    assert (after.n_words, after.pc_labels) == (before.n_words, before.pc_labels)
    found = {m.variable: (m.n, m.dimension) if m.labelled else None for m in after.further}
    assert found == {"<b>spice</b>": (600, 3), "valence (mine)": None}
    assert "<b>" not in page_of(after)
    assert "&lt;b&gt;spice" in page_of(after)


def test_a_hidden_cause_of_response_times_is_the_candidate(planted):
    times = 700 + 30 * planted.hidden + 30 * planted.random.normal(size=len(planted.words))
    planted.write("elp.csv", {"I_Mean_RT": times})
    result = run(planted)
    assert result.candidates == (3,)
    assert result.access[0].full.cross_validated > 0.3


def test_the_report_stands_alone_and_says_which_files_it_lacks(planted):
    result = run(planted)
    page = page_of(result)
    assert {link[:5] for link in re.findall(r'(?:src|href)="([^#][^"]*)', page)} == {"data:"}
    assert "<script" not in page
    for name in ("Cue_Target_Pairs", "Items.csv", "blp-items", "AoA_ratings", "GlasgowNorms", "sensorimotor"):
        assert name in page
    with zipfile.ZipFile(result.folder / TABLES_FILE) as tables:
        rows = list(csv.DictReader(io.StringIO(tables.read("components.csv").decode("utf-8-sig"))))
    assert len(rows) == 24
    assert (rows[1]["label"], float(rows[1]["valence"])) == ("valence", result.pc_labels["valence"][1])


def test_the_result_is_kept_until_the_norms_change_and_runs_agree(planted, monkeypatch):
    monkeypatch.setattr(saved_results, "MAX_KEPT", 1)
    space, lines = planted.engine.space, []
    assert saved_result(space, planted.folder) is None
    first = run(planted)
    assert run(planted, lines.append) == first == saved_result(space, planted.folder)
    assert not lines
    (planted.folder / "affect.csv").touch()
    assert saved_result(space, planted.folder) is None
    assert run(planted, lines.append) == first
    assert "Chance model 100 of 100" in lines
    assert not first.folder.exists()


def test_a_stopped_run_leaves_nothing_and_lets_the_next_one_start(planted):
    def stop(line):
        if line.startswith("Chance"):
            raise Stop

    with pytest.raises(Stop):
        run(planted, stop)
    assert saved_result(planted.engine.space, planted.folder) is None
    assert run(planted).n_words == 900


def test_a_second_run_waits_for_the_first_and_shares_its_result(planted):
    waiting, lines, results = threading.Event(), [], []

    def note(line):
        lines.append(line)
        waiting.set()

    second = threading.Thread(target=lambda: results.append(run(planted, note)))

    def start_second(_):
        if second.ident is None:
            second.start()
            waiting.wait(60)

    first = run(planted, start_second)
    second.join()
    assert results == [first]
    assert set(lines) == {"Waiting for another run to finish"}


def test_a_profile_gives_percentiles(planted):
    with pytest.raises(NotAnalysedError):
        planted.engine.profile(["aaa"], planted.folder)
    run(planted)
    placed = planted.engine.profile([*planted.words, "florbnix"], planted.folder)
    assert placed.missing == ("florbnix",)
    valence = np.array([placed.percentiles[word]["valence"] for word in planted.words])
    assert np.sort(valence) == pytest.approx(np.linspace(0, 100, 900), abs=0.3)
    assert np.corrcoef(valence, planted.pleasant)[0, 1] > 0.85
    with pytest.raises(SemcoreError, match="up to 5,000 words"):
        planted.engine.profile(["a"] * (MAX_PROFILE_WORDS + 1), planted.folder)


@pytest.mark.parametrize("width", [2, 200])
def test_very_few_dimensions_or_more_than_there_are_words(planted, tiny, width):
    vectors = planted.random.normal(size=(60, width))
    result = tiny(dict(zip(planted.words, vectors, strict=False))).dimensions(planted.folder)
    assert (result.n_words, len(result.variance), result.pc_labels) == (60, min(width, 59), {})
    assert not re.search(r"\bnan\b", re.sub(r'src="[^"]*"', "", page_of(result)))


def test_too_few_shared_words_and_a_missing_folder_are_refused(planted, tiny):
    with pytest.raises(SemcoreError, match=r"at least 50 words.* knows 2 of those"):
        tiny({"aaa": [1, 0], "aaf": [0, 1]}).dimensions(planted.folder)
    with pytest.raises(SemcoreError, match="nowhere, does not exist"):
        planted.engine.dimensions(planted.folder / "nowhere")


def test_with_no_files_installed_packages_stand_in(engine):
    result = engine.dimensions()
    assert set(result.stand_ins) == {"valence", "frequency", "neighbours", "length"}
    assert result.n_words > 1_500
    assert result.pc_labels["valence"][1] > 0.6
    assert "Ratings_Warriner_et_al.csv" in page_of(result)
