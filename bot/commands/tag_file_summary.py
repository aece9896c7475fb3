"""What the chat is told about a tagged file."""

from collections.abc import Iterator, Mapping

from bot.content import Bar, Block, Bold, Note, Span, Table, Text
from bot.files.document import Document
from bot.formatting import footer, word_list
from semcore import TagResult
from semcore.tagging import Tags, Tally
from semcore.text import counted, percent, signed, told_apart

_MOST_TAGS = 8
_MOST_SPEAKERS = 6


def no_tag_label(tags: Tags | None) -> str:
    return "no clear emotion" if tags is None else "no clear tag"


def summary(
    document: Document, tally: Tally, tags: Tags | None, about_tags: TagResult, added: Mapping[str, str]
) -> list[Block]:
    total = tally.valence.count
    shares = tally.shares(_MOST_TAGS, no_tag_label(tags))
    most = max(count for _, count in shares)
    rows = [(tag, f"{n:,}", percent(n, total), Bar(n / most)) for tag, n in shares]
    blocks: list[Block] = [
        Text(Bold(f"Tagged {counted(total, document.unit)}")),
        Table(rows, "lrrl"),
        Text(f"Mean valence {signed(tally.valence.value, 2)}, from -1 (unpleasant) to +1 (pleasant)."),
    ]
    if everyone := tally.speakers():
        speakers, rest = everyone[:_MOST_SPEAKERS], len(everyone) - _MOST_SPEAKERS
        names = told_apart(name for name, _ in speakers)
        moods = [
            (name, f"{m.count:,}", signed(m.value, 2)) for name, (_, m) in zip(names, speakers, strict=True)
        ]
        more = [Note(f"and {rest:,} more")] if rest > 0 else []
        blocks.append(Table([*moods, *more], "lrr", ("speaker", "sent", "valence")))
    return [*blocks, footer(about_tags, [*document.notes, *_notes(document, total, added)])]


def figures(document: Document, tally: Tally, model: str) -> dict[str, object]:
    """The summary in full, for `--json`."""
    period, moods = tally.over_time()
    return {
        "model": model,
        "rows": document.count,
        "tagged": tally.valence.count,
        "skipped": document.skipped,
        "unclear": tally.tags[None],
        "tags": {tag: count for tag, count in tally.tags.most_common() if tag},
        "valence": tally.valence.value,
        "speakers": [{"name": name, "messages": m.count, "valence": m.value} for name, m in tally.speakers()],
        "over_time": [
            {period: str(start), "messages": m.count, "valence": m.value} for start, m in moods.items()
        ],
    }


def _notes(document: Document, tagged: int, added: Mapping[str, str]) -> Iterator[list[Span]]:
    if wordless := document.count - tagged:
        yield [f"Kept with no tag: {counted(wordless, document.unit)} with no words."]
    if renamed := [name for column, name in added.items() if name != column]:
        yield ["Your own columns are kept, so mine are named ", word_list(renamed), "."]
