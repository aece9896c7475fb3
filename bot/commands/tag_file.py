"""/tag with a file: every entry is tagged, a batch at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from bot.commands.codebook import Codebook
from bot.commands.file_findings import Collector, Outcome, upload_of
from bot.commands.findings_summary import figures, further_findings, shares
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.content import Bold, Code, Text
from bot.files.document import Document, Entry
from bot.files.reading import read_document
from bot.files.upload import Upload
from bot.formatting import footer
from semcore import Engine, SemcoreError, TagResult
from semcore.tagging import Findings, Tags
from semcore.text import counted

ADDED_COLUMNS = ("tag", "score", "valence", "evidence")
_BATCH_ROWS = 400
_BATCH_BYTES = 24_000
_LONGEST_NON_ANSWER = 60
_YES, _NO = ("yes", "true", "on", "1", "tag", "all"), ("no", "false", "off", "0")


def tag_file(
    request: Request,
    engine: Engine,
    tags: Tags | None,
    options: Mapping[str, str],
    positive: Sequence[str],
    negative: Sequence[str],
) -> Reply:
    upload, by, coded = upload_of(request), options.get("by"), options.get("coded")
    # With no text, this checks the tags before the file is read, and tells which of them the model lacks.
    about_tags = engine.tag_many([""], tags, concerns=False)[0]
    on_scale = None
    if positive or negative or "scale" in options:
        on_scale = partial(engine.sim_texts, positive=positive, negative=negative, scale=options.get("scale"))
        on_scale([])
    document = read_document(upload, options.get("column"), options.get("sheet"), *filter(None, (by, coded)))
    collector = Collector(request, upload, document, by)
    codebook = Codebook(engine, upload, document, coded, tags) if coded else None
    is_own = bool(codebook or tags)
    each: Sequence[str] = ()
    if _wants_each(options, is_own, by_default=bool(codebook and codebook.has_several)):
        each = codebook.codes if codebook else list(about_tags.scores)
    columns = [*ADDED_COLUMNS, *["best_guess"] * is_own, *["coded_by", "check"] * bool(codebook)]
    if on_scale:
        columns.append(f"{options['scale'].lower()}_scale" if "scale" in options else "scale")
        collector.notes.append(
            ["Each text's place on the scale is in the table, under ", Code(columns[-1]), "."]
        )
    columns += [name for tag in each for name in (f"{tag}_score", tag)]

    def outcomes() -> Iterator[tuple[Entry, Outcome]]:
        read = codebook.results if codebook else partial(_results, engine, tags, document)
        for entry, result, on_the_scale in _read(upload, document, read, on_scale):
            if not result.paragraphs or (document.is_table and result.intent == "no-answer"):
                yield entry, Outcome((), is_non_answer=bool(result.paragraphs))
                continue
            best, score = result.top[0]
            applied, marks = codebook.decide(entry, result) if codebook else (result.applied, ())
            counted_as = applied if codebook or each else [best] * result.clear
            cells = [", ".join(counted_as if codebook else counted_as[:1]), score, result.valence]
            cells += [", ".join(result.evidence), *[best] * is_own, *marks, *on_the_scale]
            cells += [cell for tag in each for cell in (result.scores[tag], int(tag in applied))]
            yield (
                entry,
                Outcome(cells, counted_as, result.valence, result.scores[counted_as[0]] if counted_as else 0),
            )

    table = collector.table(columns, outcomes())
    collector.notes += codebook.notes if codebook else []
    findings = collector.findings(
        Findings(
            method="codes" if codebook else "tags" if tags else "emotions",
            source=upload.name,
            unit=document.unit,
            tally=collector.tally,
            quotes=collector.quotes(engine),
            agreement=codebook.agreement if codebook else None,
        )
    )
    title = Text(Bold(f"Tagged {counted(collector.tally.valence.count, document.unit)}"))
    return Reply(
        [title, shares(findings), *further_findings(findings), footer(about_tags, collector.notes)],
        files=collector.files(engine, findings, table, ("tags", "tagged")),
        data=figures(document, findings, engine.model),
    )


def _wants_each(options: Mapping[str, str], is_own: bool, by_default: bool) -> bool:
    typed = options.get("each", "").lower().strip(".")
    if typed and typed not in _YES + _NO:
        raise SemcoreError("“each:” takes yes or no.")
    if typed in _YES and not is_own:
        raise SemcoreError("“each:” adds columns for your own tags. Name them with “tags:” or “coded:”.")
    return typed in _YES if typed else by_default


def _results(engine: Engine, tags: Tags | None, document: Document, texts: Sequence[str]) -> list[TagResult]:
    """On word vectors, only the texts that may be a survey's non-answer are worth the reader's time."""
    may_decline = [text for text in texts if document.is_table and len(text) <= _LONGEST_NON_ANSWER]
    others = [text for text in texts if text not in may_decline]
    results = [*engine.tag_many(may_decline, tags), *engine.tag_many(others, tags, concerns=False)]
    return list(map(dict(zip(may_decline + others, results, strict=True)).__getitem__, texts))


def _read(
    upload: Upload,
    document: Document,
    read: Callable[[Sequence[str]], Sequence[TagResult]],
    on_scale: Callable[[Sequence[str]], list[float]] | None,
) -> Iterator[tuple[Entry, TagResult, list[float]]]:
    done = 0
    for batch in _batches(document.entries()):
        upload.report(f"Tagging: {done:,} of {document.count:,} {document.unit}s")
        texts = list(dict.fromkeys(entry.text for entry in batch))
        results = dict(zip(texts, read(texts), strict=True))
        scores = dict(zip(texts, on_scale(texts), strict=True)) if on_scale else {}
        yield from ((entry, results[entry.text], [scores[entry.text]] if scores else []) for entry in batch)
        done += len(batch)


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
