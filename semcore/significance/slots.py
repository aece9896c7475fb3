"""Which parts of speech the `$` of a template sentence can take, judged by the words around it."""

import re

from semcore.errors import SemcoreError
from semcore.lexicon import FAMILY_OF, lexicon

MAX_TEMPLATE_LENGTH = 300

Tags = tuple[str, ...]

_TOKEN = re.compile(r"\$|n't|'[a-z]+|[a-z]+?(?=n't)|\w+|[.,;:!?]")
_EDGE = ("", ".")
_NOUNS = ("NN", "NNS")
_ADJECTIVES = ("JJ", "JJR")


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
    tagged = [(token, _tag(token)) for token in tokens]
    return _fitting([_EDGE, _EDGE, *tagged[:at]], [*tagged[at + 1 :], _EDGE][0])


def _tag(token: str) -> str:
    if token == "i":
        return "PRP"
    if token in ".,;:!?":
        return "."
    return "CD" if token.isdigit() else lexicon().get(token, "NN")


def _fitting(before: list[tuple[str, str]], after: tuple[str, str]) -> Tags:
    (earlier, earlier_tag), (word, tag) = before[-2:]
    next_word, next_tag = after
    noun_follows = next_tag.startswith("NN")
    verb_follows = next_tag in ("MD", "VB", "VBP", "VBZ", "VBD")

    if word in _DEGREE:
        wider = _fitting(before[:-1], after)
        return ("RB", "JJ") if wider[:1] == ("RB",) else ("JJ", "RB") if "JJ" not in wider else ("JJ",)
    if word in ("not", "n't") or (tag == "RB" and word not in ("there", "here")):
        return _fitting(before[:-1], after)
    if tag == "CC" and earlier_tag in FAMILY_OF:
        return (earlier_tag,)
    if word == "to":
        if verb_follows:
            return ("VB", "RB")
        return (*_NOUNS, "VB") if earlier in _BEFORE_PREPOSITION_TO else ("VB",)
    if tag == "MD" or word in _AUXILIARIES or (word, earlier) == ("'s", "let"):
        return ("RB",) if next_tag == "VB" and next_word not in _BE else ("VB",)
    if word in _BE or word in _LINKING or (word == "'s" and earlier_tag in ("PRP", "DT", "IN")):
        if next_tag in ("JJ", "VBG", "VBN"):
            return ("RB",)
        if next_word in ("by", "than"):
            return ("VBN",) if next_word == "by" else ("JJR",)
        if earlier == "there":
            return _NOUNS
        return ("VBG",) if next_tag in ("DT", "PRP$") else (*_ADJECTIVES, "VBG", "VBN")
    if word in _HAVE:
        return ("VBN",) if next_tag in ("DT", "PRP", "PRP$") else (*_NOUNS, "VBN")
    if tag in ("DT", "PRP$", "CD", "JJ", "JJR", "JJS") or word == "'s":
        if noun_follows or next_tag == "JJ":
            return ("JJ", "JJR", "JJS")
        if word in _PLURAL_DETERMINERS or next_word in ("are", "were"):
            return ("NNS",)
        return ("NN",) if word in _SINGULAR_DETERMINERS or next_tag == "VBZ" else _NOUNS
    if word in _OBJECTS and (earlier_tag.startswith("VB") or earlier_tag == "IN"):
        if earlier in _BE or earlier in _CAUSING:
            return (*_ADJECTIVES, "VB")
        return ("VB",) if earlier in _AUXILIARIES or earlier == "let" else ("RB",)
    if tag == "PRP":
        if earlier in _BE:
            return (*_ADJECTIVES, "VBG", "VBN")
        if earlier_tag == "MD" or earlier in _AUXILIARIES:
            return ("VB",)
        if verb_follows:
            return ("RB",)
        return ("VBZ", "VBD") if word in ("he", "she", "it") else ("VBP", "VBD")
    if tag == "IN":
        return _ADJECTIVES if noun_follows else (*_NOUNS, "VBG")
    if tag.startswith("VB"):
        if noun_follows:
            return _ADJECTIVES
        return (*_NOUNS, "RB", "VBG") if word in _TAKING_AN_OBJECT else ("RB", *_NOUNS, "VBG")
    if tag.startswith("NN"):
        if any(tag in ("VB", "VBP", "VBZ", "VBD") for _, tag in before):
            return ("RB", *_NOUNS)
        return ("VBP", "VBD") if tag == "NNS" else ("VBZ", "VBD", *_NOUNS)
    if verb_follows:
        return ("NNS",) if next_word in ("are", "were") else ("NN", "VBG", "NNS")
    if noun_follows:
        return _ADJECTIVES
    return ("VB",) if next_tag in ("DT", "PRP$") or next_word in _OBJECTS else ()
