"""What the word commands share: the fields that make a score, and a result's chart and CSV."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from bot.commands.fields import Fields
from bot.commands.reply import Button, File, Reply
from bot.content import Block, Span, Text
from bot.formatting import footer, lines, word_list
from semcore import SimResult, WordResult
from semcore.tables import Rows, csv_bytes

SCORE_OPTIONS = ("contrast", "metric", "scale")
MAX_ROWS = 60
"""With more, the reply shows a part and the CSV is sent unasked."""

_SET_WORDS_SHOWN = 8


def score_arguments(fields: Fields) -> dict[str, Any]:
    return {
        "positive": fields.words("positive"),
        "negative": fields.words("negative"),
        "contrast": fields.word("contrast"),
        "metric": fields.choice("metric") or "dot",
        "scale": fields.choice("scale"),
    }


def compared_with(result: SimResult) -> Text:
    """The word sets behind the scores."""
    rows: list[list[Span]] = [
        [f"{sign} ", word_list(words, 4 if result.scale else _SET_WORDS_SHOWN)]
        for sign, words in (("➕", result.positive), ("➖", result.negative))
        if words
    ]
    if result.contrast:
        rows.append(["Each score is minus that of ", word_list([result.contrast]), "."])
    if result.metric != "dot":
        rows.append([f"Metric: {result.metric}"])
    return lines(rows)


def word_reply(
    tool: str,
    fields: Fields,
    result: WordResult,
    blocks: Sequence[Block],
    csv_rows: Callable[[], Rows],
    *,
    is_cut: bool = False,
    buttons: Sequence[Button] = (),
) -> Reply:
    """`is_cut` says that the blocks hold only part of the result."""

    def chart() -> File:
        # matplotlib is loaded for the first picture, and not at start-up.
        return File(f"{tool}.png", getattr(import_module("semcore.charts"), f"{tool}_chart")(result))

    def csv() -> File:
        header, *rows = csv_rows()
        return File(f"{tool}.csv", csv_bytes([[*header, "model"], *([*row, result.model] for row in rows)]))

    return Reply(
        [*blocks, footer(result, fields.notes)],
        files=[csv()] if is_cut else [],
        chart=chart,
        csv=None if is_cut else csv,
        buttons=buttons,
        data=result,
    )
