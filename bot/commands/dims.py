"""/dims: what the model's dimensions mean, and the norms that an admin sends for it."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from pathlib import Path

from bot.commands.command import Command
from bot.commands.grammar import split_fields
from bot.commands.reply import File, Reply
from bot.commands.request import Request
from bot.content import Block, Bold, Code, Italic, Span, Table, Text
from bot.files.upload import Attachment
from bot.formatting import lines, word_list
from semcore import DimensionsResult
from semcore.dimensions import (
    ACCESS_COMPONENTS,
    PC_LABELS,
    RAW_COSINE,
    REPORT_FILES,
    SOURCE_OF,
    Match,
    add_norms,
    verdict,
    with_direction,
)
from semcore.tables import watched
from semcore.text import counted, decimal, is_offensive

_POLE_WORDS = 5


def norms_folder(request: Request) -> Path | None:
    """A folder that the operator named must be there; the default one is only made when it is needed."""
    settings = request.services.settings
    return settings.norms or (settings.norms_folder if settings.norms_folder.is_dir() else None)


def dims(request: Request) -> Reply:

    if request.attachment:
        return _receive_norms(request, request.attachment)
    engine = request.engine(_named_model(request))
    result = engine.dimensions(norms_folder(request))
    files = [File(f"dimensions-{name}", (result.folder / name).read_bytes()) for name in REPORT_FILES]
    headline = {"raw_labels": result.raw_labels, "pc_labels": result.pc_labels}
    figures = {field.name: getattr(result, field.name) for field in fields(result) if field.repr}
    data = {**headline, "chance_pcs_for_95": result.chance_pcs_for_95, **figures}
    return Reply(list(_summary(result)), files, data=data)


def _named_model(request: Request) -> str | None:
    return split_fields(request.text, ("model",), ()).get("model", "").strip(" .\n") or None


def _receive_norms(request: Request, attachment: Attachment) -> Reply:

    with watched(attachment.open(), lambda: request.progress("Checking the table")) as stream:
        added = add_norms(request.services.settings.norms_folder, attachment.name, stream)
    rows: list[list[Span]] = [
        [Bold("Norms saved: "), Code(added.name)],
        [added.credit or "A further table, which joins in beside the paper's variables."],
        [f"{counted(added.n_rows, 'row')} of ", word_list(added.variables)],
    ]
    return Reply([lines(rows), Text("Send any other files, then /dims to run the analysis.")], data=added)


def _summary(result: DimensionsResult) -> Iterator[Block]:
    yield Text(
        Bold("What the model's dimensions mean"),
        f"\n{result.n_words:,} words, {result.n_dimensions} dimensions. 95% of the variance takes "
        f"{result.pcs_for_95} principal components (PCs); chance would take {result.chance_pcs_for_95}.",
    )
    labelled = sorted((m for m in result.components if m.labelled), key=lambda match: match.dimension)
    for match in labelled:
        yield _component(result, match, "")
    if not labelled:
        yield Text("No component meets the criteria for a label.")
    for match in result.further:
        if match.labelled:
            yield _component(result, match, ", from a further table")
    yield _unlabelled(result)
    if rows := list(_predictions(result)):
        yield Table(rows, "lrr", ("", "here", "paper"))
    yield lines([*_needs(result), ["Place any words on these: ", Code("/profile joy, hammer")]])
    yield Text(Italic(f"Model: {result.model}. Method: Hollis & Westbury (2016)."))


def _component(result: DimensionsResult, match: Match, origin: str) -> Block:

    poles = result.poles_of(match.dimension)
    high, low = (poles.high, poles.low) if match.r > 0 else (poles.low, poles.high)
    return lines(
        [
            [
                Bold(f"PC{match.dimension}: {with_direction(match.variable)}"),
                f", r = {decimal(abs(match.r))}{origin}",
            ],
            ["▲ ", _fit_to_show(high)],
            ["▼ ", _fit_to_show(low)],
        ]
    )


def _fit_to_show(words: Sequence[str]) -> Span:
    shown = [word for word in words if not is_offensive(word)][:_POLE_WORDS]
    return word_list(shown) if shown else Italic("see the report")


def _unlabelled(result: DimensionsResult) -> Block:

    rows: list[list[Span]] = [
        [f"• {m.variable}: best on PC{m.dimension} ({decimal(abs(m.r))}), but {verdict(m)}."]
        for m in result.components
        if m.variable in PC_LABELS and not m.labelled
    ]
    if rows:
        rows.insert(0, ["Labelled in the paper, but short of the criteria here:"])
    raw = [f"{number} is {name} ({decimal(r)})" for name, (number, r) in result.raw_labels.items()]
    return lines([*rows, [f"Of the raw dimensions, {', '.join(raw) or 'none earns a label'}."]])


def _predictions(result: DimensionsResult) -> Iterator[tuple[str, str, str]]:

    if result.association:
        yield "association r", decimal(result.association.raw_cosine), decimal(RAW_COSINE)
    for access in result.access:
        name = access.measure.replace("lexical ", "")
        yield f"{name} R²", decimal(access.components), decimal(ACCESS_COMPONENTS[access.measure])


def _needs(result: DimensionsResult) -> Iterator[list[Span]]:

    if result.stand_ins:
        yield [f"Installed packages stood in for {', '.join(result.stand_ins)}."]
    if result.needs:
        titles = "; ".join(dict.fromkeys(SOURCE_OF[variable].title for variable in result.needs))
        yield [
            f"Norms still missing: {titles}. The report names the files; send each with /dims as its caption."
        ]


COMMANDS = (
    Command(
        "dims",
        "What the model's dimensions mean",
        dims,
        examples=("/dims",),
        details=(
            "Runs the analysis of Hollis & Westbury (2016) and sends a report.\n"
            "To add norms, send a table of words and ratings with /dims as its caption.\n"
            "model: chooses another of the bot's models."
        ),
        needs_input=False,
        reads_files=True,
        admin_only=True,
        effort="long",
    ),
)
