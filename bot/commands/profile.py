"""/profile: where words sit on the components that /dims labelled."""

from bot.commands.command import Command
from bot.commands.dims import norms_folder
from bot.commands.fields import Fields
from bot.commands.reply import File, Reply, refuse
from bot.commands.request import Request
from bot.content import Bar, Bold, Heading, Row, Table, Text
from bot.formatting import footer
from semcore import NotAnalysedError
from semcore.dimensions import with_direction
from semcore.tables import csv_bytes
from semcore.text import decimal

_MAX_WORDS_SHOWN = 20


def profile(request: Request) -> Reply:
    fields = Fields(request, ("words",))
    try:
        result = fields.engine.profile(fields.words("words"), norms_folder(request))
    except NotAnalysedError as error:
        who = "Send /dims first" if request.is_admin else "Ask one of the bot's admins to send /dims"
        return refuse(f"{error} {who}.")

    rows: list[Row] = []
    for word, places in list(result.percentiles.items())[:_MAX_WORDS_SHOWN]:
        rows += [Heading(word), *((label, f"{at:.0f}", Bar(at / 100)) for label, at in places.items())]
    fits = ", ".join(f"{with_direction(axis.label)} {decimal(axis.r)}" for axis in result.axes)
    meaning = (
        f"Percentiles among {result.n_words:,} words: 90 is higher on that component than 90% of them. "
        f"A component only roughly follows its label. r: {fits}."
    )
    table: list[list[object]] = [
        ["word", *(axis.label for axis in result.axes)],
        *([word, *(round(at, 1) for at in places.values())] for word, places in result.percentiles.items()),
    ]
    file = File("profile.csv", csv_bytes(table))
    cut = len(result.percentiles) > _MAX_WORDS_SHOWN
    if cut:
        fields.notes.append([f"The file has all {len(result.percentiles):,} words."])
    return Reply(
        [Text(Bold("Word profile")), Table(rows, "lrl"), Text(meaning), footer(result, fields.notes)],
        files=[file] if cut else [],
        csv=None if cut else lambda: file,
        data=result,
    )


COMMANDS = (
    Command(
        "profile",
        "Place words on the model's main dimensions",
        profile,
        effort="words",
        examples=("/profile joy, hammer, grief",),
        details="Gives each word's percentile on the components that an admin's /dims has labelled.",
        reads_files=True,
    ),
)
