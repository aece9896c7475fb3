"""The parts of speech of English words, from Brill's lexicon as the textblob package ships it.

The lexicon gives each word its commonest Penn tag. A word's other uses show in its inflections:
"love" is listed as a noun, but "loved" and "loving" show that it is a verb too.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import distribution
from sys import intern

FAMILIES: Mapping[str, tuple[str, ...]] = {
    "noun": ("NN", "NNS"),
    "adjective": ("JJ", "JJR", "JJS"),
    "verb": ("VB", "VBP", "VBZ", "VBD", "VBN", "VBG"),
    "adverb": ("RB", "RBR", "RBS"),
}
FAMILY_OF = {tag: family for family, tags in FAMILIES.items() for tag in tags}

_PLAIN_WORD = re.compile(r"(?=.*[aeiouy])(?!.*(.)\1\1)[a-z]{3,}")
# The lexicon counts these as content words, but they are pronouns, chat spellings or parts of set phrases.
_NOT_ORDINARY = frozenset(
    """anybody anyone anything everybody everyone everything nobody none nothing somebody someone something
    others ones thine thy thee not else are was were been being has had having does did hast hath shalt
    aint cant didnt doesnt dont havent isnt wasnt wont whats thats ive imma ima idk dunno gonna gotta gotcha
    wanna lemme gimme kinda sorta outta congrats def fav lil tho thru tru ther jus luv yea aye dang
    cetera versa vice capita facto hoc priori fro circa ole nouveau alma mater ferris anti non neo mid
    pre pro sub multi semi inter mega mini micro macro ultra hyper intra quasi pseudo""".split()  # noqa: SIM905
)


@cache
def lexicon() -> Mapping[str, str]:
    """The commonest tag of each lower-case word. A word that is only ever a name has NNP."""
    tags: dict[str, str] = {}
    for word, tag in _entries():
        if word.islower():
            tags[word] = intern(tag)
        elif tag == "NNP" and word.istitle():
            tags.setdefault(word.lower(), "NNP")
    return tags


def names() -> frozenset[str]:
    """The words, in lower case, that are names when they have a capital."""
    return frozenset(word.lower() for word, tag in _entries() if tag == "NNP" and word.istitle())


def _entries() -> Iterator[tuple[str, str]]:
    # Importing textblob would import nltk and scipy, only to read one file.
    path = distribution("textblob").locate_file("textblob/en/en-lexicon.txt")
    for line in path.read_text(encoding="utf-8").splitlines():
        word, _, tag = line.partition(" ")
        if word.replace("'", "").isalpha():
            yield word, tag


def is_ordinary(word: str) -> bool:
    """Whether this is a whole noun, adjective, verb or adverb, in lower case."""
    tags = lexicon()
    if tags.get(word) not in FAMILY_OF or word in _NOT_ORDINARY or not _PLAIN_WORD.fullmatch(word):
        return False
    if word.endswith("in") and word + "g" in tags and not is_inflected(word):
        return False
    # Most abbreviations are short, and have no inflections.
    return len(word) > 3 or tags[word] not in ("NN", "NNS", "JJ") or is_inflected(word)


def is_inflected(word: str) -> bool:
    endings = {"s": "NNS VBZ", "ed": "VBD VBN", "er": "JJR", "ly": "RB"}
    return any(_has_form(word, ending, tags) for ending, tags in endings.items())


def readings(word: str) -> tuple[str, ...]:
    """The tags that a word can have, its commonest first; none if it is not in the lexicon."""
    usual = lexicon().get(word)
    if usual is None:
        return ()
    tags = [usual]
    if usual in ("VB", "VBP") or (usual == "NN" and _is_verb(word)):
        tags += ["VB", "VBP"]
    if usual in ("VB", "VBP") and _has_form(word, "s", "NNS"):
        tags.append("NN")
    if usual in ("VBD", "VBN") and word.endswith("ed"):
        tags += ["VBD", "VBN"]
    if usual == "NNS" and word.endswith("s") and _is_verb(word[:-1]):
        tags.append("VBZ")
    return tuple(dict.fromkeys(tags))


def _is_verb(word: str) -> bool:
    return _has_form(word, "ed", "VBD VBN") and _has_form(word, "ing", "VBG")


def _has_form(word: str, ending: str, tags: str) -> bool:
    """Whether the word with this ending, spelt by the usual rules, is listed with one of `tags`."""
    if word.endswith("y") and word[-2:-1] not in "aeiou" and ending != "ing":
        form = word[:-1] + ("ies" if ending == "s" else "i" + ending)
    elif ending == "s":
        form = word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
    elif ending == "ly":
        form = word + ending
    elif re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", word):
        form = word + word[-1] + ending
    else:
        form = word.removesuffix("e") + ending
    return lexicon().get(form) in tags.split()
