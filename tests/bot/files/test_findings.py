"""/themes, coded:, by: and the report."""

import csv
import io
import re

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

from bot.commands.dispatch import answer
from bot.commands.request import Request
from bot.files.upload import Attachment
from bot.fixed_width import plain_text

SUBJECTS = {
    "delivery": "My parcel is late|The delivery never came|The courier lost my parcel|Delivery took a month|"
    "Where is my parcel?|The parcel was left in the rain|Still waiting for the delivery|"
    "My package went missing",
    "price": "The price is too high|Far too expensive|It costs too much|Not worth the price|"
    "Prices went up again|I cannot afford this price|Overpriced for what it is|A cheaper price would help",
    "staff": "The staff were friendly|Very helpful staff|Kind and polite staff|The staff made us welcome|"
    "Lovely people at the desk|Your staff are wonderful|The assistant was so kind|Great, patient staff",
}
ROWS = [(subject, text) for subject, texts in SUBJECTS.items() for text in texts.split("|")]


def table(header, rows):
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue()


def report_of(result):
    return result.reply.files[-1].content.decode()


def test_themes_come_back_as_a_column_with_labels_and_a_chart(send):
    result = send("a.csv", table(["comment"], [*([text] for _, text in ROWS), ["n/a"]]), "/themes k: 3")
    labels = result.column("theme")
    for start, word in ((0, "parcel"), (8, "price"), (16, "staff")):
        (label,) = set(labels[start : start + 8]) - {""}
        assert word in label
    assert (labels[-1], result.reply.data["not_answered"]) == ("", 1)
    assert result.reply.files[0].content.startswith(b"\x89PNG")


@pytest.mark.parametrize("command", ["themes", "cluster"])
def test_a_pasted_list_of_sentences_is_not_shredded(services, send, command):
    texts = [f"{text}, I would say" for _, text in ROWS]
    assert "2 themes in 24 texts" in plain_text(
        answer(Request(services, command, "k: 2\n" + "\n".join(texts), 1)).blocks
    )
    assert (
        "2 themes in 24 rows"
        in send("a.csv", table(["id", "comment"], enumerate(texts)), f"/{command} k: 2").text
    )


def test_codes_are_learned_kept_and_cross_validated(send):
    rows = [
        (text, (subject.upper() if at % 2 else subject) if at % 8 < 4 else "")
        for at, (subject, text) in enumerate(ROWS)
    ]
    result = send("a.csv", table(["comment", "code"], rows), "/tag coded: code")
    assert result.column("tag") == [subject for subject, _ in ROWS]
    assert result.column("coded_by") == (["you"] * 4 + ["model"] * 4) * 3
    assert result.column("check").count("1") == 1
    assert result.reply.data["agreement"].kappa.keys() == SUBJECTS.keys()
    assert "mean kappa" in result.text


def test_several_codes_to_a_row_get_a_column_each(send):
    both = [(f"{ROWS[at][1]}, and {ROWS[at + 8][1].lower()}", "delivery; price") for at in range(4)]
    rows = [
        *((text, subject) for subject, text in ROWS),
        *both,
        ("The parcel is late and the price is too high", ""),
    ]
    result = send("a.csv", table(["comment", "code"], rows), "/tag coded: code")
    assert [result.column(code)[-1] for code in SUBJECTS] == ["1", "1", "0"]
    assert float(result.column("staff_score")[-1]) < 0.5


def test_own_tags_keep_their_best_guess_and_can_have_a_column_each(send):
    result = send(
        "a.txt", "I caught a trout\nThe kettle is in the cupboard", "/tag tags: fish, elections each: yes"
    )
    assert result.column("tag") == ["fish", ""]
    assert all(result.column("best_guess"))
    assert (result.column("fish"), result.column("elections")) == (["1", "0"], ["0", "0"])


@pytest.mark.parametrize(
    ("caption", "column"), [("scale: size", "size_scale"), ("positive: huge | negative: tiny", "scale")]
)
def test_a_scale_scores_each_rows_text(send, caption, column):
    large, small = send(
        "a.txt", "An enormous mountain range\nA little grain of sand", f"/tag {caption}"
    ).column(column)
    assert float(large) > float(small)


