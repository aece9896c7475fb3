"""Tag every entry of a file, a batch at a time, and hand back the user's table with four more columns."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from bot.commands.reply import File, Reply
from bot.commands.request import Request
from bot.commands.tag_file_summary import figures, no_tag_label, summary
from bot.files.document import Entry
from bot.files.reading import read_document
from bot.files.upload import Upload
from semcore import Engine, SemcoreError, TagResult
from semcore.tables import write_csv
from semcore.tagging import Tags, Tally

ADDED_COLUMNS = ("tag", "score", "valence", "evidence")
_BATCH_ROWS = 400
_BATCH_BYTES = 24_000


def tag_file(
    request: Request, engine: Engine, tags: Tags | None, column: str | None, sheet: str | None = None
) -> Reply:
    assert request.attachment is not None
    upload = Upload(
        request.attachment, request.progress, request.chat.clock if request.chat.timezone else None
    )
    # With no text, this checks the tags before the file is read, and tells which of them the model lacks.
    about_tags = engine.tag_many([""], tags, concerns=False)[0]
    document = read_document(upload, column, sheet)
    added = _added_names(document.header)
    tally = Tally()

    def rows() -> Iterator[Sequence[object]]:
        yield [*document.header, *added]
        done = 0
        for batch in _batches(document.entries()):
            upload.report(f"Tagging: {done:,} of {document.count:,} {document.unit}s")
            texts = list(dict.fromkeys(entry.text for entry in batch))
            # No row of a file is ever flagged as serious.
            results = dict(zip(texts, engine.tag_many(texts, tags, concerns=False), strict=True))
            yield from (_row(entry, results[entry.text], tally) for entry in batch)
            done += len(batch)

    # It has no name, so the text is gone from the disk once the reply is dropped, even after a crash.
    table = tempfile.TemporaryFile()  # noqa: SIM115
    try:
        write_csv(table, rows())
        if not tally.valence.count:
            raise SemcoreError(f"{upload.name} has no words to tag.")
        upload.report("Drawing the chart")
        from semcore.charts import tally_chart

        chart = tally_chart(tally, no_tag_label(tags), document.unit, engine.model)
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


def _row(entry: Entry, result: TagResult, tally: Tally) -> list[object]:
    if not result.paragraphs:
        return [*entry.cells, *[""] * len(ADDED_COLUMNS)]
    best, score = result.top[0]
    tag = best if result.clear else None
    tally.add(tag, result.valence, entry.speaker, entry.time)
    return [*entry.cells, tag, score, result.valence, ", ".join(result.evidence)]
