"""The null pool: a model's ordinary words, sorted by the parts of speech that they can be."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from semcore.errors import SemcoreError
from semcore.lexicon import FAMILIES, FAMILY_OF, is_ordinary, lexicon, readings
from semcore.significance.slots import Tags
from semcore.spaces.space import Space
from semcore.spaces.word_list import VECTORS_FILE, Matrix, Vocabulary, WordList, load_words, save_words
from semcore.stored import once_per_space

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
        uses = [_uses(target) for target in targets]
        if pos and pos.strip():
            options = _named_tags(pos)
            # A plain name covers several forms, and the slot or the targets say which one is meant.
            options = tuple(tag for tag in slot or () if tag in options) or options
        elif slot is None:
            options = tuple(tag for tag in FAMILY_OF if any(use[:1] == (tag,) for use in uses))
        else:
            options = slot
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


class OrdinaryWords:
    """The words with their vectors, in runs of equal tags, so that a pool is scored without copying."""

    def __init__(self, listed: WordList, runs: Sequence[tuple[Tags, slice]]) -> None:
        self._listed = listed
        self._runs = runs
        self._words = np.array(listed.words, dtype=object)
        self._lengths = np.maximum(np.sqrt(np.einsum("ij,ij->i", listed.matrix, listed.matrix)), 1e-30)

    def scored(
        self, word_class: WordClass, direction: Matrix, cosine: bool, left_out: Sequence[str]
    ) -> tuple[tuple[str, ...], NDArray[np.float64]]:
        """The words of a class, bar those `left_out` in any casing, and their scores along `direction`."""
        scores = np.empty(len(self._words), np.float32)
        kept = np.zeros(len(self._words), bool)
        for tags, run in self._runs:
            if word_class.takes(tags):
                np.matmul(self._listed.matrix[run], direction, out=scores[run])
                kept[run] = True
        index = self._listed.index
        kept[[index[word] for word in map(str.lower, left_out) if word in index]] = False
        scores = scores[kept] / self._lengths[kept] if cosine else scores[kept]
        return tuple(self._words[kept].tolist()), scores.astype(np.float64)


@once_per_space
def ordinary_words(space: Space) -> OrdinaryWords:
    def build(folder: Path) -> None:
        listed = space.word_list
        words = [word for word in lexicon() if word in listed.index and is_ordinary(word)]
        words.sort(key=lambda word: (readings(word), word))
        if not words:
            raise SemcoreError(f"The model {space.name} has no ordinary English words to make a pool of.")
        listed.matrix[[listed.index[word] for word in words]].tofile(folder / VECTORS_FILE)
        save_words(folder, words)
        runs = [(tags, len(list(run))) for tags, run in groupby(words, readings)]
        (folder / "runs.json").write_text(json.dumps(runs), encoding="ascii")

    folder = space.derived("pool-2", build)
    runs, start = [], 0
    for tags, length in json.loads((folder / "runs.json").read_bytes()):
        runs.append((tuple(tags), slice(start, start + length)))
        start += length
    return OrdinaryWords(WordList.open(folder, Vocabulary(load_words(folder))), runs)
