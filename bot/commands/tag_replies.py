"""A tagged text as EmpathyBot's short answer, or as a table."""

from collections.abc import Iterator, Sequence

from bot.commands.formatting import bar, counted, footer, lines, signed, word_list
from bot.commands.reply import Block, Bold, Button, Code, File, Reply, Span, Table, Text
from semcore.labels import clipped
from semcore.spreadsheet import csv_bytes
from semcore.tagging.results import Paragraph, TagResult
from semcore.text.emotions import emotions

MAX_PARAGRAPHS_SHOWN = 25
"""With more, the reply shows the first ones and the CSV is sent unasked."""

_ROW_WIDTH = 32
_POLE_WORDS_SHOWN = 8
_FEWEST_POINTS_CHARTED = 3
_MILD_VALENCE, _CLEAR_VALENCE = 0.2, 0.5


def voice_reply(result: TagResult, own_tags: bool) -> Reply:
    best = result.top[0][0]
    spans: list[Span]
    if not result.clear:
        spans = ["None of these tags fits that."] if own_tags else ["I sense no clear emotion in that."]
        if len(result.paragraphs[0].text.split()) == 1:
            spans.append(" Tell me more, or see /help.")
    elif own_tags:
        spans = ["That sounds most like ", Code(best), "."]
    else:
        emotion = emotions()[best]
        # One is "grieving", but feels "grief".
        feeling = emotion.noun if best.endswith("ing") else best
        spans = ["I sense you are feeling ", Bold(feeling), f". {emotion.emoji}", *_second_feeling(result)]
    if result.evidence:
        spans += ["\nWhat told me: ", word_list(result.evidence)]
    return Reply([Text(*spans)], buttons=[Button("🔍 Why?", "tag")], data=result)


def table_reply(
    result: TagResult,
    own_tags: bool,
    positive: Sequence[str],
    negative: Sequence[str],
    notes: Sequence[Sequence[Span]],
) -> Reply:
    unclear = "none of these" if own_tags else "no clear emotion"
    has_scale = bool(positive or negative)
    paragraphs = result.paragraphs
    blocks: list[Block] = [_headline(result, own_tags, unclear), _whole_text(result, has_scale)]
    if len(paragraphs) > 1:
        blocks.append(_by_paragraph(paragraphs, unclear, has_scale))
    blocks.append(footer(result, [*_legend(result, positive, negative), *notes]))

    def chart() -> File:
        # matplotlib is loaded for the first picture, and not at start-up.
        from semcore.charts.valence import valence_chart

        return File("valence.png", valence_chart(result))

    def csv() -> File:
        return File("tags.csv", csv_bytes(_csv_rows(result, has_scale)))

    is_cut = len(paragraphs) > MAX_PARAGRAPHS_SHOWN
    points = sum(len(paragraph.passage_valences) for paragraph in paragraphs)
    return Reply(
        blocks,
        files=[csv()] if is_cut else [],
        chart=chart if points >= _FEWEST_POINTS_CHARTED else None,
        csv=None if is_cut else csv,
        data=result,
    )


def _second_feeling(result: TagResult) -> list[Span]:
    """Another family's feeling, if a paragraph of its own has it."""
    family = emotions()[result.top[0][0]].family
    others = [each for each in result.paragraphs if each.tag and emotions()[each.tag].family != family]
    second = max(others, key=lambda paragraph: paragraph.score).tag if others else None
    return [" There is some ", Bold(emotions()[second].noun), " too."] if second else []


def _headline(result: TagResult, own_tags: bool, unclear: str) -> Text:
    best = result.top[0][0]
    if not result.clear:
        return Text(Bold(unclear.capitalize()), "\nThe nearest, all weak:" if result.top[0][1] else "")
    title: list[Span] = ["🏷 ", Code(best)] if own_tags else [f"{emotions()[best].emoji} ", Bold(best)]
    return Text(*title, " — from ", word_list(result.evidence)) if result.evidence else Text(*title)


def _whole_text(result: TagResult, has_scale: bool) -> Table:
    # Where the model could read nothing, every score is 0 and the order means nothing.
    rows = [[tag, _score(score), bar(max(score, 0), width=8)] for tag, score in result.top if score]
    rows += [[""]] if rows else []
    rows.append(["valence", signed(result.valence, 2), bar(result.valence, width=8)])
    if has_scale and len(result.paragraphs) == 1:
        rows.append(["your scale", _on_scale(result.paragraphs[0]), ""])
    return Table(rows, "lrl")


def _by_paragraph(paragraphs: Sequence[Paragraph], unclear: str, has_scale: bool) -> Table:
    rows: list[list[str]] = []
    for number, paragraph in enumerate(paragraphs[:MAX_PARAGRAPHS_SHOWN], start=1):
        last = _on_scale(paragraph) if has_scale else bar(max(paragraph.score, 0), width=4)
        rows += [
            [""],
            [clipped(f"{number}. {paragraph.text}", _ROW_WIDTH)],
            [paragraph.tag or "–", _score(paragraph.score), signed(paragraph.valence, 2), last],
        ]
        if why := ", ".join(paragraph.evidence) if paragraph.tag else unclear:
            rows.append([clipped(f"↳ {why}", _ROW_WIDTH)])
    if len(paragraphs) > MAX_PARAGRAPHS_SHOWN:
        rows += [[""], [f"… {counted(len(paragraphs), 'paragraph')} in the file"]]
    return Table(rows, "lrrr" if has_scale else "lrrl", ("tag", "fit", "val.", "scale" if has_scale else ""))


def _legend(result: TagResult, positive: Sequence[str], negative: Sequence[str]) -> Iterator[Sequence[Span]]:
    yield [f"Fit runs up to 1, and valence from -1 to +1: this reads as {_tone(result)}."]
    poles: list[list[Span]] = [
        [f"{sign} ", word_list(words, _POLE_WORDS_SHOWN)]
        for sign, words in (("➕", positive), ("➖", negative))
        if words
    ]
    if poles:
        yield lines([["Your scale: how much more the tag is like ➕ than like ➖."], *poles]).spans


def _tone(result: TagResult) -> str:
    side = "pleasant" if result.valence > 0 else "unpleasant"
    if abs(result.valence) >= _CLEAR_VALENCE:
        return side
    valences = [valence for paragraph in result.paragraphs for valence in paragraph.passage_valences]
    if min(valences) <= -_CLEAR_VALENCE and max(valences) >= _CLEAR_VALENCE:
        return "mixed"
    return f"mildly {side}" if abs(result.valence) >= _MILD_VALENCE else "neutral"


def _csv_rows(result: TagResult, has_scale: bool) -> Iterator[list[object]]:
    yield ["paragraph", "text", "tag", "score", "valence", "evidence", *["scale"] * has_scale, "model"]
    for number, each in enumerate(result.paragraphs, start=1):
        found = [each.tag, each.score, each.valence, ", ".join(each.evidence)]
        yield [number, each.text, *found, *[each.scale_score] * has_scale, result.model]


def _score(score: float) -> str:
    return signed(score, 2).removeprefix("+")


def _on_scale(paragraph: Paragraph) -> str:
    return "–" if paragraph.scale_score is None else signed(paragraph.scale_score, 2)
