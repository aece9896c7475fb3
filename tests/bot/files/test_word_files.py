from io import BytesIO

import pytest

from bot.files.upload import MAX_FILE_ROWS, Attachment
from bot.files.words import words_in
from semcore import SemcoreError

WORDS = ["otter", "ice cream", "null", "New York", "café"]


def read(content, name="words.txt"):
    return words_in(Attachment(name, lambda: BytesIO(content.encode())))


def table(header, cells):
    return "\n".join(
        [*header, *(cells.format(word=word, n=n, kind="ab"[n % 2]) for n, word in enumerate(WORDS))]
    )


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(WORDS),
        "\ufeff" + "\r\n\r\n".join(WORDS),
        ", ".join(WORDS) + ".",
        "otter; ice cream; null\nNew York; café",
        table([], "{n}. {word}"),
        table([], "- “{word}”"),
        table(["Word"], "{word}"),
        table(["# Exported in May", "word"], "{word}"),
        table(["# Exported in May"], "{word}"),
        table(["My list", "", "id;kind;term"], "{n};{kind};{word}"),
        table(["Values,", "animal,count"], "{word},{n}") + "\nTotal,10",
        table([], "{word}\t{n}"),
        table(["animal,kind"], "{word},{kind}"),
    ],
)
def test_every_form_gives_the_same_words(content):
    assert read(content) == WORDS


def test_a_line_with_no_commas_is_split_at_its_spaces():
    assert read("otter badger fox") == ["otter", "badger", "fox"]


def test_word_and_total_can_be_words():
    assert read("letter\nword\nTotal") == ["letter", "word", "Total"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("1\n2\n", "no words"),
        ('{"a": 1}', "is JSON"),
        ("a\n" * (MAX_FILE_ROWS + 1), "100,000"),
    ],
    ids=range(4),
)
def test_a_refusal_names_the_cause(content, cause):
    with pytest.raises(SemcoreError, match=cause):
        read(content)


def test_sim_and_cluster_take_a_file(send):
    scores = send("w.txt", "joy\ngrief\n", "/sim good, happy | bad, sad").reply.data.scores
    assert scores["joy"] > 0 > scores["grief"]
    clusters = send(
        "w.csv", "word\ndog\ncat\nhorse\nviolin\ncello\nflute", "/cluster k: 2"
    ).reply.data.clusters
    assert sorted(sorted(each.words) for each in clusters) == [
        ["cat", "dog", "horse"],
        ["cello", "flute", "violin"],
    ]


def test_lines_of_several_words_are_split_unless_they_are_phrases(send):
    runs = "dog cat horse\napple pear plum"
    assert read(runs) == runs.split()
    assert list(send("w.txt", runs, "/sim good | bad | column: 1").reply.data.scores) == runs.split("\n")
    for phrases in (["ice cream", "hot dog"], ["kick the bucket", "spill the beans"]):
        assert read("\n".join(phrases)) == phrases


def test_the_and_before_the_last_word_is_dropped():
    assert read("cat, dog, and horse") == ["cat", "dog", "horse"]


@pytest.mark.parametrize("header", ["Participant,Response", "Who,Answer", "Respondent,Pet"])
def test_answers_are_read_and_not_the_people_who_gave_them(header):
    assert read(f"{header}\nAnna,dog\nBen,cat\nCarl,fox") == ["dog", "cat", "fox"]


@pytest.mark.parametrize("caption", ["/sim column: fruit | good | bad", "/null good | bad column: B"])
def test_a_column_can_be_chosen(send, caption):
    content = "Animals,Fruit\ndog,apple\ncat,pear\nhorse,plum"
    assert list(send("w.csv", content, caption).reply.data.scores) == ["apple", "pear", "plum"]
    assert "Its columns are: Animals, Fruit" in send("w.csv", content, "/cluster column: Cars").text
