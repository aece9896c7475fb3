"""/near."""

import re
from dataclasses import replace

from bot.commands.command import Command
from bot.commands.fields import Fields, expand_sets, split_list
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.commands.word_replies import MAX_ROWS, word_reply
from bot.content import Bar, Block, Bold, Code, Table, Text
from semcore import Space

# A hyphen inside a word is not a minus. Phones turn a typed minus into one of several dashes.
_OPERATOR = re.compile(r"([+−—]|(?<!\w)[-–]|[-–](?!\w))")
_CONTINUED = re.compile(r"\n(?= *[-+−–—])")
_TIGHT_PLUS = re.compile(r"\w\+\w")
_HYPHENATED = re.compile(r"\w+(?:[-–]\w+)+")
_TITLE_LENGTH = 200


def near(request: Request) -> Reply:
    text = _CONTINUED.sub(" ", request.text).rstrip(" =?")
    fields = Fields(replace(request, text=text), ("positive", "negative"), ("n",))
    added, subtracted = _terms(fields.text("positive") or "", fields.engine.space)
    n = fields.integer("n")
    result = fields.engine.near(
        expand_sets(request, added, fields.notes),
        expand_sets(request, subtracted, fields.notes) + fields.words("negative"),
        10 if n is None else n,
    )
    rows = [(word, f"{cosine:.3f}", Bar(cosine)) for word, cosine in result.words[:MAX_ROWS]]
    blocks: list[Block] = [Text(Bold("Nearest to "), Code(result.expression[:_TITLE_LENGTH]))]
    if rows:
        blocks += [
            Table(rows, "lrl"),
            Text("The number is the cosine: 1 is the same meaning, 0 is unrelated."),
        ]
    else:
        blocks.append(Text("The model has no other words to offer."))
    is_cut = len(result.words) > MAX_ROWS
    return word_reply(
        "near", fields, result, blocks, lambda: [("word", "cosine"), *result.words], is_cut=is_cut
    )


def _terms(expression: str, space: Space) -> tuple[list[str], list[str]]:
    """The words to add and those to subtract. A sign holds for the whole list that follows it."""
    if _TIGHT_PLUS.search(expression):
        # Someone who types king-man+woman puts no spaces around a minus either.
        expression = _HYPHENATED.sub(
            lambda word: word[0] if space.vocabulary.key(word[0]) else re.sub("[-–]", "−", word[0]),
            expression,
        )
    first, *rest = _OPERATOR.split(expression)
    added = split_list(first, space)
    subtracted: list[str] = []
    for sign, term in zip(rest[::2], rest[1::2], strict=True):
        (added if sign == "+" else subtracted).extend(split_list(term, space))
    return added, subtracted


COMMANDS = (
    Command(
        "near",
        "Find the nearest words, with + and -",
        near,
        effort="words",
        examples=("/near king - man + woman", "/near lonely n: 5"),
        details="Give one word, or add and subtract several with + and -.\nn: how many words, 10 by default.",
    ),
)
