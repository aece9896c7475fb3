"""The words of a question that say what it is about."""

import re

from semcore.text.parts_of_speech import FAMILY_OF, usual_tags

_WORD = re.compile(r"\w+(?:[-'’]\w+)*")
_OF_ASKING = frozenset(
    "am are is was were be been do does did has have had more most less least very not as so how vs versus "  # noqa: SIM905
    "compare similar similarity different difference close closer related word words please".split()
)


def content_words(text: str) -> list[str]:
    """Nouns, verbs, adjectives, adverbs, and whatever is no known English word. As typed, and each once."""
    words = dict.fromkeys(_WORD.findall(text))
    return [word for word in words if _is_content(word.lower().replace("’", "'").removesuffix("'s"))]


def _is_content(word: str) -> bool:
    tag = usual_tags().get(word, "NNP")
    return word not in _OF_ASKING and (tag in FAMILY_OF or tag in ("NNP", "NNPS", "FW"))
