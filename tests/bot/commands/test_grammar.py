import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.commands.grammar import split_fields
from bot.commands.null import reads_like_sim
from semcore import SemcoreError

SIM = ("targets", "positive", "negative"), ("contrast", "metric", "scale", "model")
NULL = (*SIM[0], "template", "pos"), (*SIM[1], "scores", "tail")
CLUSTER = ("words",), ("k",)


def parsed(text, grammar=SIM):
    fields = split_fields(text, *grammar)
    return {name: value.strip() for name, value in fields.items() if value.strip()}


@pytest.mark.parametrize(
    "text",
    [
        "a, b | good | bad",
        "a, b|good|bad",
        "a, b; good; bad",
        "a, b | good; bad",
        "a, b ｜ good ； bad",
        "a, b\ngood\nbad",
        "\na, b\r\n\r\ngood\r\nbad\r\n",
        "a, b |\ngood |\nbad |",
        "a, b | good | bad | .",
        "negative: bad positive: good targets: a, b",
        "NEGATIVE : bad | Positive：good | target: a, b",
        "a, b positive: good negative: bad",
        "a, b positive=good negative=bad",
        "a, b | negative: bad | good",
        "positive: good | a, b | bad",
        "a, b\ngood\nnegative: bad",
        "targets:\na, b\npositive:\ngood\nnegative:\nbad",
    ],
)
def test_ways_to_write_the_same_fields(text):
    assert parsed(text) == {"targets": "a, b", "positive": "good", "negative": "bad"}


@pytest.mark.parametrize("text", ["x | | bad", "x;;bad", "x negative: bad", "x | positive: | bad"])
def test_a_field_may_be_empty(text):
    assert parsed(text) == {"targets": "x", "negative": "bad"}


@pytest.mark.parametrize(
    "text",
    [
        "a\nb\nc | good",
        "targets: a\nb\nc\npositive: good",
        "positive: good\ntargets:\na\nb\nc",
        "a\nb\nc\npositive: good",
    ],
)
def test_a_pasted_column_is_one_list(text):
    assert parsed(text) == {"targets": "a\nb\nc", "positive": "good"}


@pytest.mark.parametrize(
    "text",
    [
        "a | good | bad contrast: ice cream metric: cosine",
        "a | good | bad | metric: cosine | contrast: ice cream",
        "metric: cosine a | good | contrast: ice cream | bad",
        "contrast: ice cream\nMetric: cosine\na\ngood\nbad",
    ],
)
def test_options_go_anywhere(text):
    expected = {"targets": "a", "positive": "good", "negative": "bad"}
    assert parsed(text) == {**expected, "contrast": "ice cream", "metric": "cosine"}


@pytest.mark.parametrize("text", ["scale: size a\nb", "a\nb\nscale: size", "scale: size\na\nb"])
def test_a_scale_leaves_all_lines_to_the_targets(text):
    assert parsed(text) == {"targets": "a\nb", "scale": "size"}


@pytest.mark.parametrize("text", ["a\nb\nc k: 2", "a|b;c|k:2", "k: 2 a\nb\nc", "a\nk=2\nb\nc", "K: 2, a;b;c"])
def test_everything_after_cluster_is_one_list(text):
    fields = parsed(text, CLUSTER)
    assert (fields["words"].split(), fields["k"]) == (["a", "b", "c"], "2")


TEMPLATES = ["I am $", "Well, I am $, really.", "Sorry; I am $; truly", "Note: it is $"]


@pytest.mark.parametrize("template", TEMPLATES)
@pytest.mark.parametrize(
    "layout",
    [
        "a | b | c | {} | JJ",
        "a\nb\nc\n{}\nJJ",
        "a | b | c | pos: JJ | template: {}",
        "a | b | c template: {} pos: JJ",
        "template: {}; pos: JJ; a; b; c",
        "Template: {}\npos: JJ\na\nb\nc",
    ],
)
def test_a_template_is_never_split(layout, template):
    expected = {"targets": "a", "positive": "b", "negative": "c", "template": template, "pos": "JJ"}
    assert parsed(layout.format(template), NULL) == expected


@pytest.mark.parametrize("text", ["a; b; c; I am $; JJ", "a; b; c; template: I am $; JJ", "a;b;c;I am ＄;JJ"])
def test_semicolons_can_also_set_the_template_apart(text):
    assert parsed(text, NULL) == parsed("a | b | c | I am $ | JJ", NULL)


@pytest.mark.parametrize("text", ["a | b | I am $ | JJ", "a\nb\nI am $\nJJ", "a | b | | I am $ | pos: JJ"])
def test_the_slot_marks_the_template_when_a_set_is_left_out(text):
    assert parsed(text, NULL) == {"targets": "a", "positive": "b", "template": "I am $", "pos": "JJ"}


def test_a_named_template_may_hold_an_options_name():
    assert parsed("a | b | template: The score: $", NULL)["template"] == "The score: $"


def test_a_template_follows_a_scale():
    expected = {"targets": "a\nb", "scale": "size", "template": "I am $"}
    assert parsed("a\nb\nscale: size\nI am $", NULL) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a | b | c | d", r"too many fields.*targets \| positive \| negative"),
        ("a\nb\nc\nd", "For a pasted column"),
        ("a positive: b positive: c", "“positive:” is given twice"),
        ("a | postive: b", "Did you mean “positive:”"),
        ("a | b | colour: red", "“colour:” is not an option.*knows: targets"),
    ],
)
def test_mistakes_are_named(text, cause):
    with pytest.raises(SemcoreError, match=cause):
        parsed(text)


@pytest.mark.parametrize("word", ["12:30", "https://example.org", "positive", "a$ap"])
def test_what_only_resembles_an_option_is_a_word(word):
    assert parsed(f"{word} | b", NULL) == {"targets": word, "positive": "b"}


PIECES = [
    *["a", "b c", "0.5", "3.5mm", "$", "a$ap", ".", ",", " ", " ", "|", "|", ";", "\n", ":", "="],
    *["positive:", "negative:", "targets:", "contrast:", "metric:", "scale:", "template:", "pos:", "tail="],
]
texts = st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join)


@given(st.lists(texts, min_size=30, max_size=30))
def test_a_sim_text_with_the_button_has_the_same_fields_as_a_null_text(batch):
    for text in filter(reads_like_sim, batch):
        try:
            as_sim = parsed(text)
        except SemcoreError:
            continue
        assert parsed(text, NULL) == as_sim


@given(st.lists(st.one_of(texts, st.text(max_size=20)), min_size=20, max_size=20))
def test_any_text_is_parsed_or_refused(batch):
    for text in batch:
        for grammar in (SIM, NULL, CLUSTER):
            try:
                assert parsed(text, grammar).keys() <= {*grammar[0], *grammar[1]}
            except SemcoreError as error:
                assert str(error).endswith((".", "?"))
