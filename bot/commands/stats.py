"""/stats, for the bot's admins."""

import time
from datetime import timedelta

from bot.commands.command import Command
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.content import Bold, Heading, Note, Row, Table, Text
from bot.stats import QUANTILES


def _stats(request: Request) -> Reply:
    stats, models = request.services.stats, request.services.models.names
    uptime = timedelta(seconds=round(time.monotonic() - stats.started))
    answers = stats.answers.copy()
    counts = [
        ("Answers", f"{answers.total():,}"),
        *((f" /{name}", f"{n:,}") for name, n in answers.most_common()),
    ]
    times: list[Row] = [
        (f" {quantile:.0%} within", f"{seconds * 1000:,.0f} ms")
        for quantile in QUANTILES
        if (seconds := stats.response_time(quantile)) is not None
    ]
    errors = [(f" {kind.replace('_', ' ')}", f"{number:,}") for kind, number in stats.errors().items()]
    rows = [*counts, Heading("Response times"), *(times or [Note("none yet")]), Heading("Errors"), *errors]
    return Reply(
        [Text(Bold("Uptime"), f" {uptime}\n", Bold("Models"), f" {', '.join(models)}"), Table(rows, "lr")],
        data={"uptime": uptime.total_seconds(), "models": models, "answers": answers, **stats.errors()},
    )


COMMANDS = (Command("stats", "Uptime, counts and errors", _stats, needs_input=False, admin_only=True),)
