import csv
import re
from io import BytesIO

import pytest

from bot.commands.dispatch import answer
from bot.commands.request import Request, split_command
from bot.commands.services import Services
from bot.commands.word_replies import MAX_ROWS
from bot.content import Table
from bot.files.upload import Attachment
from bot.fixed_width import plain_text, table_lines
from bot.settings import Settings
from semcore.text import p_text

SIM = (
    "/sim angry, furious, satisfied, joyous, depressed | good, positive, healthy, happy | bad, negative, sad"
)
NULL = "/null beer, coffee, wine | hungover, tired, drunk | awake, alert | I am $ | JJ"
CLUSTER = "/cluster dog, cat, hamster, rabbit, skyscraper, house, building, bungalow, happy, joyful, glad"
NEAR = "/near king - man + woman"
WEAT = "/weat rose, tulip, daisy, orchid | wasp, flea, moth, mosquito | love, peace | filth, agony"


@pytest.fixture
def ask(services):
    def send(message, view="text", to=services, **context):
        command, _, text = split_command(message)
        return answer(Request(to, command, text, **context), view)

    return send


def said(reply):
    return plain_text(reply.blocks)


def rows_of(file):
    return list(csv.DictReader(file.stream().read().decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize(("message", "rows"), [(SIM, 5), (NULL, 3), (CLUSTER, 11), (NEAR, 10), (WEAT, 12)])
def test_each_reply_fits_a_phone_names_the_model_and_has_a_chart_and_a_csv(ask, message, rows):
    reply = ask(message)
    assert said(reply).endswith("Model: minilm")
    tables = [block for block in reply.blocks if isinstance(block, Table)]
    assert all(len(line) <= 32 for table in tables for line in table_lines(table))
    assert ask(message, "chart").files[0].stream().read().startswith(b"\x89PNG")
    assert [row["model"] for row in rows_of(ask(message, "csv").files[0])] == ["minilm"] * rows


def test_sim_shows_scores_bars_and_their_meaning(ask):
    text = said(ask(SIM))
    assert re.search(r"angry +-0\.\d{3} ░+\n.*\nsatisfied \+0\.\d{3} █{8}\n", text)
    assert "Above 0, a word is more like the ➕ words" in text


def test_a_scale_states_its_agreement_with_people(ask):
    assert re.search(
        r"mean pleasant.*Warriner et al\. 2013\), r = \.\d\d", said(ask("/sim tax scale: Valence"))
    )
    assert "size: small to big" in said(ask("/scales"))


@pytest.mark.parametrize(
    "text",
    [
        "angry, joyous | good | bad",
        "ice cream | | bad | .",
        "3.5mm, a$ap; good",
        "beer\nwine\nscale: valence",
        "beer | fun contrast: water metric: cosine",
    ],
)
def test_the_significance_button_tests_the_same_scores(ask, text):
    scored = ask(f"/sim {text}")
    assert scored.buttons[-1].command == "null"
    assert ask(f"/null {text}").data.scores == scored.data.scores


@pytest.mark.parametrize("text", ["money | $", "0.5, 1.5 | big"])
def test_there_is_no_button_where_null_would_read_the_text_otherwise(ask, text):
    reply = ask(f"/sim {text}")
    assert not reply.is_error
    assert "null" not in [button.command for button in reply.buttons]


def test_null_gives_what_a_researcher_reports(ask):
    reply = ask(NULL)
    text = said(reply)
    assert re.search(r"score +z +p +Holm", text)
    assert (
        f"N = {len(reply.data.pool):,} adjectives that fit I am $, such as {reply.data.examples[0]}" in text
    )
    assert "one tail, toward the ➕ words" in text
    assert "Not adjectives, so the pool is a rough yardstick for: beer, coffee, wine" in text
    assert "Not significant: coffee" in text


def test_null_says_when_only_the_plain_p_is_significant(ask):
    sets = "| tired, drunk | awake | I am $"
    pool = ask(f"/null scores: 0 {sets}").data.pool
    ranked = sorted(ask(f"/sim {', '.join(pool)} | tired, drunk | awake").data.scores.values())
    borderline = round(ranked[int(0.96 * len(ranked))], 4)
    text = said(ask(f"/null {borderline}, 9, 0 {sets}"))
    assert "Significant, even allowing for 3 tests (Holm): 9\n" in text
    assert re.search(rf"Only the plain p is under \.05.*: {borderline}\n", text)
    assert "same word sets and model" in text


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("I am $", "Far out in the other tail: miserable"),
        ("I am $ | tail: negative", "Significant (p < .05): miserable"),
        ("I am $ | tail: both", "both tails"),
        ("contrast: happy", "differences between two of them"),
        ("They want to $ | JJ", "does not seem to take adjectives"),
    ],
)
def test_null_explains_its_setting(ask, options, expected):
    assert expected in said(ask(f"/null miserable | good, happy | bad, sad | {options}"))


def test_cluster_names_groups_and_marks_a_bad_fit(ask):
    text = said(ask("/cluster dog, cat, horse, cow, red, green, blue, inflation k: 2"))
    assert text.startswith("8 words in 2 clusters")
    assert "colours" in text
    assert "inflation (?)" in text


@pytest.mark.parametrize(
    "typed",
    [
        "king-man+woman",
        "king − man + woman = ?",
        "king, woman | man",
        "-man +king +woman",
        "king\n- man\n+ woman",
    ],
)
def test_ways_to_write_the_same_algebra(ask, typed):
    assert ask(f"/near {typed}").data.words == ask(NEAR).data.words


