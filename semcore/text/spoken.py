"""A passage's words as an encoder is to read them."""

from collections.abc import Mapping, Sequence

from semcore.text.tokens import HASH, PUNCTUATION, signs


def spoken(words: Sequence[str], replacements: Mapping[int, str]) -> list[tuple[int, str]]:
    """Each word's position and its text, with the punctuation that follows it."""
    parts: list[tuple[int, str]] = []
    previous = HASH
    for at, word in enumerate(words):
        text = replacements.get(at, word)
        if not text or word == HASH or (word == previous and not word.isalnum()):
            continue
        if word in PUNCTUATION and word not in "(-":
            if parts:
                parts[-1] = (parts[-1][0], parts[-1][1] + word)
        else:
            parts.append((at, text.replace("_", " ")))
        previous = word
    return parts


def signs_named(words: Sequence[str]) -> dict[int, str]:
    """The feeling of each emoji and emoticon, by its position, as an encoder knows few of them."""
    return {at: signs()[word] for at, word in enumerate(words) if word in signs()}


def with_signs_glossed(words: Sequence[str]) -> list[tuple[int, str]]:
    """For the reader, which learns when a sign means something else, as 😭 does after "so cute"."""
    return spoken(words, {at: f"{words[at]} [{feeling}]" for at, feeling in signs_named(words).items()})
