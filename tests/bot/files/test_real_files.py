"""Files as other programs write them."""

import csv
import io
import zipfile
from pathlib import Path

import docx
import odfdo
import openpyxl
import pytest

from semcore.tagging import emotions

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture
def sample_file(send):
    return lambda name, caption="/tag": send(name, (SAMPLES / name).read_bytes(), caption)


def families(answer):
    return [emotions()[tag].family if tag else None for tag in answer.column("tag")]


def zipped(**parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def test_whatsapp_has_dates_senders_and_whole_messages_and_no_notices(sample_file):
    answer = sample_file("whatsapp-us.txt")
    assert [row[:3] for row in answer.rows[1:]] == [
        ["2024-03-05 08:02:00", "A", "I am so excited about the trip"],
        ["2024-03-05 08:06:00", "B", "I am scared of flying\nand I barely slept last night"],
        ["2024-03-05 21:16:00", "A", "Thank you for booking the seats"],
        ["2024-03-06 07:40:00", "B", "The gate is number 12"],
    ]
    assert "Skipped 3 records" in answer.text
    assert "ambiguous: I read them with the month before the day" in answer.text


def test_a_senders_name_is_not_read(sample_file):
    answer = sample_file("whatsapp-names.txt")
    assert families(answer) == [None, None, None, None, "anger", "joy"]
    assert "ambiguous" not in answer.text


@pytest.mark.parametrize("name", ["whatsapp-media.txt", "whatsapp.zip"])
def test_media_marks_are_not_read(sample_file, name):
    valences = sample_file(name).column("valence")
    assert [float(valence) > 0.3 for valence in valences] == [True, True]


@pytest.mark.parametrize(
    ("start", "mark"),
    [
        ("17.06.24, 21:05 - ", "<Medien ausgeschlossen>"),
        ("[17.06.24, 21:05:00] ", "\u200eBild weggelassen"),
        ("17/6/24, 9:05\u202fp.\u00a0m. - ", "IMG-20240617-WA0001.jpg (archivo adjunto)"),
        ("17/06/2024 21:05 - ", "<Mídia oculta>"),
        ("[2024-06-17, 9:05:00 PM] ", "\u200e<attached: 00000012-PHOTO.jpg>"),
        ("2024/6/17 下午9:05 - ", "<省略影音内容>"),
        ("2024. 6. 17. 오후 9:05 - ", "<미디어 파일 제외됨>"),
        ("17.6.2024 klo 21.05 - ", "<Media jätetty pois>"),
        ("١٧\u200f/٦\u200f/٢٠٢٤، ٩:٠٥ م - ", "<تم استبعاد الوسائط>"),
        ("17-06-2024 21:05 - ", "null"),
    ],
)
def test_whatsapp_in_any_locale(send, start, mark):
    lines = ['Ann changed the subject to "Plans: June"', "Ann: I am glad: really", f"Bo: {mark}", "Bo: ok"]
    answer = send("chat.txt", "".join(f"{start}{line}\r\n" for line in lines))
    assert [row[:3] for row in answer.rows[1:]] == [
        ["2024-06-17 21:05:00", "Ann", "I am glad: really"],
        ["2024-06-17 21:05:00", "Bo", "ok"],
    ]


def test_the_order_of_day_and_month_is_settled_by_the_whole_file(send):
    answer = send("chat.txt", "03/04/24, 10:00 - A: glad\n03/25/24, 10:00 - A: sad\n")
    assert answer.column("date") == ["2024-03-04 10:00:00", "2024-03-25 10:00:00"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("telegram-escape.json", ["joy", "anger"]),
        ("telegram-emoji.json", ["fear", "joy"]),
        ("messenger.json", ["anger", "joy"]),
        ("json-cells.csv", ["love", "sadness", "joy"]),
    ],
)
def test_json_as_programs_really_write_it(sample_file, name, expected):
    assert families(sample_file(name))[: len(expected)] == expected