def test_a_hyphen_inside_a_word_is_no_minus(ask):
    result = ask("/near ice-cream n: 3").data
    assert (result.positive, result.negative, len(result.words)) == (("ice-cream",), (), 3)


def test_weat_gives_its_verdict_and_its_caveats(ask):
    assert "exact, over all 70 splits" in said(ask(WEAT))
    assert "stereotypes included" in said(ask(WEAT))
    reversed_and_small = said(ask("/weat wasp, flea | rose, tulip | love, peace | filth, agony"))
    assert "the reverse of the one tested" in reversed_and_small
    assert "cannot fall under .05" in reversed_and_small


@pytest.mark.parametrize("caption", ["/sim good | bad", "/null good | bad", "/cluster"])
def test_a_long_list_becomes_a_summary_and_a_file(ask, minilm, caption):
    words = minilm.space.vocabulary.words[2000 : 2000 + 5 * MAX_ROWS]
    reply = ask(caption, attachment=Attachment("list.txt", lambda: BytesIO("\n".join(words).encode())))
    assert len(said(reply)) < 4096
    assert len(rows_of(reply.files[0])) == len(words)


def test_a_word_cannot_run_as_a_formula(ask):
    assert rows_of(ask("/sim =1+1, dog | cat", "csv").files[0])[0]["word"] == "'=1+1"


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("/sim dog |", "nothing to compare with"),
        ("/null dog | cat | car | I am happy", "exactly one $"),
        ("/cluster oak, oak, Oak, elm", "Too few words"),
        ("/near dog n: 0", "from 1 to 1,000"),
        ("/near + -", "no words"),
        ("/weat rose | wasp | love", "no B attribute words"),
    ],
)
def test_a_refusal_names_the_cause_and_shows_an_example(ask, message, cause):
    reply = ask(message)
    assert reply.is_error
    assert cause in said(reply)
    assert f"For example:\n{message.split()[0]} " in said(reply)


def test_a_message_picks_a_listed_model_and_learns_what_it_lacks(ask, sample_path, tmp_path):
    both = Services(Settings(extra_models=[str(sample_path)], data_dir=tmp_path))
    for message, lacking in (
        (NULL, "hungover"),
        (CLUSTER, "hamster"),
        ("/sim fridge, lisbon | cold", "fridge"),
    ):
        text = said(ask(f"{message} model: google-news-sample", to=both))
        assert f"the model lacks them: {lacking}\n" in text
        assert text.endswith("Model: google-news-sample")
    assert "Read as: lisbon → Lisbon" in text


@pytest.mark.parametrize(
    ("p", "text"), [(1, "1.000"), (0.0123, ".012"), (0.04996, "<.05"), (0.0003, ".0003"), (1e-7, "<.0001")]
)
def test_rounding_never_changes_what_p_means(p, text):
    assert p_text(p) == text


@pytest.mark.parametrize(
    ("ending", "advice"),
    [
        ("contarst: water", "Did you mean “contrast:”"),
        ("metrik: cosine", "Did you mean “metric:”"),
        ("tails: 2", "Did you mean “tail:”"),
        ("contrast water", "Put a colon after"),
        ("column: B", "there is no file"),
        ("I am", "template"),
    ],
)
def test_a_slip_in_the_templates_place_is_named(ask, ending, advice):
    assert advice in said(ask(f"/null beer | drunk | alert | {ending}"))


@pytest.mark.parametrize(
    ("ending", "field", "value"),
    [
        ("| adjective", "pos", "JJ"),
        ("| JJ", "pos", "JJ"),
        ("| tail: two tailed", "tail", "both"),
        ("tail both", "tail", "both"),
        ("metric cosine tail both", "metric", "cosine"),
    ],
)
def test_options_are_read_as_people_write_them(ask, ending, field, value):
    result = ask(f"/null beer | drunk | alert {ending}").data
    assert (getattr(result, field), result.negative) == (value, ("alert",))


def test_scale_with_no_colon_is_an_option_only_before_a_scales_name(ask):
    assert "High scores mean big; low ones, small." in said(ask("/sim cat, dog | scale size"))
    assert ask("/sim cat | toy, scale model").data.positive == ("toy", "scale model")


def test_slashes_between_the_fields_are_named(ask):
    assert "Put | or ;" in said(ask("/sim angry, joyous / good, happy / bad, sad"))


def test_null_notes_a_target_that_is_in_a_set(ask):
    assert "significance: Drunk" in said(ask("/null Drunk, beer | drunk | alert"))
    assert "inflates" not in said(ask(NULL))


def test_emoji_are_read_as_what_they_stand_for(ask, engine):
    assert engine.space.look_up(["🐶", "😀"]).coverage.substituted == {"🐶": "dog", "😀": "happy"}
    assert "Read as: 😀 → happy" in said(ask("/sim 😀 | good | bad"))
    groups = ask("/cluster 🐶 🐱 🍎 🍌 🚗 🚌 k: 3").data.clusters
    assert {frozenset(group.words) for group in groups} == set(map(frozenset, ["🐶🐱", "🍎🍌", "🚗🚌"]))


def test_none_is_no_words(minilm):
    assert minilm.null(None, ["good"], None, scores=[0.1]).p == minilm.null([], ["good"], scores=[0.1]).p


def test_a_dated_name_for_a_people_is_never_offered(minilm):
    near = minilm.near(["asian", "eastern", "orient"], n=30)
    assert "oriental" not in dict(near.words)
