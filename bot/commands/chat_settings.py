"""A chat's own settings: saved word sets, default tags and the model."""

import re
from dataclasses import replace

from bot.commands.command import Command
from bot.commands.fields import expand_sets, split_list
from bot.commands.reply import Reply, say
from bot.commands.request import Request
from bot.commands.tag_options import is_sentence, read_tags
from bot.content import Bold, Code, Span, Text
from bot.formatting import lines, word_list
from bot.store.records import ChatSettings
from semcore import SemcoreError
from semcore.text import counted

MAX_SETS = 50
MAX_SAVED_WORDS = 5_000
"""In all of a chat's sets together."""

_SET_NAME = re.compile(r"[^\W\d][\w-]{0,31}")
_RESET = ("default", "reset", "emotions", "off")
_SHOWN_WORDS = 6


def _set(request: Request) -> Reply:
    typed_name, *definition = re.split("[=＝]", request.text, maxsplit=1)
    name = typed_name.strip().lower()
    if not definition and name in request.chat.sets:
        return say(Code(name), " = ", Code(", ".join(request.chat.sets[name])))
    if not definition:
        raise SemcoreError("Write the set's name, then =, then its words. /settings lists the saved sets.")
    request.chat_to_manage()
    if not _SET_NAME.fullmatch(name):
        raise SemcoreError("A set's name is one word of up to 32 letters, digits, - or _.")
    space = request.engine().space
    typed = split_list(definition[0].strip() or request.replied_text or "", space)
    words = list(dict.fromkeys(expand_sets(request, typed, [])))
    if not words:
        raise SemcoreError("There are no words after the =. To remove a set, use /unset.")
    missing = space.missing(words)

    def save(chat: ChatSettings) -> ChatSettings:
        sets = {**chat.sets, name: words}
        if len(sets) > MAX_SETS or sum(map(len, sets.values())) > MAX_SAVED_WORDS:
            raise SemcoreError(
                f"A chat can save {MAX_SETS} sets, with {MAX_SAVED_WORDS:,} words in all. /unset removes one."
            )
        return replace(chat, sets=sets)

    request.change_chat(save)
    rows: list[list[Span]] = [["Saved ", Code(name), f", {counted(len(words), 'word')}: ", word_list(words)]]
    if missing:
        rows.append([f"The model {space.name} lacks: ", word_list(missing)])
    return Reply([lines(rows), Text("Use its name in any list:\n", Code(f"/sim {name} | good | bad"))])


def _unset(request: Request) -> Reply:
    name = request.text.strip(" .\n").lower()

    def remove(chat: ChatSettings) -> ChatSettings:
        if name not in chat.sets:
            raise SemcoreError(f"This chat has no set named “{name[:32]}”. /settings lists them.")
        return replace(chat, sets={other: words for other, words in chat.sets.items() if other != name})

    request.change_chat(remove)
    return say("Removed ", Code(name), ".")


def _tags(request: Request) -> Reply:
    typed = request.text.strip()
    if not typed:
        return Reply([Text(*_tags_line(request.chat)), Text("To change them:\n", Code(_TAGS_EXAMPLE))])
    if typed.rstrip(".").lower() in _RESET:
        request.change_chat(lambda chat: replace(chat, tags=None))
        return say("This chat is back to the default emotions.")
    request.chat_to_manage()
    if is_sentence(typed):
        raise SemcoreError("That reads like a sentence. /tag tags a text; /tags takes a list, with commas.")
    tags = read_tags(request, typed)
    missing = request.engine().tag("", tags).missing
    request.change_chat(lambda chat: replace(chat, tags=typed))
    rows: list[list[Span]] = [["This chat's tags are now: ", word_list(tags)]]
    if missing:
        rows.append(["The model lacks: ", word_list(missing)])
    return Reply([lines(rows), Text(Code("/tags default"), " brings back the emotions.")])


def _model(request: Request) -> Reply:
    models, typed = request.services.models, request.text.strip(" .\n")
    if not typed:
        choices = [[Code(f"/model {name}")] for name in models.names]
        return Reply([Text(*_model_line(request)), lines([["To choose:"], *choices])])
    default = models.names[0]
    name = default if typed.lower() in _RESET else models.name_of(typed)
    request.change_chat(lambda chat: replace(chat, model=None if name == default else name))
    return say("This chat now uses ", Code(name), ".")


def _settings(request: Request) -> Reply:
    chat = request.chat
    general = [_tags_line(chat), _model_line(request)]
    general.append([Bold("Diary: " if request.private else "Mood: "), "on" if chat.mood else "off"])
    general.append([Bold("Clock: "), chat.timezone or "UTC"])
    sets: list[list[Span]] = [
        [Code(name), " = ", word_list(words, _SHOWN_WORDS)] for name, words in sorted(chat.sets.items())
    ]
    return Reply(
        [
            lines(general),
            lines([[Bold("Word sets: "), "" if sets else "none"], *sets]),
            Text("Change them with /tags, /model, /mood, /timezone, /set and /unset."),
        ],
        data=chat,
    )


def _tags_line(chat: ChatSettings) -> list[Span]:
    return [Bold("Tags: "), Code(chat.tags) if chat.tags else "the default emotions"]


def _model_line(request: Request) -> list[Span]:
    return [Bold("Model: "), Code(request.chat.model or request.services.models.names[0])]


_TAGS_EXAMPLE = "/tags praise, complaint, question, money (price, refund)"

COMMANDS = (
    Command(
        "set",
        "Save a word set for this chat",
        _set,
        effort="words",
        examples=("/set drinks = beer, wine, coffee",),
        details="The name then stands for the words in any list. /set with only a name shows that set.",
        manages_chat=True,
    ),
    Command("unset", "Remove a saved word set", _unset, examples=("/unset drinks",), manages_chat=True),
    Command(
        "tags",
        "Choose this chat's default tags",
        _tags,
        effort="words",
        examples=(_TAGS_EXAMPLE, "/tags default"),
        needs_input=False,
        manages_chat=True,
    ),
    Command("model", "Choose this chat's model", _model, needs_input=False, manages_chat=True),
    Command("settings", "Show this chat's settings", _settings, needs_input=False, manages_chat=True),
)
