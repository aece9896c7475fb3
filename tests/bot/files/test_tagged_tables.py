from io import BytesIO

import openpyxl
import pytest

from bot.commands.request import JobCancelled, Request
from bot.commands.tag_file import tag_file
from bot.files import document
from bot.files.texts import MAX_PIECE_LENGTH, pieces
from bot.files.upload import Attachment
from semcore import SemcoreError

TEXTS = ["I am so happy, thank you", "I am furious", "The bus leaves from stop 4 at noon"]
CLEAN = 'id,name,comment,change\n1,Ann,"{}",-0.4\n2,Bo,{},3\n3,Cy,{},\n'.format(*TEXTS)
ADDED = ["tag", "score", "valence", "evidence"]
FILLER = "The bus leaves at noon. "


def workbook(**sheets):
    book, stream = openpyxl.Workbook(write_only=True), BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def test_the_table_comes_back_with_the_engines_results(send, minilm):
    sent = send("survey.csv", CLEAN)
    header, *rows = sent.rows
    assert header == ["id", "name", "comment", "change", *ADDED]
    assert rows[0][:4] == ["1", "Ann", TEXTS[0], "-0.4"]
    for row, result in zip(rows, minilm.tag_many(TEXTS), strict=True):
        only = result.paragraphs[0]
        assert row[4:] == [only.tag or "", str(only.score), str(only.valence), ", ".join(result.evidence)]
    assert sent.column("tag")[1:] == ["angry", ""]
    chart, table, _ = sent.reply.files
    assert (chart.name, table.name) == ("survey-tags.png", "survey-tagged.csv")
    assert chart.stream().read().startswith(b"\x89PNG")
    assert table.stream().read().startswith(b"\xef\xbb\xbfid,")
    assert "Tagged 3 rows" in sent.text
    assert (sent.reply.data["tags"]["angry"], sent.reply.data["unclear"]) == (1, 1)


def test_other_forms_give_the_same_file(send):
    clean = send("a.csv", CLEAN).rows
    cells = [row[:4] for row in clean]
    semicolons = "\ufeffSpring survey\r\n\r\n" + "\r\n;;;\r\n".join(map(";".join, cells))
    offset = [[], *([None, *row] for row in cells)]
    forms = {
        "a.csv": semicolons,
        "a.txt": "\n".join(map("\t".join, cells)),
        "no suffix": workbook(Notes=[["These answers were collected in the spring."]], Data=offset),
    }
    for name, content in forms.items():
        assert send(name, content).rows == clean, name


def test_no_row_is_lost_or_reordered(send):
    texts = ["so sad", "", "?!", "two\nlines of joy", "so sad", "https://example.com"] * 150
    sent = send("a.csv", "n,text\n" + "".join(f'{n},"{text}"\n' for n, text in enumerate(texts)))
    assert [row[:2] for row in sent.rows[1:]] == [[str(n), text] for n, text in enumerate(texts)]
    assert set(sent.column("tag")[::6]) == {"sad"}
    assert sent.rows[2][2:] == ["", "", "", ""]
    assert "450 rows with no words" in sent.text


def test_cells_beyond_the_header_are_kept_and_read(send):
    sent = send("a.csv", "id,comment\n1,fine\n2,Well, I am furious\n3,okay\n")
    assert sent.rows[2][:4] == ["2", "Well", "I am furious", "angry"]
    assert "1 row had more cells than the header, first on line 3" in sent.text


def test_no_cell_can_run_as_a_formula(send):
    sent = send("a.csv", "=id,text,change\n1,=A1 so happy,-0.4\n2,@ann so sad,+3\n3,-angry,1\n4,+joy,2\n")
    assert sent.column("text") == ["'=A1 so happy", "'@ann so sad", "'-angry", "'+joy"]
    assert sent.column("change")[:2] == ["-0.4", "+3"]
    assert sent.rows[0][0] == "'=id"
    assert float(sent.column("valence")[1]) < 0


def test_the_users_own_tag_and_score_columns_are_kept(send):
    sent = send("a.csv", "text,Tag,score,score_2\nI am furious,mine,7,8\n")
    assert sent.rows[0] == ["text", "Tag", "score", "score_2", "tag_2", "score_3", "valence", "evidence"]
    assert sent.rows[1][1:5] == ["mine", "7", "8", "angry"]
    assert "mine are named tag_2, score_3" in sent.text


TWO_TEXTS = "id,What went well today?,url,worst\n" + "".join(
    f"{n},I was so happy on day {n} of the trip,https://example.com/{n}/a/long/way,I am furious {n}\n"
    for n in range(4)
)


@pytest.mark.parametrize("column", ["worst", "WORST", "4", "D", "“worst”"])
def test_a_column_can_be_named(send, column):
    assert set(send("a.csv", TWO_TEXTS, f"/tag column: {column}").column("tag")) == {"angry"}


def test_the_column_with_most_to_read_is_found_and_the_other_is_offered(send):
    sent = send("a.csv", TWO_TEXTS)
    assert "Text from What went well today?" in sent.text
    assert "There is also text in worst" in sent.text


def test_own_tags_apply(send):
    sent = send("a.tsv", "text\nThe soup was salty\nThe train was late\n", "/tag tags: food, travel")
    assert sent.column("tag") == ["food", "travel"]


