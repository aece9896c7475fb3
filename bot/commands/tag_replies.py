"""A tagged text in a line or two, or as a table."""

from collections.abc import Iterator, Sequence

from bot.commands.reply import Button, File, Reply
from bot.commands.voice import LIKELY, is_good_news
from bot.content import Bar, Block, Bold, Code, Heading, Note, Row, Span, Table, Text
from bot.formatting import footer, lines, word_list
from semcore import Paragraph, TagResult
from semcore.tables import csv_bytes
from semcore.text import counted, emotions, signed

MAX_PARAGRAPHS_SHOWN = 25
"""With more, the reply shows the first ones and the CSV is sent unasked."""

_POLE_WORDS_SHOWN = 8
_FEWEST_POINTS_CHARTED = 3
_MILD_VALENCE, _CLEAR_VALENCE = 0.2, 0.5


def brief_reply(result: TagResult) -> Reply:
    own_tags = not result.families
    spans: list[Span] = [Bold("None of these tags" if own_tags else "No clear emotion")]
    if result.clear:
        spans = _title(result, own_tags)
        if not own_tags and max(result.families.values()) < LIKELY:
            spans.append("\nI'm not sure of that.")
    return Reply([Text(*spans)], buttons=[Button("🔍 Details", "tag")], data=result)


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
        blocks.append(_by_paragraph(result, unclear, has_scale))
    blocks.append(footer(result, [*_legend(result, positive, negative), *notes]))

    def chart() -> File:
        # matplotlib is loaded for the first picture, and not at start-up.
        from semcore.charts import valence_chart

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


def _headline(result: TagResult, own_tags: bool, unclear: str) -> Text:
    if result.clear:
        return Text(*_title(result, own_tags))
    return Text(Bold(unclear.capitalize()), "\nThe nearest, all weak:" if result.top[0][1] else "")


def _title(result: TagResult, own_tags: bool) -> list[Span]:
    best = result.top[0][0]
    title: list[Span] = ["🏷 ", Code(best)]
    if not own_tags:
        # Beside bad news, even a fitting emoji can look like a joke.
        title = [f"{emotions()[best].emoji} " * is_good_news(result), Bold(" and ".join(result.feelings))]
    return [*title, " — from ", word_list(result.evidence)] if result.evidence else title


def _whole_text(result: TagResult, has_scale: bool) -> Table:
    # Where the model could read nothing, every score is 0 and the order means nothing.
    rows: list[Row] = [(tag, _score(score, result), Bar(max(score, 0))) for tag, score in result.top if score]
    rows += [Heading(), ("valence", signed(result.valence, 2), Bar(result.valence))]
    if has_scale and len(result.paragraphs) == 1:
        rows.append(("your scale", _on_scale(result.paragraphs[0]), ""))
    return Table(rows, "lrl")


def _by_paragraph(result: TagResult, unclear: str, has_scale: bool) -> Table:
    rows: list[Row] = []
    for number, paragraph in enumerate(result.paragraphs[:MAX_PARAGRAPHS_SHOWN], start=1):
        last = _on_scale(paragraph) if has_scale else Bar(max(paragraph.score, 0))
        rows += [
            Heading(f"{number}. {paragraph.text}"),
            (paragraph.tag or "–", _score(paragraph.score, result), signed(paragraph.valence, 2), last),
        ]
        if why := ", ".join(paragraph.evidence) if paragraph.tag else unclear:
            rows.append(Note(f"↳ {why}"))
    if len(result.paragraphs) > MAX_PARAGRAPHS_SHOWN:
        rows.append(Heading(f"… {counted(len(result.paragraphs), 'paragraph')} in the file"))
    header = ("tag", "p" if result.is_probability else "fit", "val.", "scale" if has_scale else "")
    return Table(rows, "lrrr" if has_scale else "lrrl", header)


def _legend(result: TagResult, positive: Sequence[str], negative: Sequence[str]) -> Iterator[Sequence[Span]]:
    scores = (
        "Each % is the chance that the tag is right. Valence runs"
        if result.is_probability
        else "Fit runs up to 1, and valence"
    )
    yield [f"{scores} from -1 to +1: this reads as {_tone(result)}."]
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


def _score(score: float, result: TagResult) -> str:
    return f"{score:.0%}" if result.is_probability else signed(score, 2).removeprefix("+")


def _on_scale(paragraph: Paragraph) -> str:
    return "–" if paragraph.scale_score is None else signed(paragraph.scale_score, 2)
