"""One interface to every model: a word list with vectors and, for some, a sentence encoder."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, wraps
from pathlib import Path
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from semcore.cache import prepared
from semcore.errors import SemcoreError
from semcore.models.lookup import Coverage, Lookup
from semcore.models.word_list import Matrix, Vocabulary, WordList, load_words
from semcore.text.emoji_words import emoji_meaning
from semcore.text.parts_of_speech import is_ordinary

Value = TypeVar("Value")

MAX_ITEM_LENGTH = 100
_MAX_SUGGESTIONS = 20


class Space:
    """A prepared vector file. `EmbeddedSpace` adds vectors for whatever is not listed."""

    has_encoder = False

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.folder = folder

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(load_words(self.folder))

    @cached_property
    def word_list(self) -> WordList:
        return WordList.open(self.folder, self.vocabulary)

    def derived(self, name: str, build: Callable[[Path], None]) -> Path:
        """A folder of data computed from this model, built once and kept beside it."""
        return prepared(self.folder / name, build)

    def knows_phrase(self, phrase: str) -> bool:
        """Whether these words are one entry."""
        return bool(self.vocabulary.key(phrase))

    def look_up(self, words: Iterable[str]) -> Lookup:
        """Find each word or phrase. Repeats, and forms that lead to the same key, count once."""
        listed = self.vocabulary
        typed_by_key: dict[str, str] = {}
        substituted: dict[str, str] = {}
        unknown: list[str] = []
        for word in _distinct_items(words):
            key = listed.key(word) or self._emoji_key(word)
            if key is None:
                if not self.has_encoder:
                    unknown.append(word)
                    continue
                key = word.lower()
                # An encoder reads a phrase of listed words as well as it reads any of them.
                if not all(part in listed.index for part in key.replace("-", " ").split(" ")):
                    unknown.append(word)
            elif key != word:
                substituted[word] = key
            typed_by_key.setdefault(key, word)
        spellings = (
            (word, listed.near_spelling(word)) for word in unknown[:_MAX_SUGGESTIONS] if _may_be_slip(word)
        )
        coverage = Coverage(
            missing=() if self.has_encoder else tuple(unknown),
            unlisted=tuple(unknown) if self.has_encoder else (),
            substituted=substituted,
            suggestions={word: spelling for word, spelling in spellings if spelling},
        )
        keys = tuple(typed_by_key)
        return Lookup(tuple(typed_by_key.values()), keys, self.vectors(keys), coverage)

    def missing(self, words: Iterable[str]) -> tuple[str, ...]:
        """The words that `look_up` would leave out. An encoder leaves out none, so it need not read them."""
        items = _distinct_items(words)
        return () if self.has_encoder else self.look_up(items).coverage.missing

    def _emoji_key(self, word: str) -> str | None:
        if not (meaning := emoji_meaning(word)):
            return None
        key = self.vocabulary.key
        # A vector file may lack "red apple" and have "apple".
        return key(meaning) or (meaning if self.has_encoder else key(meaning.split()[-1]))

    def require(self, words: Iterable[str], role: str) -> Lookup:
        """`look_up`, but a set that had words and is left with none is refused by the name `role`."""
        found = self.look_up(words)
        if found.coverage.missing and not found.words:
            hints = found.coverage.suggestions
            named = [
                f"{word} (did you mean {hints[word]}?)" if word in hints else word
                for word in found.coverage.missing[:_MAX_SUGGESTIONS]
            ]
            raise SemcoreError(f"The model {self.name} knows none of the {role}: {', '.join(named)}.")
        return found

    def vectors(self, keys: Sequence[str]) -> Matrix:
        """A row for each of the model's own keys."""
        listed = self.word_list
        return listed.matrix[np.array([listed.index[key] for key in keys], dtype=np.intp)]


def once_per_space(compute: Callable[[Space], Value]) -> Callable[[Space], Value]:
    """Like `functools.cache`, but a dropped model is not kept alive."""
    values: WeakKeyDictionary[Space, Value] = WeakKeyDictionary()

    @wraps(compute)
    def remembered(space: Space) -> Value:
        if space not in values:
            values[space] = compute(space)
        return values[space]

    return remembered


def _may_be_slip(word: str) -> bool:
    """A model that lacks "daisy" should not ask whether "dairy" was meant."""
    return not is_ordinary(word.lower())


def _distinct_items(words: Iterable[str]) -> list[str]:
    # A bare string would otherwise be read as a list of letters.
    items = [words] if isinstance(words, str) else list(words)
    for item in items:
        if not isinstance(item, str):
            raise SemcoreError(f"Words must be text, and {item!r} is not.")
        if len(item) > MAX_ITEM_LENGTH:
            raise SemcoreError(
                f"“{item[:20]}…” is longer than the {MAX_ITEM_LENGTH} characters allowed for a word or "
                "phrase. Put commas between the words."
            )
    cleaned = (" ".join(unicodedata.normalize("NFC", item).split()) for item in items)
    return list(dict.fromkeys(filter(None, cleaned)))
