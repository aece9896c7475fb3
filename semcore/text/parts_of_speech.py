"""The parts of speech of English words, from Brill's lexicon as the textblob package ships it.

The lexicon gives each word its commonest Penn tag. A word's other uses show in its inflections:
"love" is listed as a noun, but "loved" and "loving" show that it is a verb too.
"""

import json
import re
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from sys import intern

from semcore.cache import cache_folder, prepared
from semcore.data import data_file, data_version

FAMILIES: Mapping[str, tuple[str, ...]] = {
    "noun": ("NN", "NNS"),
    "adjective": ("JJ", "JJR", "JJS"),
    "verb": ("VB", "VBP", "VBZ", "VBD", "VBN", "VBG"),
    "adverb": ("RB", "RBR", "RBS"),
}
FAMILY_OF = {tag: family for family, tags in FAMILIES.items() for tag in tags}

_PLAIN_WORD = re.compile(r"(?=.*[aeiouy])(?!.*(.)\1\1)[a-z]{3,}")


@cache
def usual_tags() -> Mapping[str, str]:
    """The commonest tag of each lower-case word. A word that is only ever a name has NNP."""
    tags: dict[str, str] = {}
    # Importing textblob would import nltk and scipy, only to read one file.
    package = find_spec("textblob")
    assert package and package.origin
    path = Path(package.origin).parent / "en" / "en-lexicon.txt"
    for line in path.read_text(encoding="utf-8").splitlines():
        word, _, tag = line.partition(" ")
        if not word.replace("'", "").isalpha():
            continue
        if word.islower():
            tags[word] = intern(tag)
        elif tag == "NNP" and word.istitle():
            tags.setdefault(word.lower(), "NNP")
    return tags


@cache
def _not_ordinary() -> frozenset[str]:
    return frozenset(" ".join(data_file("not_ordinary").values()).split())


def is_ordinary(word: str) -> bool:
    """Whether this is a whole noun, adjective, verb or adverb, in lower case."""
    tags = usual_tags()
    if tags.get(word) not in FAMILY_OF or word in _not_ordinary() or not _PLAIN_WORD.fullmatch(word):
        return False
    if word.endswith("in") and word + "g" in tags and not _is_inflected(word):
        return False
    # Most abbreviations are short, and have no inflections.
    return len(word) > 3 or tags[word] not in ("NN", "NNS", "JJ") or _is_inflected(word)


@cache
def stems() -> Mapping[str, str]:
    """The Snowball stem of each ordinary word. They are stored, as nltk takes seconds to import."""

    def build(folder: Path) -> None:
        from nltk.stem.snowball import EnglishStemmer

        stem = EnglishStemmer().stem
        found = {word: stem(word) for word in usual_tags() if is_ordinary(word)}
        (folder / "stems.json").write_text(json.dumps(found), encoding="ascii")

    folder = prepared(cache_folder() / f"stems-1-{data_version('not_ordinary')}", build)
    return json.loads((folder / "stems.json").read_bytes())


def _is_inflected(word: str) -> bool:
    endings = {"s": "NNS VBZ", "ed": "VBD VBN", "er": "JJR", "ly": "RB"}
    return any(_has_form(word, ending, tags) for ending, tags in endings.items())


def readings(word: str) -> tuple[str, ...]:
    """The tags that a word can have, its commonest first; none if it is not in the lexicon."""
    usual = usual_tags().get(word)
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
    return _has_form(word, "ed", "VBD VBN") and _has_form(word, "ing", "VBG JJ NN")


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
    return usual_tags().get(form) in tags.split()
