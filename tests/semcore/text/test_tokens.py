import pytest
from hypothesis import given
from hypothesis import strategies as st

from semcore.text.passages import read_paragraphs
from semcore.text.tokens import plain_words, tokenize


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("I AM Terrified", "i am terrified"),
        ("sooo saaaad", "so sad"),
        ("feeling goooood", "feeling good"),
        ("happyyy", "happy"),
        ("hahahaha loooool", "haha lol"),
        ("#heartbroken", "# heartbroken"),
        ("#WorstDayEver", "# worst day ever"),
        ("#worstdayever", "# worst day ever"),
        ("ｈａｐｐｙ 𝐬𝐚𝐝", "happy sad"),
        ("fish &amp; chips", "fish chips"),
        ("late:((( again", "late :( again"),
        ("at 10:30 (see above): fine", "at 10:30 ( see above ) : fine"),
        ("out😭😭", "out 😭 😭"),
        ("👍🏽 ❤️", "👍 ❤"),
        ("🍕", "pizza"),
        ("so 😶", "so"),
        ("Мне ТАК одиноко", "мне так одиноко"),
    ],
)
def test_chat_spellings_become_plain_words(typed, plain):
    assert plain_words(typed) == plain.split()


@pytest.mark.parametrize(
    "typed",
    ["didn't", "didn’t", "didnt", "DIDNT", "didn`t", "didn´t", "did'nt", "did n't", "didn t", "did nt"],
)
def test_a_contraction_is_one_word_in_any_spelling(typed):
    assert plain_words(f"I {typed} go, I {typed}") == ["i", "didn't", "go", ",", "i", "didn't"]


@pytest.mark.parametrize(
    "noise",
    [
        "https://example.org/sad?x=angry",
        "www.happy.net",
        "angry.com/news",
        "@sad_panda",
        "joy@example.org",
        "`raise Panic()`",
        "\n```\nkill(child)\nfail()\n```\n",
    ],
)
def test_links_mentions_and_code_are_not_prose(noise):
    assert plain_words(f"see {noise} later") == ["see", "later"]


def test_each_line_with_words_is_a_paragraph_as_typed():
    paragraphs = read_paragraphs("  One | two ;)\r\n\n?!\nhttps://example.org\nthree")
    assert [line for line, _ in paragraphs] == ["One | two ;)", "three"]


@pytest.mark.parametrize("joint", [" ", ", ", ". "])
def test_a_long_paragraph_is_cut_into_passages_that_lose_no_word(joint):
    words = [f"w{number}" for number in range(700)]
    ((_, passages),) = read_paragraphs(joint.join(words))
    assert [word for passage in passages for word in passage.words if word.isalnum()] == words
    assert max(len(passage.words) for passage in passages) <= 70


@given(st.text(st.characters(max_codepoint=127)))
def test_ascii_is_read_alike_beside_other_scripts(text):
    assert tokenize(f"{text} é")[1] == [*tokenize(f"{text} e")[1][:-1], "é"]
