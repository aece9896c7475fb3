"""Tag every entry of a file, a batch at a time, and hand back the user's table with four more columns."""

import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from bot.commands.reply import File, Reply
from bot.commands.request import Request
from bot.files.document import Document, Entry
from bot.files.exports import read_export
from bot.files.formats import Format, format_of
from bot.files.pieces import MAX_PIECE_LENGTH, pieces
from bot.files.summary import figures, no_tag_label, summary
from bot.files.tables import looks_like_table, read_table
from bot.files.tally import Tally
from bot.files.texts import read_text
from bot.files.upload import Upload
from semcore import Engine, SemcoreError
from semcore.spreadsheet import write_csv
from semcore.tagging import TagResult, Tags
from semcore.tagging.valence import overall

ADDED_COLUMNS = ("tag", "score", "valence", "evidence")
# A batch takes well under a second, which is how soon a cancellation is noticed.
_BATCH_ROWS = 400
_BATCH_BYTES = 24_000


def tag_file(
    request: Request, engine: Engine, tags: Tags | None, column: str | None, sheet: str | None = None
) -> Reply:
    assert request.attachment is not None
    upload = Upload(request.attachment, request.progress)
    # With no text, this checks the tags before the file is read, and tells which of them the model lacks.
    about_tags = engine.tag_many([""], tags)[0]
    document = _read(upload, column, sheet)
    added = _added_names(document.header)
    tally = Tally()

    def rows() -> Iterator[Sequence[object]]:
        yield [*document.header, *added]
        done = 0
        for batch in _batches(document.entries()):
            line = f"Tagging: {done:,} of {document.count:,} {document.unit}s"
            results = _results([entry.text for entry in batch], engine, tags, partial(upload.report, line))
            yield from (_row(entry, results[entry.text], tally) for entry in batch)
            done += len(batch)

    # It has no name, so the text is gone from the disk once the reply is dropped, even after a crash.
    table = tempfile.TemporaryFile()  # noqa: SIM115
    try:
        write_csv(table, rows())
        if not tally.valence.count:
            raise SemcoreError(f"{upload.name} has no words to tag.")
        from bot.files.chart import file_chart

        chart = file_chart(tally, no_tag_label(tags), document.unit, engine.model)
    except BaseException:
        table.close()
        raise
    table.seek(0)
    stem = re.sub(r"[^\w -]+", "_", upload.path.stem)[:50].strip(" _-") or "file"
    return Reply(
        summary(document, tally, tags, about_tags, dict(zip(ADDED_COLUMNS, added, strict=True))),
        files=[File(f"{stem}-tags.png", chart), File(f"{stem}-tagged.csv", table)],
        data=figures(document, tally, engine.model),
    )


def _read(upload: Upload, column: str | None, sheet: str | None) -> Document:
    kind = format_of(upload)
    if sheet and kind is not Format.WORKBOOK:
        raise SemcoreError(f"{upload.name} is not a workbook, so it has no sheets. Leave out “sheet:”.")
    if kind is Format.EXPORT:
        if column and column.lower() != "text":
            raise SemcoreError("An export has no columns to choose from. Leave out “column:”.")
        return read_export(upload)
    if kind is not Format.TEXT or column or looks_like_table(upload):
        return read_table(upload, column, sheet)
    return read_text(upload)


def _added_names(header: Sequence[str]) -> list[str]:
    taken = {name.casefold() for name in header}
    return [
        next(name for n in count(1) if (name := column if n == 1 else f"{column}_{n}") not in taken)
        for column in ADDED_COLUMNS
    ]


def _batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    size = 0
    for entry in entries:
        batch.append(entry)
        size += len(entry.text.encode(errors="replace"))
        if len(batch) == _BATCH_ROWS or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _results(
    texts: Iterable[str], engine: Engine, tags: Tags | None, report: Callable[[], None]
) -> dict[str, TagResult]:
    def in_pieces(text: str) -> TagResult:
        """As for a text of several paragraphs: the strongest gives the tag, and all give the valence."""
        parts = []
        for piece in pieces(text):
            report()
            parts += engine.tag_many([piece], tags)
        valences = [value for part in parts for each in part.paragraphs for value in each.passage_valences]
        strongest = max(parts, key=lambda part: (bool(part.paragraphs), part.top[0][1]))
        return replace(strongest, valence=round(overall(valences), 4))

    report()
    distinct = dict.fromkeys(texts)
    short = [text for text in distinct if len(text) <= MAX_PIECE_LENGTH]
    results = dict(zip(short, engine.tag_many(short, tags), strict=True))
    return results | {text: in_pieces(text) for text in distinct if text not in results}


def _row(entry: Entry, result: TagResult, tally: Tally) -> list[object]:
    if not result.paragraphs:
        return [*entry.cells, *[""] * len(ADDED_COLUMNS)]
    best, score = result.top[0]
    tag = best if result.clear else None
    tally.add(entry, tag, result.valence)
    return [*entry.cells, tag, score, result.valence, ", ".join(result.evidence)]
