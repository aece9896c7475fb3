"""/tag, and plain text in a private chat."""

import re
from dataclasses import replace

from bot.commands.care import care_text
from bot.commands.command import Command
from bot.commands.fields import expand_sets, split_list
from bot.commands.reply import Reply, say
from bot.commands.request import Request
from bot.commands.tag_file import tag_file
from bot.commands.tag_options import FILE_OPTIONS, read_tags, split_options
from bot.commands.tag_replies import brief_reply, table_reply
from bot.commands.voice import NO_FEELING, OTHERS, corrected, other_feelings, said_back, small_talk
from bot.content import Code, Span, Text
from bot.store.records import StoreFault
from semcore import Engine, SemcoreError, TagResult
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
    options, text = split_options(request.text, FILE_OPTIONS if request.attachment else ())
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
        if concern := engine.tag(text).concern:
            return _with_care(request, concern)
        # The coded rows name the codes, whatever tags the chat has.
        chosen = None if "coded" in options and "tags" not in options else tags
        reply = tag_file(request, engine, chosen, options, positive, negative)
        unused = Text("Not used: ", Code(clipped(text, 60)), ". /help tag lists the options for a file.")
        return replace(reply, blocks=[*reply.blocks, unused]) if text else reply
    if file_options := sorted(options.keys() & {"column", "sheet"}):
        raise SemcoreError(f"“{file_options[0]}:” is for a file. Send the file with this as its caption.")
    if not text:
        raise SemcoreError("There is no text to tag. Put it after a | or on a new line.")

    result = engine.tag(text, tags, positive=positive, negative=negative)
    if result.concern:
        return _with_care(request, result.concern)
    is_plain = request.command is None and not (positive or negative)
    if is_plain and (follow_up := _follow_up(request)):
        return say(follow_up)
    if not result.paragraphs:
        return say("I found no words to read there. Links, mentions and code don't count.")
    if request.choice:
        return _put_right(request, result)
    if is_plain:
        return _conversation(request, engine, text, result)
    if request.is_brief and not (positive or negative):
        return brief_reply(result)
    if "tags" not in options and _MISPLACED_TAGS.search(text):
        notes.append(["For your own tags, put them first: ", Code("/tag tags: food, money | your text")])
    return table_reply(result, tags is not None, positive, negative, notes)


def _follow_up(request: Request) -> str | None:
    recent = request.services.recent_care
    return None if request.chat_id is None else recent.follow_up(request.chat_id, request.language)


def _conversation(request: Request, engine: Engine, text: str, result: TagResult) -> Reply:
    if request.is_forwarded:
        return said_back(result, text, is_forwarded=True)
    if talk := small_talk(result, text):
        return talk
    if request.chat.mood and request.chat_id is not None:
        # The diary is of the default feelings, whatever the chat's own tags are.
        felt = result if result.families else engine.tag(text)
        day = request.local_time(request.sent_at).date()
        request.services.diaries.note(
            request.chat_id, request.message_id, day, next(iter(felt.feelings), None)
        )
    return said_back(result, text, is_forwarded=False)


def _put_right(request: Request, result: TagResult) -> Reply:
    """The "Not quite" buttons."""
    if request.choice == OTHERS and result.families:
        return other_feelings(result)
    if request.choice not in (NO_FEELING, *result.scores) or not result.families:
        raise SemcoreError("That button no longer fits this chat's tags. Please send the message again.")
    tag = None if request.choice == NO_FEELING else request.choice
    has_diary = request.private and request.chat.mood
    return corrected(
        tag, has_diary and request.services.diaries.correct(request.chat_to_manage(), request.message_id, tag)
    )


def _with_care(request: Request, concern: Concern) -> Reply:
    services = request.services
    if request.private and request.chat_id is not None:
        services.recent_care.begin(request.chat_id)
        if request.chat.mood:
            # A message can be edited into a serious one.
            services.diaries.correct(request.chat_id, request.message_id, None)
    if request.is_forwarded and concern == "self-harm":
        concern = "someone-at-risk"
    is_discreet = not request.private or (request.is_forwarded and concern == "abuse")
    text = care_text(services.settings, concern, request.language, is_discreet=is_discreet)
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
            "Reply to a message with /tag, or send a file with /tag as its caption. With a file:\n"
            "column: and sheet: pick the text.\n"
            "by: COLUMN compares groups.\n"
            "coded: COLUMN learns your codes from the rows that have one.\n"
            "each: yes adds a score and a 0/1 column for each of your tags.\n"
            "scale:, or positive: and negative:, scores each row's text."
        ),
        reads_files=True,
    ),
)
