"""/themes."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from statistics import fmean

from bot.commands.command import Command
from bot.commands.file_findings import Collector, Outcome, upload_of
from bot.commands.findings_summary import figures, further_findings
from bot.commands.grammar import split_fields
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.content import Block, Bold, Code, Italic, Text
from bot.files.document import Document, Entry
from bot.files.reading import read_document
from bot.files.texts import numbered
from bot.files.upload import Attachment, Upload
from bot.files.words import first_cells
from bot.formatting import lines, word_list
from semcore import SemcoreError, Theme, ThemesResult
from semcore.tagging import Findings
from semcore.text import clipped, content_words, counted, percent, signed, without_marker

_OPTIONS = ("k", "by", "column", "sheet", "model")
_OPTION_OF_A_LIST = re.compile(
    r"(?:^|(?<=[\s|;]))(k|model) ?[:=] ?([\w.-]+)[ |;.]*(?:$|(?<=[|;]))", re.IGNORECASE | re.MULTILINE
)
_THEMES_SHOWN, _KEYWORDS_SHOWN, _QUOTE_LENGTH = 12, 4, 110
_SENTENCE_END = re.compile(r"[.!?。！？]\W*$")


def themes(request: Request) -> Reply:
    if request.attachment:
        options = {
            name: value.strip(' \n"“”')
            for name, value in split_fields(request.text, ("rest",), _OPTIONS).items()
        }
        if unused := options.get("rest"):
            raise SemcoreError(
                f"“{unused[:30]}” is not an option. With a file: {', '.join(f'{name}:' for name in _OPTIONS)}"
            )
        upload = upload_of(request)
        document = read_document(
            upload, options.get("column"), options.get("sheet"), *filter(None, [options.get("by")])
        )
    else:
        options = {name.lower(): value for name, value in _OPTION_OF_A_LIST.findall(request.text)}
        upload = Upload(Attachment("your list", BytesIO), request.progress)
        document = numbered(upload, "text", lambda: enumerate(_pasted(request), 1))
    k = options.get("k")
    if k is not None and not re.fullmatch("[0-9]{1,9}", k.rstrip(".")):
        raise SemcoreError(f"“k:” takes a whole number, not “{k[:30]}”.")
    engine, collector = (
        request.engine(options.get("model")),
        Collector(request, upload, document, options.get("by")),
    )
    result = engine.themes((entry.text for entry in document.entries()), int(k.rstrip(".")) if k else None)
    table = collector.table(("theme", "valence"), _outcomes(document, result))
    findings = collector.findings(
        Findings(
            method="themes",
            source=upload.name,
            unit=document.unit,
            tally=collector.tally,
            quotes={theme.label: theme.examples for theme in result.themes},
            keywords={theme.label: theme.keywords for theme in result.themes},
            k_given=result.k_given,
        )
    )
    ending = lines([*collector.notes, [Italic(f"Model: {engine.model}")]])
    return Reply(
        [*_summary(result, findings), *further_findings(findings), ending],
        files=collector.files(engine, findings, table, ("themes", "themes")),
        data=figures(document, findings, engine.model)
        | {"themes": result.themes, "unassigned": result.unassigned},
    )


def holds_sentences(request: Request) -> bool:
    """Whether what was sent for a list of words is a list of texts."""
    items: Sequence[str] | None = _pasted(request)
    if request.attachment:
        column = re.search(r"column ?[:=] ?([^|;\n]+?)(?= \w+ ?[:=]|[|;\n]|$)", request.text, re.IGNORECASE)
        items = first_cells(request.attachment, request.progress, column and column[1].strip())
    return items is None or (len(items) > 2 and fmean(map(_is_sentence, items)) > 0.5)


def _is_sentence(item: str) -> bool:
    words = item.split()
    has_long_clause = any(len(clause.split()) > 3 for clause in re.split("[,;，]", item))
    return has_long_clause and (
        len(content_words(item)) < len(set(words)) or bool(_SENTENCE_END.search(item))
    )


def _pasted(request: Request) -> list[str]:
    text = _OPTION_OF_A_LIST.sub("", request.text).strip() or request.replied_text or ""
    rows = [row for line in text.splitlines() if (row := without_marker(line).strip())]
    # On one line, texts can only be told apart by their bars or their full stops.
    return re.split(r" *\| *" if "|" in text else r"(?<=[.!?]) +", rows[0]) if len(rows) == 1 else rows


def _outcomes(document: Document, result: ThemesResult) -> Iterator[tuple[Entry, Outcome]]:
    labels = {row: [theme.label] for theme in result.themes for row in theme.rows}
    declined = set(result.not_answered)
    for row, (entry, valence) in enumerate(zip(document.entries(), result.valences, strict=True)):
        own = labels.get(row, [])
        yield entry, Outcome(("".join(own), valence), own, valence, is_non_answer=row in declined)


def _summary(result: ThemesResult, findings: Findings) -> Iterator[Block]:
    total, found = findings.tally.valence.count, len(result.themes)
    yield Text(Bold(f"{counted(found, 'theme')} in {counted(total, findings.unit)}"))
    yield from (_described(theme, total) for theme in result.themes[:_THEMES_SHOWN])
    remarks = ["The report has every theme, with more quotes."]
    if unassigned := findings.tally.tags[None]:
        remarks.insert(0, f"In no theme: {counted(unassigned, findings.unit)}.")
    if not result.k_given:
        remarks.append(f"For another number of themes, add k: {found + 1}.")
    yield Text(" ".join(remarks))


def _described(theme: Theme, total: int) -> Block:
    further = [word for word in theme.keywords if word not in theme.label.split(", ")][:_KEYWORDS_SHOWN]
    quotes = [Code(f"“{clipped(text, _QUOTE_LENGTH)}”") for text in theme.examples[:1]]
    return Text(
        Bold(theme.label),
        f"\n{theme.size:,} ({percent(theme.size, total)}) · valence {signed(theme.valence, 2)}",
        *([f"\nAlso: {word_list(further).text}"] if further else []),
        *(span for quote in quotes for span in ("\n", quote)),
    )


COMMANDS = (
    Command(
        "themes",
        "Find what a set of texts is about",
        themes,
        examples=(
            "/themes The parcel came late | My delivery never arrived | The courier lost my parcel | "
            "Delivery took three weeks | The price is too high | Far too expensive | It costs too much | "
            "Not worth the price | The staff were friendly | Very helpful staff | The staff were kind | "
            "Polite, friendly service",
        ),
        details=(
            "Send a file with /themes as its caption, or paste 10 or more texts, one to a line.\n"
            "k: the number of themes. Without it, I choose the number that fits best.\n"
            "by: COLUMN compares groups.\n"
            "column: and sheet: pick a table's text."
        ),
        effort="long",
        reads_files=True,
    ),
)
