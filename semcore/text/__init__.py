"""Text as people type it, lists as they write them, and figures as they read them."""

from semcore.text.default_tags import emotions
from semcore.text.figures import counted, decimal, p_statement, p_text, percent, signed
from semcore.text.labels import clipped, told_apart
from semcore.text.lists import COMMAS, QUOTED_OR_WORD, QUOTES, without_conjunction, without_marker
from semcore.text.offensive import is_offensive
from semcore.text.questions import content_words

__all__ = [
    "COMMAS",
    "QUOTED_OR_WORD",
    "QUOTES",
    "clipped",
    "content_words",
    "counted",
    "decimal",
    "emotions",
    "is_offensive",
    "p_statement",
    "p_text",
    "percent",
    "signed",
    "told_apart",
    "without_conjunction",
    "without_marker",
]
