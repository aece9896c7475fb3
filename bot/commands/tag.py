"""/tag, and plain text in a private chat."""

from bot.commands.command import Command
from bot.commands.fields import expand_sets, split_list
from bot.commands.reply import Reply, Span, say
from bot.commands.request import Request
from bot.commands.tag_options import read_tags, split_options
from bot.commands.tag_replies import table_reply, voice_reply
from semcore import SemcoreError
from semcore.text.crisis import speaks_of_suicide

__all__ = ["COMMANDS", "read_tags"]

_DEFAULT_TAGS = ("default", "emotions")


def tag(request: Request) -> Reply:
    options, text = split_options(request.text)
    if request.command is None and not request.attachment and not (text and "tags" in options):
        # Someone who writes "Positive: I got the job" with no command is not setting an option.
        options, text = {}, request.text
    text = text or request.replied_text or ""
    if request.private and speaks_of_suicide(text):
        return say(request.services.settings.help_text)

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
        from bot.files import tag_file

        return tag_file(request, engine, tags, options.get("column"))
    if "column" in options:
        raise SemcoreError("“column:” chooses a column of a file. Send the file with this as its caption.")
    if not text:
        raise SemcoreError("There is no text to tag. Put it after a | or on a new line.")

    result = engine.tag(text, tags, positive=positive, negative=negative)
    if not result.paragraphs:
        return say("I found no words to read there. Links, mentions and code don't count.")
    if request.command is None and not (positive or negative):
        return voice_reply(result, own_tags=tags is not None)
    return table_reply(result, tags is not None, positive, negative, notes)


COMMANDS = (
    Command(
        "tag",
        "Name the emotion in a text, or your own tags",
        tag,
        examples=(
            "/tag I went to the funeral.",
            "/tag tags: celebration, grieving, money (price, cost, refund) | We had a party.",
            "/tag positive: safe, calm | negative: danger, panic | I heard a noise downstairs and froze.",
        ),
        details=(
            "Each line is a paragraph. Options go on the first or last lines.\n"
            "tags: your own tags; brackets define one by several words. “tags: default” is the emotions.\n"
            "positive: and negative: score each paragraph's tag on your own scale.\n"
            "Reply to a message with /tag, or send a file with /tag as its caption (column: picks the text)."
        ),
        reads_files=True,
    ),
)