@pytest.mark.parametrize(
    ("name", "caption"),
    [("qualtrics.csv", "/tag"), ("qualtrics.csv", "/tag column: Q2"), ("surveymonkey.csv", "/tag")],
)
def test_a_surveys_further_headers_are_no_answers(sample_file, name, caption):
    answer = sample_file(name, caption)
    assert len(answer.column("What did you think of the workshop?")) == 4
    assert "Text from What did you think of the workshop?" in answer.text


@pytest.mark.parametrize(("name", "rows"), [("excel-cp1252.csv", 5), ("utf16.csv", 3), ("forms.csv.zip", 5)])
def test_other_encodings_and_a_zip_of_one_file(sample_file, name, rows):
    answer = sample_file(name)
    assert len(answer.rows) == 1 + rows
    assert "café" in str(answer.rows)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "El niño está muy triste, ¿por qué llegó tan tarde?"),
        ("cp1252", "Très déçue, la chambre était à côté de la cuisine"),
        ("cp1252", "Die Größe war schön, aber über den Preis ärgere ich mich"),
        ("cp1252", "It cost £20 and I’m sad"),
        ("cp1250", "Byłem bardzo rozczarowany, obsługa była niemiła"),
        ("cp1254", "Oda çok kirliydi, personel ilgisiz ve kabaydı, şikayetçiyim"),
        ("cp1251", "Мне было очень грустно, потому что никто не пришёл"),
        ("cp932", "部屋がとても汚くて、本当にがっかりしました"),
        ("utf-16", "so glad 😊"),
    ],
)
def test_excels_code_pages(send, encoding, text):
    assert (
        send("a.csv", f'id;comment\r\n1;"{text}"\r\n2;ok\r\n'.encode(encoding)).column("comment")[0] == text
    )


def test_garbled_text_is_read_as_the_clean_one_and_comes_back_as_it_was(sample_file):
    answer = sample_file("mojibake.csv")
    assert all(float(valence) < 0 for valence in answer.column("valence"))
    assert answer.column("review")[0] == "I wasnâ€™t happy with the room"


def test_a_line_break_inside_a_sentence_parts_nothing(sample_file, send):
    cues, paragraph = sample_file("subtitles.srt"), sample_file("wrapped.txt")
    assert (len(cues.rows), len(paragraph.rows)) == (7, 2)
    assert float(cues.column("valence")[-1]) < 0 > float(paragraph.column("valence")[0])
    assert (
        len(send("a.txt", "The food was cold and late\nthe staff were rather rude\nNever again\n").rows) == 4
    )


def test_numbers_come_back_as_the_sheet_shows_them(sample_file, send):
    assert {"02134", "15%"} <= {cell for row in sample_file("postcodes.xlsx").rows for cell in row}
    shown = {
        "00000-0000": (21341234, "02134-1234"), "0.0%": (0.1234, "12.3%"),
        '"$"#,##0.00': (1234.5, "$1,234.50"),
        "#,##0.00\\ [$€-407]": (3, "3.00 €"), "0.00;(0.00)": (-2, "(2.00)"), "0.00E+00": (1500, "1500"),
    }  # fmt: skip
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["comment", "figure"])
    for row, (number_format, (value, _)) in enumerate(shown.items(), 2):
        book.active.append(["so glad", value])
        book.active.cell(row, 2).number_format = number_format
    book.save(stream)
    assert send("a.xlsx", stream.getvalue()).column("figure") == [text for _, text in shown.values()]


def test_no_part_of_a_cell_is_a_formula_where_the_separator_is_a_semicolon(sample_file):
    table = sample_file("semicolon-formula.csv").reply.files[1].stream().read().decode("utf-8-sig")
    parts = [cell.strip() for row in csv.reader(io.StringIO(table), delimiter=";") for cell in row]
    assert not any(part.startswith(("=", "+", "-", "@")) for part in parts)


def test_non_answers_are_left_out_of_every_figure(send, minilm):
    declined = ["NO RESPONSE.", "Prefer not to say", "No answer", "Cannot recall.", "n/a"]
    answer = send("a.csv", "\n".join(["comment", *declined, "I am so happy"]))
    assert answer.column("tag")[:5] == answer.column("valence")[:5] == [""] * 5
    assert (answer.reply.data["not_answered"], answer.reply.data["valence"]) == (
        5,
        minilm.tag("I am so happy").valence,
    )


