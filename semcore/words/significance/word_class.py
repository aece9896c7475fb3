"""The part of speech that a null pool takes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from semcore.errors import SemcoreError
from semcore.text.parts_of_speech import FAMILIES, FAMILY_OF, readings
from semcore.words.significance.slots import Tags

_CLASS_NAMES = {
    "NN": "singular nouns",
    "NNS": "plural nouns",
    "JJ": "adjectives",
    "JJR": "comparative adjectives",
    "JJS": "superlative adjectives",
    "VB": "base verbs",
    "VBP": "present-tense verbs",
    "VBZ": "third-person verbs",
    "VBD": "past-tense verbs",
    "VBN": "past participles",
    "VBG": "-ing verbs",
    "RB": "adverbs",
    "RBR": "comparative adverbs",
    "RBS": "superlative adverbs",
}
_TAG_OF_NAME = {name.removesuffix("s"): tag for tag, name in _CLASS_NAMES.items()}
_SHORT_NAMES = {"n": "noun", "adj": "adjective", "v": "verb", "adv": "adverb"}
_ANY = ("any", "all", "word")


@dataclass(frozen=True)
class WordClass:
    """The tag that a pool takes (None for any word), and the tags that its slot allows."""

    tag: str | None
    slot: Tags

    @classmethod
    def choose(cls, pos: str | None, slot: Tags | None, targets: Sequence[str]) -> "WordClass":
        """Go by `pos` if given, or else by the slot and the targets. `slot` is None without a template."""
        if pos and pos.strip():
            options = _named_tags(pos)
            # A plain name covers several forms, and the slot or the targets say which one is meant.
            options = tuple(tag for tag in slot or () if tag in options) or options
        elif slot is None:
            usual = {_uses(target)[:1] for target in targets}
            options = tuple(tag for tag in FAMILY_OF if (tag,) in usual)
        else:
            options = slot
        uses = map(_uses, targets) if len(options) > 1 else ()
        votes = Counter(next((tag for tag in use if tag in options), None) for use in uses)
        return cls(max(options, key=votes.__getitem__, default=None), slot or ())

    @property
    def name(self) -> str:
        return _CLASS_NAMES[self.tag] if self.tag else "words"

    @property
    def fits_slot(self) -> bool:
        return not self.slot or not self.tag or self.tag in self.slot

    def takes(self, tags: Tags) -> bool:
        """Judge a word in the sentence: it has the commonest of its tags that fits the slot."""
        judged = next((tag for tag in tags if tag in self.slot), tags[0]) if self.fits_slot else tags[0]
        # "Walk" is the same word in "to walk" and "we walk".
        return self.tag in (None, judged) or {self.tag, judged} == {"VB", "VBP"}

    def excludes(self, target: str) -> bool:
        """Whether the lexicon knows the target, and only as another kind of word."""
        families = {FAMILY_OF.get(tag) for tag in _uses(target)}
        return self.tag is not None and bool(families) and FAMILY_OF[self.tag] not in families


def _uses(target: str) -> Tags:
    tags = readings(target.lower())
    # As targets, "tired" and "worried" are meant as adjectives.
    if tags[:1] == ("VBN",):
        return ("JJ", *tags)
    if tags == ("NNP",):
        return ("NN",)
    return (*tags, "JJ") if "VBG" in tags or "VBN" in tags else tags


def _named_tags(pos: str) -> Tags:
    name = pos.strip().rstrip(".").lower()
    if name.upper() in FAMILY_OF:
        return (name.upper(),)
    name = _SHORT_NAMES.get(name, name.removesuffix("s"))
    if name not in FAMILIES and name in _TAG_OF_NAME:
        return (_TAG_OF_NAME[name],)
    if name in FAMILIES:
        return FAMILIES[name]
    if name in _ANY:
        return ()
    raise SemcoreError(
        f"“{pos.strip()[:30]}” is not a part of speech that I can test. Use noun, adjective, verb, adverb "
        f"or any, or one of the Penn tags {', '.join(FAMILY_OF)}."
    )
