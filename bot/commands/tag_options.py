"""Take the options off a /tag message, and read its lists. The text itself stays as typed."""

import re
from functools import cache

from bot.commands.fields import expand_sets
from bot.commands.request import Request
from bot.content import Span
from semcore import Engine, SemcoreError
from semcore.tagging import Tags, define_tags, split_tags

_POLES = ("positive", "negative")
_OTHERS = ("tags", "model", "column", "sheet")
FILE_OPTIONS = ("by", "coded", "scale", "each")
"""Only in a caption: a message may well start with "By: " or "Scale: "."""
_END_OF_LEADING = re.compile(r"[|｜\n]|$")
_SENTENCE_WORD = re.compile(r"\b(?:i|we|it|the|my|am|is|was|were|are)\b", re.IGNORECASE)


def split_options(message: str, further: tuple[str, ...] = ()) -> tuple[dict[str, str], str]:
    """The options on the first and the last lines, by name, and the text between them."""
    options, text = _split(message, (*_POLES, *_OTHERS, *further))
    # A pasted review has lines like "Negative: the room was filthy".
    if any(is_sentence(options[pole]) for pole in _POLES if pole in options):
        return _split(message, (*_OTHERS, *further))
    return options, text


def is_sentence(typed: str) -> bool:
    """Whether what should be a list of words is more likely prose."""
    return any(len(item.split()) > 3 and _SENTENCE_WORD.search(item) for item in re.split("[,，(]", typed))


@cache
def _option_name(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"(?:^\s*|[\s|;])({'|'.join(names)}) ?[:：=]", re.IGNORECASE | re.ASCII)


def _split(message: str, names: tuple[str, ...]) -> tuple[dict[str, str], str]:
    options: dict[str, str] = {}
    text, name = message.strip(), _option_name(names)
    while name.match(text):
        line, *rest = _END_OF_LEADING.split(text.lstrip("|｜ \t\r\n"), maxsplit=1)
        text = _take(name, line, options) + "".join(rest)
    while name.match(line := text.rpartition("\n")[2]):
        text = (text.removesuffix(line) + _take(name, line, options)).rstrip()
    return options, text.strip()


def read_tags(
    request: Request, typed: str, engine: Engine | None = None, notes: list[list[Span]] | None = None
) -> Tags:
    """The tags written after `tags:`, with the chat's saved sets written out. A bad list is refused."""
    notes = [] if notes is None else notes
    space = (engine or request.engine()).space
    tags: dict[str, list[str]] = {}
    for name, words in define_tags(split_tags(typed, space)).items():
        for tag in [name] if words else expand_sets(request, [name], notes):
            tags[tag] = expand_sets(request, words, notes)
    return define_tags(tags)


def _take(option_name: re.Pattern[str], line: str, options: dict[str, str]) -> str:
    """Add the line's options, and return any text after a model's name."""
    _, *labelled = option_name.split(line)
    text = ""
    for name, value in zip(map(str.lower, labelled[::2]), labelled[1::2], strict=True):
        if name in options:
            raise SemcoreError(f"“{name}:” is given twice. Put all of it in one place.")
        options[name] = value.strip(" \t\r|;")
        if name == "model":
            model, _, text = options[name].partition(" ")
            options[name] = model.strip(".,")
    return text and f"{text}\n"
