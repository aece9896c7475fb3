import pytest

from semcore.text.negation import find_negation
from semcore.text.tokens import plain_words


def denied(text):
    words = plain_words(text)
    return {words[at] for at in find_negation(words).denied}


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("I am not happy", "happy"),
        ("No regrets about moving", "regrets"),
        ("Nobody trusts me", "trusts"),
        ("The soup was far from tasty", "tasty"),
        ("It was neither clean nor friendly", "friendly"),
        ("I am not, to be honest, pleased", "pleased"),
        ("I wouldn't say that the long walk back to the hotel was pleasant", "pleasant"),
        ("I don't think, after all these years, that the plan is good", "good"),
        ("I doubt it will be fun", "fun"),
        ("It's not that I'm unhappy", "unhappy"),
        ("I expected it to be awful, but it wasn't", "awful"),
        ("I thought it would be great. I was wrong.", "great"),
        ("Did I enjoy it? No.", "enjoy"),
        ("It was not exactly what I would call pleasant", "pleasant"),
        ("I'd be lying if I said it was good", "good"),
        ("Everyone says it's great, but I disagree", "great"),
        ("It was great... not!", "great"),
        ("The stay was anything but restful", "restful"),
        ("I wish I were happy", "happy"),
        ("It was supposed to be fun.", "fun"),
    ],
)
def test_a_negation_reaches_its_word(text, word):
    assert word in denied(text)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("I'm not scared, I'm furious", "furious"),
        ("im not scared im furious", "furious"),
        ("It wasn't cheap but lovely", "lovely"),
        ("I can't sleep because I'm excited", "excited"),
        ("I don't know why I'm sad", "sad"),
        ("No, I'm happy", "happy"),
        ("I couldn't be happier", "happier"),
        ("I can't stop crying", "crying"),
        ("I have never felt so alive", "alive"),
        ("I can't thank you enough", "thank"),
        ("It was not only cheap", "cheap"),
        ("Isn't it lovely?", "lovely"),
        ("I can't say I wasn't pleased", "pleased"),
        ("I didn't expect to enjoy it, but I did", "enjoy"),
        ("It was supposed to be fun, and it was", "fun"),
        ("I can't deny that it was good", "good"),
        ("not gonna lie that was awful", "awful"),
        ("It was nothing short of brilliant", "brilliant"),
        ("I wish you a happy birthday", "happy"),
    ],
)
def test_and_no_further(text, word):
    assert word not in denied(text)
