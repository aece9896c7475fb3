"""Take the options off a /tag message, and read its lists. The text itself stays as typed."""

import re

from bot.commands.fields import expand_sets
from bot.commands.reply import Span
from bot.commands.request import Request
from semcore import Engine, SemcoreError
from semcore.tagging.tag_lists import Tags, define_tags, split_tags

_NAME = r"(tags|positive|negative|model|column) ?[:：]"
_OPTION_LINE = re.compile(rf"\s*{_NAME}", re.IGNORECASE | re.ASCII)
_NEXT_OPTION = re.compile(rf"(?:^|[\s|;]){_NAME}", re.IGNORECASE | re.ASCII)
_END_OF_LEADING = re.compile(r"[|｜\n]|$")


def split_options(message: str) -> tuple[dict[str, str], str]:
    """The options on the first and the last lines, by name, and the text between them."""
    options: dict[str, str] = {}
    text = message.strip()
    while _OPTION_LINE.match(text):
        line, *rest = _END_OF_LEADING.split(text, maxsplit=1)
        text = _take(line, options) + "".join(rest)
    while _OPTION_LINE.match(line := text.rpartition("\n")[2]):
        text = (text.removesuffix(line) + _take(line, options)).rstrip()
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


def _take(line: str, options: dict[str, str]) -> str:
    """Add the line's options, and return any text after a model's name."""
    _, *labelled = _NEXT_OPTION.split(line)
    text = ""
    for name, value in zip(map(str.lower, labelled[::2]), labelled[1::2], strict=True):
        if name in options:
            raise SemcoreError(f"“{name}:” is given twice. Put all of it in one place.")
        options[name] = value.strip(" \t\r|;")
        if name == "model":
            model, _, text = options[name].partition(" ")
            options[name] = model.strip(".,")
    return text and f"{text}\n"