def test_a_word_document_with_a_table(send):
    document, stream = docx.Document(), io.BytesIO()
    document.add_paragraph("I am furious")
    document.add_paragraph("")
    document.add_table(1, 1).cell(0, 0).text = "I am so lonely"
    document.save(stream)
    assert send("notes.docx", stream.getvalue()).column("tag") == ["angry", "lonely"]


def test_open_documents(send):
    def saved(document):
        stream = io.BytesIO()
        document.save(stream)
        return stream.getvalue()

    book, text, sheet = odfdo.Document("spreadsheet"), odfdo.Document("text"), odfdo.Table("Answers")
    sheet.set_values([["share", "comment"], [0, "I am furious"], [0, "I am so lonely"]])
    sheet.set_cell((0, 1), odfdo.Cell(0.15, text="15%", cell_type="percentage"))
    book.body.clear()
    book.body.append(sheet)
    text.body.append(odfdo.Paragraph("I am furious"))
    assert [row[:3] for row in send("a.ods", saved(book)).rows[1:]] == [
        ["15 %", "I am furious", "angry"],
        ["0", "I am so lonely", "lonely"],
    ]
    assert send("a.odt", saved(text)).column("tag") == ["angry"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"%PDF-1.7", "is a PDF"),
        ("a.sav", b"$FL2@(#)", "is an SPSS file"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "a Word document of the old kind"),
        ("a.zip", zipped(**{"a.csv": "x", "b.csv": "y"}), "a zip of 2 files that I could read: a.csv, b.csv"),
        ("a.zip", zipped(**{"a.jpg": "x"}), "no text, table or chat"),
        ("a.json", b'{"messages": [{"content": "glad"}]}', "another program's export"),
        ("a.json", b'{"messages": [{"text": "glad"}, {"text": oops}]}', "breaks off after message 1"),
        ("a.csv", (SAMPLES / "backslash.csv").read_bytes(), "line 3: a quotation mark"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_refused_is_refused_by_its_true_name(send, name, content, cause):
    answer = send(name, content)
    assert answer.reply.is_error
    assert cause in answer.text


def test_a_line_break_in_a_cell_does_not_part_a_denial_from_its_word(send):
    broken, whole = (send("a.csv", f'id,text\n1,"I am not at all{gap}happy today"\n') for gap in "\n ")
    assert broken.column("valence") == whole.column("valence")
    assert "\n" in broken.column("text")[0]


def test_messages_that_look_like_whatsapps_own_marks_are_kept_and_polls_and_places_are_not(send):
    kept = ["They charged me 12.50 (what a ripoff)", "<3 you all >", "I am happy <sarcasm>"]
    marks = ["POLL:\nWhere to?\nOPTION: Pizza (2 votes)", "location: https://maps.google.com/?q=1,2"]
    marks += ["IMG-20240304-WA0001.jpg (Datei angehängt)", "a.pdf • \u200e3 pages \u200edocument omitted"]
    sent = send("a.txt", "".join(f'2024년 3월 4일 오후 9:01 - Bo "B" Li: {text}\n' for text in kept + marks))
    assert [row[:3] for row in sent.rows[1:]] == [["2024-03-04 21:01:00", 'Bo "B" Li', text] for text in kept]


def test_a_tracked_insertion_is_read(send):
    document, stream = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("I was ")
    inserted = docx.oxml.OxmlElement("w:ins")
    inserted.append(paragraph.add_run("not ").element)
    paragraph._p.append(inserted)
    paragraph.add_run("happy")
    document.save(stream)
    assert send("a.docx", stream.getvalue()).column("text") == ["I was not happy"]


def test_a_transcripts_ids_comments_and_names_are_not_read(send):
    cues = "a-1\n00:01.000 --> 00:03.000\nJoy: I am furious\n\nNOTE awful\n\n"
    cues += "a-2\n00:04.000 --> 00:06.000\nA &amp; B: ok\n"
    sent = send("a.vtt", f"WEBVTT\n\n{cues}")
    assert sent.column("text") == ["Joy: I am furious", "A & B: ok"]
    assert float(sent.column("valence")[0]) < -0.5
