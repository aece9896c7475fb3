"""Which parts of speech the `$` of a template sentence can take, judged by the words around it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from semcore.errors import SemcoreError
from semcore.text.parts_of_speech import FAMILY_OF, usual_tags

MAX_TEMPLATE_LENGTH = 300

Tags = tuple[str, ...]

_TOKEN = re.compile(r"\$|n't|'[a-z]+|[a-z]+?(?=n't)|\w+|[.,;:!?]")
_NOUNS = ("NN", "NNS")
_ADJECTIVES = ("JJ", "JJR")
_PREDICATES = (*_ADJECTIVES, "VBG", "VBN")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_BE = _words("am is are was were be been being 'm 're ai")
_LINKING = _words(
    """feel feels felt feeling seem seems seemed look looks looked looking sound sounds sounded become becomes
    became becoming appear appears appeared remain remains remained stay stays stayed smell smells smelled
    taste tastes tasted get gets got getting"""
)
_CAUSING = _words("make makes made find finds found keep keeps kept leave leaves left consider considers")
_AUXILIARIES = _words("do does did 'll 'd ca wo sha cannot please dont cant wont didnt doesnt gonna wanna")
_HAVE = _words("have has had 've")
_TAKING_AN_OBJECT = _words(
    """like likes liked love loves loved hate hates hated want wants wanted need needs needed enjoy enjoys
    enjoyed prefer prefers buy buys bought sell sells sold see sees saw eat eats ate drink drinks drank fear
    fears use uses used make makes made find finds found cause causes caused bring brings brought take takes
    took give gives gave own owns wear wears wore study studies avoid avoids miss misses"""
)
_DEGREE = _words("very so too quite rather extremely fairly pretty somewhat more most less least how")
_OBJECTS = _words("me him us them it you myself himself herself themselves")
_PLURAL_DETERMINERS = _words("these those many several few both two three four five six ten")
_SINGULAR_DETERMINERS = _words("a an each every another one")
# After these, "to" leads to a place or a person and not to a verb.
_BEFORE_PREPOSITION_TO = _words(
    """go goes went gone come comes came walk walks walked drive drove travel travelled traveled move moved
    belong belongs listen listens listened talk talks talked speak spoke lead leads led back next close
    similar due according addicted allergic married related compared"""
)


class Token(NamedTuple):
    word: str
    tag: str

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_verb(self) -> bool:
        return self.tag in ("MD", "VB", "VBP", "VBZ", "VBD")

    @property
    def starts_object(self) -> bool:
        return self.tag in ("DT", "PRP$") or self.word in _OBJECTS


_EDGE = Token("", ".")


def slot_tags(template: str) -> Tags:
    """The Penn tags that fit the slot, the likeliest first; none if the sentence does not narrow it."""
    if len(template) > MAX_TEMPLATE_LENGTH:
        raise SemcoreError(f"The template is longer than the {MAX_TEMPLATE_LENGTH} characters allowed.")
    if (slots := template.count("$")) != 1:
        raise SemcoreError(
            f"The template needs exactly one $ where the word goes, as in “I am $”; it has {slots or 'none'}."
        )
    tokens = _TOKEN.findall(template.lower().replace("’", "'"))
    at = tokens.index("$")
    tagged = [Token(token, _tag(token)) for token in tokens]
    return _fitting([_EDGE, _EDGE, _EDGE, *tagged[:at]], [*tagged[at + 1 :], _EDGE][0])


def _tag(token: str) -> str:
    if token == "i":
        return "PRP"
    if token in ".,;:!?":
        return "."
    # The lexicon has these as nouns, as in "this morning", but next to a slot they tell the time.
    if token in ("today", "tonight", "tomorrow", "yesterday"):
        return "RB"
    return "CD" if token.isdigit() else usual_tags().get(token, "NN")


def _fitting(before: Sequence[Token], after: Token) -> Tags:
    earlier, previous = before[-2:]
    if previous.word in _DEGREE:
        wider = _fitting(before[:-1], after)
        return ("RB", "JJ") if wider[:1] == ("RB",) else ("JJ",) if "JJ" in wider else ("JJ", "RB")
    if previous.word in ("not", "n't") or (previous.tag == "RB" and previous.word not in ("there", "here")):
        return _fitting(before[:-1], after)
    if previous.tag == "CC" and earlier.tag in FAMILY_OF:
        return _PREDICATES if earlier.tag == "VBN" else (earlier.tag,)
    if previous.word == "to":
        return (*_NOUNS, "VB") if earlier.word in _BEFORE_PREPOSITION_TO else ("VB",)
    if previous.word == "'s" and earlier.tag in ("PRP", "DT", "IN", "EX"):
        return _after_linking_verb(earlier, after)
    if (
        previous.tag == "MD"
        or previous.word in _AUXILIARIES
        or (earlier.word, previous.word) == ("let", "'s")
    ):
        return ("RB",) if after.tag == "VB" else ("VB",)
    if previous.word in _BE or previous.word in _LINKING:
        return _after_linking_verb(earlier, after)
    if previous.word in _HAVE:
        return ("VBN",) if after.starts_object else (*_NOUNS, "VBN")
    if previous.word in ("this", "that") and earlier.tag.startswith("VB") and after.tag == ".":
        return ("NN", "RB")
    if previous.tag in ("DT", "PRP$", "CD", "JJ", "JJR", "JJS") or previous.word == "'s":
        return _in_noun_phrase(previous, after)
    if previous.tag == "PRP":
        return _after_pronoun(before, after)
    if after.is_noun:
        return _ADJECTIVES
    if previous.word in _TAKING_AN_OBJECT or previous.tag == "IN":
        return (*_NOUNS, "VBG")
    if previous.tag.startswith("VB"):
        return ("RB", *_NOUNS, "VBG")
    if previous.is_noun:
        if any(token.is_verb for token in before):
            return ("RB", *_NOUNS)
        return ("VBP", "VBD") if previous.tag == "NNS" else ("VBZ", "VBD", *_NOUNS)
    if after.is_verb:
        return ("NNS",) if after.word in ("are", "were") else ("NN", "VBG", "NNS")
    return ("VB",) if after.starts_object else ()


def _after_linking_verb(subject: Token, after: Token) -> Tags:
    if subject.word == "there":
        return _NOUNS
    if after.tag in ("JJ", "VBG", "VBN"):
        return ("RB",)
    if after.word in ("by", "than"):
        return ("VBN",) if after.word == "by" else ("JJR",)
    return ("VBG",) if after.starts_object else _PREDICATES


def _in_noun_phrase(previous: Token, after: Token) -> Tags:
    if after.is_noun or after.tag == "JJ":
        return (*_ADJECTIVES, "JJS")
    if previous.word in _PLURAL_DETERMINERS or after.word in ("are", "were"):
        return ("NNS",)
    return ("NN",) if previous.word in _SINGULAR_DETERMINERS or after.tag == "VBZ" else _NOUNS


def _after_pronoun(before: Sequence[Token], after: Token) -> Tags:
    opening, earlier, pronoun = before[-3:]
    if earlier.word in _BE or earlier.word in _CAUSING:
        return (*_PREDICATES, "VB") if earlier.word in _CAUSING else _PREDICATES
    is_question = earlier.tag == "MD" or (earlier.word in _AUXILIARIES and opening.tag[0] in ".W")
    if is_question or earlier.word in ("let", "n't"):
        return ("VB",)
    is_object = pronoun.word in _OBJECTS and (earlier.tag.startswith("VB") or earlier.tag in ("IN", "TO"))
    if is_object or after.is_verb:
        return ("RB",)
    return ("VBZ", "VBD") if pronoun.word in ("he", "she", "it") else ("VBP", "VBD")
