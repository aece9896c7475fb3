"""A word command that was sent as a question or a few words: its form, filled with the user's own words."""

import re
from contextlib import suppress

from bot.commands.command import Command
from bot.commands.reply import Reply, refuse
from bot.commands.request import Request
from bot.content import Code
from semcore import SemcoreError
from semcore.text import content_words

_GRAMMAR = re.compile(r"[|｜;；:=$\n]| / ")
_MOST_WORDS = 12


def guessed_words(request: Request) -> list[str]:
    """The content words of a message that uses none of the grammar; otherwise none."""
    is_a_guess = not (request.attachment or request.replied_text or _GRAMMAR.search(request.text.strip()))
    return content_words(request.text) if is_a_guess else []


def filled_form(command: Command, request: Request) -> Reply | None:
    words = guessed_words(request)[:_MOST_WORDS]
    if command.form is None or not words:
        return None
    try:
        engine = request.engine()
    except SemcoreError:
        # The fault is the model's, and its own message must be shown.
        return None
    # The words of one kind are what is compared, and any others what they are compared on.
    alike = words
    with suppress(SemcoreError):
        clusters = engine.cluster(words, 2).clusters
        if not any(len(cluster.words) > 1 for cluster in clusters[1:]) or len(words) <= 4:
            alike = [word for word in words if word in clusters[0].words]
    form = command.form.fill(alike, [word for word in words if word not in alike])
    return refuse(
        f"/{command.name} takes {command.form.meaning}. Here it is with your words; tap to copy it, and "
        "change what you like:\n\n",
        Code(f"/{command.name} {form}"),
    )
