"""Tag every entry of a file, a batch at a time, and hand back the user's table with four more columns."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import PurePath

from bot.commands.reply import File, Reply
from bot.commands.request import Attachment, Request
from bot.files.document import Document, Entry, shown_name
from bot.files.exports import read_export
from bot.files.formats import Format, format_of
from bot.files.summary import figures, no_tag_label, summary
from bot.files.tables import looks_like_table, read_table
from bot.files.tally import Tally
from bot.files.texts import read_text
from semcore import Engine, SemcoreError
from semcore.spreadsheet import write_csv
from semcore.tagging import Tags

ADDED_COLUMNS = ("tag", "score", "valence", "evidence")
# A batch takes well under a second, which is how soon a cancellation is noticed.
_BATCH_ROWS = 400
_BATCH_CHARACTERS = 40_000


def tag_file(request: Request, engine: Engine, tags: Tags | None, column: str | None) -> Reply:
    attachment = request.attachment
    assert attachment is not None
    # With no text, this checks the tags before the file is read, and tells which of them the model lacks.
    about_tags = engine.tag_many([""], tags)[0]
    document = _read(request, attachment, column)
    added = _added_names(document.header)
    tally = Tally()

    def rows() -> Iterator[Sequence[object]]:
        yield [*document.header, *added]
        done = 0
        for batch in _batches(document.entries()):
            request.progress(f"Tagging: {done:,} of {document.count:,} {document.unit}s")
            yield from _tagged(batch, engine, tags, tally)
            done += len(batch)

    # It has no name, so the text is gone from the disk once the reply is dropped, even after a crash.
    table = tempfile.TemporaryFile()  # noqa: SIM115
    try:
        write_csv(table, rows())
        if not tally.valence.count:
            raise SemcoreError(f"{shown_name(attachment)} has no words to tag.")
        from bot.files.chart import file_chart

        chart = file_chart(tally, no_tag_label(tags), document.unit, engine.model)
    except BaseException:
        table.close()
        raise
    table.seek(0)
    stem = re.sub(r"[^\w -]+", "_", PurePath(attachment.name).stem)[:50].strip(" _-") or "file"
    return Reply(
        summary(document, tally, tags, about_tags, dict(zip(ADDED_COLUMNS, added, strict=True))),
        files=[File(f"{stem}-tags.png", chart), File(f"{stem}-tagged.csv", table)],
        data=figures(document, tally, engine.model),
    )


def _read(request: Request, attachment: Attachment, column: str | None) -> Document:
    kind = format_of(attachment)
    if kind is Format.EXPORT:
        if column and column.lower() != "text":
            raise SemcoreError("An export has no columns to choose from. Leave out “column:”.")
        return read_export(request, attachment)
    if kind is Format.TABLE or column or looks_like_table(attachment):
        return read_table(request, attachment, column)
    return read_text(request, attachment)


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
        size += len(entry.text)
        if len(batch) == _BATCH_ROWS or size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _tagged(batch: list[Entry], engine: Engine, tags: Tags | None, tally: Tally) -> Iterator[list[object]]:
    texts = list(dict.fromkeys(entry.text for entry in batch))
    results = dict(zip(texts, engine.tag_many(texts, tags), strict=True))
    for entry in batch:
        result = results[entry.text]
        if not result.paragraphs:
            yield [*entry.cells, *[""] * len(ADDED_COLUMNS)]
            continue
        best, score = result.top[0]
        tag = best if result.clear else None
        tally.add(entry, tag, result.valence)
        yield [*entry.cells, tag, score, result.valence, ", ".join(result.evidence)]