@pytest.mark.parametrize("names", [("Old", "New"), ("Old", "New", "Mixed")])
def test_groups_are_compared_as_scipy_and_statsmodels_compare_them(send, names):
    moods = {"Old": ["furious"] * 12 + ["happy"] * 3, "New": ["happy"] * 13 + ["furious"] * 2}
    moods["Mixed"] = ["happy", "furious", "lonely"] * 5
    rows = [
        (f"I am {mood} about order {at}", name.lower() if at % 2 else name)
        for name in names
        for at, mood in enumerate(moods[name])
    ]
    result = send(
        "a.csv",
        table(["comment", "shop"], [*rows, ("I am glad", "Tiny"), ("I am glad", "")]),
        "/tag by: shop",
    )
    found, valences = (
        result.reply.data["comparison"],
        np.array(result.column("valence")[:-2], float).reshape(-1, 15),
    )
    assert ([group.name for group in found.groups], found.too_small) == (sorted(names), {"Tiny": 1})
    old = found.groups[-1]
    assert old.interval == pytest.approx(stats.ttest_1samp(valences[0], 0).confidence_interval())
    assert found.differences[0].p == pytest.approx(stats.f_oneway(*valences, equal_var=False).pvalue)
    angry = next(test for test in found.differences if test.subject == "angry")
    counts = [[moods[name].count("furious"), 15 - moods[name].count("furious")] for name in names]
    assert angry.p == pytest.approx(stats.chi2_contingency(counts, correction=False).pvalue)
    expected = multipletests([test.p for test in found.differences], method="holm")[1]
    assert [test.p_holm for test in found.differences] == pytest.approx(expected)
    assert "angry is highest in Old" in result.text
    assert "too small" in report_of(result)


def test_the_report_stands_alone_keeps_text_as_text_and_quotes_nothing_serious(send):
    rows = [
        ["<script>alert(1)</script> I am furious about this"],
        ["I feel hopeless and I want to kill myself"],
    ]
    page = report_of(send("<b>.csv", table(["comment"], rows)))
    assert "&lt;script&gt;alert(1)" in page
    assert not re.search("<script|<b>|kill myself", page)
    assert {link[:5] for link in re.findall(r'(?:src|href)="([^"]*)', page)} == {"data:"}
    assert "We analysed 2 texts with EmpathyBot" in page


@pytest.mark.parametrize(("is_admin", "named"), [(False, []), (True, ["Ann"])])
def test_in_a_group_a_speakers_figures_need_an_admin_and_twenty_messages(services, is_admin, named):
    chat = "".join(f"17/06/2024, 12:10 - {name}: I am glad\n" for name in ["Ann"] * 20 + ["Bo"] * 19)
    fields = {"private": False, "may_configure": is_admin}
    fields["attachment"] = Attachment("chat.txt", lambda: io.BytesIO(chat.encode()))
    reply, by_speaker = (answer(Request(services, "tag", text, **fields)) for text in ("", "by: from"))
    assert [speaker["name"] for speaker in reply.data["speakers"]] == named
    page = re.sub('src="[^"]*"', "", reply.files[-1].content.decode())
    assert not re.search(r"\bBo\b", plain_text(reply.blocks) + page)
    assert (
        [group.name for group in by_speaker.data["comparison"].groups] == named
        if is_admin
        else by_speaker.is_error
    )


@pytest.mark.parametrize(
    ("caption", "cause"),
    [
        ("/tag by: shpo", "Did you mean “shop”?"),
        ("/tag coded: empty", "No row of a.csv has a code"),
        ("/tag each: yes", "your own tags"),
        ("/tag scale: absent", "There is no scale"),
        ("/themes", "Too few texts"),
        ("/themes k: many", "whole number"),
    ],
)
def test_a_refusal_names_the_cause(send, caption, cause):
    assert cause in send("a.csv", "comment,shop,empty\nI am glad,Old,\nI am sad,New,\n", caption).text