def test_plain_text_is_tagged_line_by_line_whatever_its_punctuation(send):
    sent = send("diary.txt", '"Never again, I said\r\n\r\nWell, I am furious\r\nOh, dear; so sad\r\n')
    assert sent.column("line") == ["1", "3", "4"]
    assert sent.column("text")[:2] == ['"Never again, I said', "Well, I am furious"]
    assert sent.column("tag")[1:] == ["angry", "sad"]


def test_the_end_of_a_very_long_cell_is_read(send):
    text = FILLER * 400 + "I am furious."
    sent = send("a.csv", f"id,text\n1,{text}\n")
    assert sent.rows[1][1:3] == [text, "angry"]


def test_a_very_long_line_becomes_rows_with_the_same_number(send):
    text = FILLER * 400 + "I am furious."
    sent = send("a.txt", text)
    assert sent.column("line") == ["1", "1"]
    assert " ".join(sent.column("text")) == text
    assert sent.column("tag")[-1] == "angry"


@pytest.mark.parametrize("unit", ["One sentence. ", "word ", "x", "文。"])
def test_pieces_are_short_and_add_up_to_the_text(unit):
    parts = list(pieces(unit * 70_000))
    assert "".join(parts) == unit * 70_000
    assert max(map(len, parts)) <= MAX_PIECE_LENGTH
    assert parts[0].rstrip().endswith(unit.rstrip())


@pytest.mark.parametrize(
    ("name", "content", "caption", "message"),
    [
        ("a.csv", "", "/tag", "a.csv is empty"),
        ("a.txt", "\n \n", "/tag", "no words to tag"),
        ("a.csv", "id,text\n", "/tag", "a header and no rows"),
        ("a.csv", "a,b\n1,2\n3,4\n", "/tag", "No column of a.csv holds text"),
        ("a.csv", CLEAN, "/tag column: coment", "Did you mean “comment”?"),
        ("a", b"%PDF-1.7", "/tag", "is a PDF"),
        ("a.docx", b"PK\x03\x04", "/tag", "is damaged"),
        ("messages.html", "<!DOCTYPE html><html>", "/tag", "export it again as JSON"),
    ],
)
def test_a_refusal_names_the_cause(send, name, content, caption, message):
    sent = send(name, content, caption)
    assert sent.reply.is_error
    assert message in sent.text


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_the_row_limit_is_exact_and_comes_before_any_tagging(send, name):
    content = ("text\n" if name == "a.csv" else "") + "so sad\n" * 5
    assert len(send(name, content, max_rows=5).rows) == 6
    lines = []
    assert "more than 4 " in send(name, content, progress=lines.append, max_rows=4).text
    assert set(lines) == {"Reading the file"}


def test_the_content_limit_binds_only_a_server(send, monkeypatch):
    monkeypatch.setattr(document, "MAX_CONTENT_BYTES", 50)
    assert "MB of content" in send("a.csv", CLEAN).text
    assert len(send("a.csv", CLEAN, max_rows=None).rows) == 4


@pytest.mark.parametrize("stage", ["Reading", "Tagging: 0 of 900 rows", "Tagging: 400 of"])
def test_every_stage_can_be_cancelled(send, stage):
    seen = []

    def progress(line):
        seen.append(line)
        if line.startswith(stage) and len(seen) > 12:
            raise JobCancelled

    sent = send("a.xlsx", workbook(Data=[["text"], *[["so sad"]] * 900]), progress=progress)
    assert (sent.text, sent.reply.files) == ("Cancelled.", ())
    assert seen[-1].startswith(stage)


def test_the_sheets_that_were_not_read_are_named_and_can_be_chosen(send, services, minilm):
    book = workbook(Jan=[["comment"], *zip(TEXTS)], Feb=[["comment"], ["So sad"]], Blank=[])
    assert "Sheets not read: Feb; choose with sheet:" in send("a.xlsx", book).text

    def tagged(content, sheet):
        request = Request(services, "tag", "", attachment=Attachment("a.xlsx", lambda: BytesIO(content)))
        return tag_file(request, minilm, None, {"sheet": sheet}, (), ()).data

    assert tagged(book, "feb")["tags"] == {"sad": 1}
    with pytest.raises(SemcoreError, match="Choose from: Jan, Feb"):
        tagged(book, "Mar")
    with pytest.raises(SemcoreError, match="not a workbook"):
        tagged(CLEAN.encode(), "Jan")


@pytest.mark.parametrize(
    "first", ["Good food, bad service", "Lovely, thanks", "too slow, sorry", "Well, I left"]
)
def test_a_comma_in_every_line_of_prose_is_no_separator(send, first):
    texts = [first, "I am furious, really", "Nice place, will return"]
    assert [row[0] for row in send("a.csv", "\n".join(texts)).rows[1:]] == texts


@pytest.mark.parametrize("header", ["who, said", "Who, What they said", "the guest, comment"])
def test_a_table_may_have_a_space_after_each_comma(send, header):
    rows = send("a.csv", f"{header}\nAnn, I am so furious\nBo, What a lovely day").rows
    assert [row[0] for row in rows[1:]] == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("answers", "details"),
    [
        ("How was your visit?", "Address"),
        ("How was your visit?", "Branch"),
        ("Visit", "address_line_1"),
        ("What do you think of the name?", "What is your full name?"),
    ],
)
def test_a_forms_answers_win_over_its_details(send, answers, details):
    rows = [f"{n} Long Meadow Road Surrey,{said}" for n, said in enumerate(["awful", "Loved it", "so dull"])]
    assert f"Text from {answers}." in send("a.csv", "\n".join([f"{details},{answers}", *rows])).text
