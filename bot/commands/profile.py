"""/profile: where words sit on the components that /dims labelled."""

from bot.commands.command import Command
from bot.commands.dims import norms_folder
from bot.commands.fields import Fields
from bot.commands.formatting import bar, footer
from bot.commands.reply import Bold, File, Reply, Table, Text, refuse
from bot.commands.request import Request
from semcore.spreadsheet import csv_bytes

_MAX_WORDS_SHOWN = 20
_LABEL_WIDTH = 16


def profile(request: Request) -> Reply:
    from semcore import dimensions
    from semcore.dimensions.wording import decimal, with_direction

    fields = Fields(request, ("words",))
    space = fields.engine.space
    analysis = dimensions.kept_result(space, norms_folder(request))
    if analysis is None:
        who = "Send /dims first" if request.is_admin else "Ask one of the bot's admins to send /dims"
        return refuse(f"The dimensions of {space.name} have not been analysed with the present norms. {who}.")
    result = dimensions.profile(space, analysis, fields.words("words"))

    rows: list[tuple[str, ...]] = []
    for word, places in list(result.percentiles.items())[:_MAX_WORDS_SHOWN]:
        rows.append((word,))
        rows += [(f" {label[:_LABEL_WIDTH]}", f"{at:.0f}", bar(at, 100, 8)) for label, at in places.items()]
    fits = ", ".join(f"{with_direction(axis.label)} {decimal(axis.r)}" for axis in result.axes)
    meaning = (
        f"Percentiles among {analysis.n_words:,} words: 90 is higher on that component than 90% of them. "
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
        examples=("/profile joy, hammer, grief",),
        details="Gives each word's percentile on the components that an admin's /dims has labelled.",
        reads_files=True,
    ),
)
