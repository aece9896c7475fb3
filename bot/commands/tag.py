"""/tag, and plain text in a private chat."""

import re
from dataclasses import replace

from bot.commands.care import care_text
from bot.commands.command import Command
from bot.commands.fields import expand_sets, split_list
from bot.commands.reply import Reply, say
from bot.commands.request import Request
from bot.commands.tag_file import tag_file
from bot.commands.tag_options import read_tags, split_options
from bot.commands.tag_replies import table_reply, voice_reply
from bot.content import Code, Span, Text
from bot.store.records import StoreFault
from semcore import SemcoreError
from semcore.tagging import Concern
from semcore.text import clipped

_DEFAULT_TAGS = ("default", "emotions")
_MISPLACED_TAGS = re.compile(r"^tags? [^|\n]{1,200}\||(?:^|[|;] ?)tags? ?[:=]", re.IGNORECASE)


def tag(request: Request) -> Reply:
    try:
        return _tagged(request)
    except StoreFault:
        raise
    except SemcoreError:
        # A slip in the options must not stand between someone and help.
        text = f"{request.text}\n{request.replied_text or ''}"
        if concern := request.services.models.get().tag(text).concern:
            return _with_care(request, concern)
        raise


def _tagged(request: Request) -> Reply:
    options, text = split_options(request.text)
    if request.command is None and not request.attachment and not (text and "tags" in options):
        # Someone who writes "Positive: I got the job" with no command is not setting an option.
        options, text = {}, request.text
    text = text or request.replied_text or ""
    engine = request.engine(options.get("model"))
    notes: list[list[Span]] = []
    typed_tags = options.get("tags", request.chat.tags)
    is_default = typed_tags is None or typed_tags.lower() in _DEFAULT_TAGS
    tags = None if is_default else read_tags(request, typed_tags or "", engine, notes)
    positive, negative = (
        expand_sets(request, split_list(options[pole], engine.space), notes) if options.get(pole) else []
        for pole in ("positive", "negative")
    )
    if request.attachment:
        if positive or negative:
            raise SemcoreError("“positive:” and “negative:” work on a message, not on a file.")
        if concern := engine.tag(text).concern:
            return _with_care(request, concern)
        reply = tag_file(request, engine, tags, options.get("column"), options.get("sheet"))
        unused = Text(
            "Not used: ", Code(clipped(text, 60)), ". With a file I read tags:, column: and sheet:."
        )
        return replace(reply, blocks=[*reply.blocks, unused]) if text else reply
    if file_options := sorted(options.keys() & {"column", "sheet"}):
        raise SemcoreError(f"“{file_options[0]}:” is for a file. Send the file with this as its caption.")
    if not text:
        raise SemcoreError("There is no text to tag. Put it after a | or on a new line.")

    result = engine.tag(text, tags, positive=positive, negative=negative)
    if result.concern:
        return _with_care(request, result.concern)
    if request.command is None and request.chat_id is not None:
        follow_up = request.services.recent_care.follow_up(request.chat_id, request.language)
        if follow_up:
            return say(follow_up)
    if not result.paragraphs:
        return say("I found no words to read there. Links, mentions and code don't count.")
    if request.command is None and not (positive or negative):
        return voice_reply(result, own_tags=tags is not None)
    if "tags" not in options and _MISPLACED_TAGS.search(text):
        notes.append(["For your own tags, put them first: ", Code("/tag tags: food, money | your text")])
    return table_reply(result, tags is not None, positive, negative, notes)


def _with_care(request: Request, concern: Concern) -> Reply:
    services = request.services
    if request.private and request.chat_id is not None:
        services.recent_care.begin(request.chat_id)
    text = care_text(services.settings, concern, request.language, is_discreet=not request.private)
    return Reply([Text(text)], is_serious=True)


COMMANDS = (
    Command(
        "tag",
        "Name the emotion in a text, or your own tags",
        tag,
        effort="text",
        examples=(
            "/tag I went to the funeral.",
            "/tag tags: celebration, grieving, money (price, cost, refund) | We had a party.",
            "/tag positive: safe, calm | negative: danger, panic | I heard a noise downstairs and froze.",
        ),
        details=(
            "Each line is a paragraph. Options go on the first or last lines.\n"
            "tags: your own tags; brackets define one by several words. “tags: default” is the emotions.\n"
            "positive: and negative: score each paragraph's tag on your own scale.\n"
            "Reply to a message with /tag, or send a file with /tag as its caption "
            "(column: and sheet: pick the text)."
        ),
        reads_files=True,
    ),
)
