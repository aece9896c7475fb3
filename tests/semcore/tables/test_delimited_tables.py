import csv
from io import BytesIO, StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semcore import SemcoreError
from semcore.tables import read_tables
from semcore.tables.delimited import MAX_LINE_LENGTH
from semcore.tables.rows import MAX_COLUMNS

TEXTS = [
    "I loved the concert, it was wonderful",
    "The queue was awful; I am furious",
    'She said "never again" and left',
    "Two lines\nin one cell here",
    "Café was closed | so sad",
    "Not bad at all",
]
NAMES = ["Ann", "Bo", "Cy", "Dee", "Ed", "Flo"]
TABLES = {
    "known names": [["id", "comment", "rating"], *([str(n), t, "4.5"] for n, t in enumerate(TEXTS))],
    "other names": [["nr", "opinion", "stars"], *([str(n), t, "-0.4"] for n, t in enumerate(TEXTS))],
    "only text": [["Teilnehmer", "Was denken Sie"], *map(list, zip(NAMES, TEXTS, strict=True))],
    "a question": [["who", "What did you think of it all?"], *map(list, zip(NAMES, TEXTS, strict=True))],
    "one known column": [["comment"], *([text] for text in TEXTS)],
    "one other column": [["opinion"], *([text] for text in TEXTS)],
}


def saved(rows, **dialect):
    text = StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


FORMS = {
    "clean": saved,
    "semicolons": lambda rows: saved(rows, delimiter=";"),
    "tabs": lambda rows: saved(rows, delimiter="\t"),
    "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "byte-order mark": lambda rows: "\ufeff" + saved(rows, lineterminator="\r\n"),
    "title": lambda rows: "Spring survey, 2024\n\n" + saved(rows),
    "padded title": lambda rows: saved([["Spring survey"] + [""] * (len(rows[0]) - 1), [""], *rows]),
    "title and semicolons": lambda rows: "Spring survey\n\n" + saved(rows, delimiter=";"),
    "remarks": lambda rows: "# Exported: 2024-05-01\n# Source: forms\n" + saved(rows),
    "empty rows": lambda rows: saved([*rows[:3], [], rows[3], [""] * len(rows[0]), *rows[4:], [], []]),
    "separator line": lambda rows: "sep=;\n" + saved(rows, delimiter=";"),
    "code fence": lambda rows: f"```csv\n{saved(rows)}```\n",
}


def read(text):
    content = text if isinstance(text, bytes) else text.encode()
    (table,) = read_tables("t.csv", BytesIO(content), ["comment"])
    return table.names, [row.cells for row in table.rows]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("table", TABLES)
def test_every_form_gives_the_rows_of_the_clean_file(table, form):
    header, *rows = TABLES[table]
    assert read(FORMS[form]([header, *rows])) == (header, rows)


@pytest.mark.parametrize("table", TABLES)
def test_a_table_with_no_header_keeps_its_first_row(table):
    rows = TABLES[table][1:]
    assert read(saved(rows)) == ([], rows)


@pytest.mark.parametrize("texts", [["good", "bad", "fine", "awful"], ["今日はとても楽しかったです"] * 2])
def test_a_list_of_like_answers_has_no_header(texts):
    assert read("\n".join(texts)) == ([], [[text] for text in texts])


@pytest.mark.parametrize(
    "header", [["", "opinion", "stars"], ["nr", "opinion", ""], ["nr", "2023", "stars"], ["#", "a", "a"]]
)
def test_odd_names_still_make_a_header(header):
    rows = TABLES["other names"][1:]
    assert read(saved([header, *rows])) == (header, rows)


def test_an_unnamed_column_among_text_does_not_cost_the_header():
    rows = [[name, f"{name}ton", f"team {name}"] for name in NAMES]
    assert read(saved([["first", "", "group"], *rows])) == (["first", "", "group"], rows)


def test_a_known_name_makes_a_header_although_most_columns_have_none():
    rows = [[text, "1", "2", "3"] for text in TEXTS]
    assert read(saved([["comment", "", "", ""], *rows])) == (["comment", "", "", ""], rows)


def test_a_row_of_group_names_and_export_details_are_titles():
    header, *rows = TABLES["other names"]
    above = [["Exported by:", "Ann"], ["", "Answers", ""]]
    assert read(saved([*above, header, *rows])) == (header, rows)


@pytest.mark.parametrize("table", ["known names", "other names", "only text"])
@pytest.mark.parametrize("above", ["Comment\n", "Comment\n\n", "Comment,\n,\n"])
def test_a_title_may_be_a_known_name(table, above):
    header, *rows = TABLES[table]
    assert read(above + saved([header, *rows])) == (header, rows)


@pytest.mark.parametrize(
    ("table", "above"),
    [
        ("known names", "Survey of customers, spring, all regions, final\n"),
        ("other names", "Owner,Ann,Sales\nPeriod,spring,2024\n\n"),
    ],
)
def test_details_may_be_as_wide_as_the_table(table, above):
    header, *rows = TABLES[table]
    assert read(above + saved([header, *rows])) == (header, rows)


def test_a_title_may_stand_directly_above_a_single_known_column():
    assert read("Spring survey\n" + saved(TABLES["one known column"])) == (["comment"], [[t] for t in TEXTS])


def test_a_lone_row_is_data():
    assert read("I am sad") == ([], [["I am sad"]])


def test_a_value_that_is_also_a_known_name_is_not_the_header():
    rows = [["post", TEXTS[0]], ["comment", TEXTS[1]], ["comment", TEXTS[2]], ["post", TEXTS[5]]]
    assert read(saved([["kind", "opinion"], *rows])) == (["kind", "opinion"], rows)


def test_unquoted_commas_in_a_single_column_stay_in_the_text():
    texts = ["Well, that was fun", "Sad, really", "Oh, no", "Yes, yes"]
    assert read("\n".join(["comment", *texts])) == (["comment"], [[text] for text in texts])


def test_stray_quotes_in_a_tab_separated_file_swallow_no_row():
    rows = [["1", '"Never again, I said'], ["2", "a 5 inch nail"], ["3", '"Fine" was all she wrote']]
    assert read("\n".join(map("\t".join, [["id", "comment"], *rows])))[1] == rows


@given(
    st.lists(st.text('ab ,;\t|"\n=é', min_size=1).map(str.strip).filter(bool), min_size=1, max_size=30),
    st.sampled_from(",;\t"),
)
def test_any_quoted_text_comes_back(texts, separator):
    rows = [[str(number), text] for number, text in enumerate(texts)]
    assert read(saved([["id", "comment"], *rows], delimiter=separator)) == (["id", "comment"], rows)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('id,comment\n1,fine\n2,"never closed\n3,lost\n', "line 3: a quotation mark is not closed"),
        ("id,comment\n1,café\n".encode("cp1252"), "not UTF-8"),
        ("id,comment\n1,fine\n".encode("utf-16"), "not UTF-8"),
        ("id,comment\n1,fine\n".encode("utf-16-le"), "not UTF-8"),
        ("id,comment\n1," + "x" * 140_000, "line 2: a cell is over 131,072"),
        ("id,comment\n" + "x" * (MAX_LINE_LENGTH + 1), "line 2: it is over 1,000,000"),
        ("comment" + ",x" * MAX_COLUMNS, "line 1: there are more than 2,000 columns"),
    ],
    ids=range(7),
)
def test_a_fault_is_named(content, message):
    with pytest.raises(SemcoreError, match=message):
        read(content)
