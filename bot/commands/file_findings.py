"""From a document and what was found in each entry, to the user's table, the charts and the report."""

import math
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import IO, NamedTuple

from bot.commands.reply import File
from bot.commands.request import Request
from bot.content import Span, Text
from bot.files.document import Document, Entry
from bot.files.upload import Upload
from bot.fixed_width import plain_text
from bot.formatting import word_list
from semcore import Engine, SemcoreError
from semcore.tables import write_csv
from semcore.tagging import SMALLEST_GROUP, Findings, Tally, compare
from semcore.text import counted

MAX_GROUPS = 200
FEWEST_MESSAGES_IN_A_GROUP = 20

_QUOTES, _TAGS_QUOTED = 3, 20


class Outcome(NamedTuple):
    cells: Sequence[object]
    """For the added columns."""
    tags: Sequence[str] = ()
    valence: float | None = None
    """None for an entry that counts in no figure."""
    score: float = 0
    is_non_answer: bool = False


def upload_of(request: Request) -> Upload:
    assert request.attachment is not None
    return Upload(request.attachment, request.progress, request.chat.clock if request.chat.timezone else None)


class Collector:
    """Counts the entries while their table is written."""

    def __init__(self, request: Request, upload: Upload, document: Document, by: str | None) -> None:
        self._upload, self.document, self._by = upload, document, by
        self.tally, self.not_answered, self._ungrouped = Tally(), 0, 0
        self._has_speakers = False
        self._is_by_speaker = bool(by) and document.is_chat and self._column_name.startswith("from")
        if not request.private:
            # A named score is published to the whole group.
            self.tally.fewest_messages = FEWEST_MESSAGES_IN_A_GROUP if request.may_configure else math.inf
            if self._is_by_speaker and not request.may_configure:
                raise SemcoreError("In a group, only an admin can ask for figures by speaker.")
        self.notes: list[Sequence[Span]] = list(document.notes)

    @property
    def _column_name(self) -> str:
        return self.document.header[self.document.places[self._by or ""]]

    def table(self, columns: Sequence[str], outcomes: Iterable[tuple[Entry, Outcome]]) -> IO[bytes]:
        added = _free_names(columns, self.document.header)

        def rows() -> Iterator[Sequence[object]]:
            yield [*self.document.header, *added]
            for entry, outcome in outcomes:
                self._count(entry, outcome)
                yield [*entry.cells, *outcome.cells, *[""] * (len(added) - len(outcome.cells))]

        # It has no name, so the text is gone from the disk once the reply is dropped, even after a crash.
        table = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            write_csv(table, rows())
            if not self.tally.valence.count:
                cause = "only non-answers, such as “n/a”" if self.not_answered else "no words to tag"
                raise SemcoreError(f"{self._upload.name} has {cause}.")
        except BaseException:
            table.close()
            raise
        self.notes += self._notes(
            [name for column, name in zip(columns, added, strict=True) if name != column]
        )
        return table

    def findings(self, begun: Findings) -> Findings:
        comparison = None
        if self._by:
            self._upload.report("Comparing the groups")
            fewest = self.tally.fewest_messages if self._is_by_speaker else 0
            comparison = compare(
                self._column_name, [*self.tally.groups.values()], int(max(SMALLEST_GROUP, fewest))
            )
        notes = [plain_text([Text(*note)]) for note in self.notes if "; choose with " not in note]
        return replace(
            begun,
            question=self.document.question,
            not_answered=self.not_answered,
            comparison=comparison,
            notes=notes,
        )

    def quotes(self, engine: Engine) -> Mapping[str, Sequence[str]]:
        """The most typical texts of the commonest tags, but never a serious message."""
        offered = {tag: self.tally.quotes(tag) for tag, _ in self.tally.ranked()[:_TAGS_QUOTED]}
        texts = [text for own in offered.values() for text in own]
        serious = {text for text, result in zip(texts, engine.tag_many(texts), strict=True) if result.concern}
        return {tag: [text for text in own if text not in serious][:_QUOTES] for tag, own in offered.items()}

    def files(
        self, engine: Engine, findings: Findings, table: IO[bytes], names: tuple[str, str]
    ) -> list[File]:
        """`names` end those of the chart and of the table."""
        self._upload.report("Drawing the charts")
        # matplotlib is loaded for the first picture, and not at start-up.
        from semcore.charts import findings_chart, groups_chart

        stem = re.sub(r"[^\w -]+", "_", self._upload.path.stem)[:50].strip(" _-") or "file"
        files = [
            File(f"{stem}-{names[0]}.png", findings_chart(findings, engine.model)),
            File(f"{stem}-{names[1]}.csv", table),
        ]
        if findings.comparison and findings.comparison.groups:
            files.append(File(f"{stem}-groups.png", groups_chart(findings.comparison)))
        self._upload.report("Writing the report")
        return [*files, File(f"{stem}-report.html", engine.report(findings).encode(errors="replace"))]

    def _count(self, entry: Entry, outcome: Outcome) -> None:
        self.not_answered += outcome.is_non_answer
        if outcome.valence is None:
            return
        group = entry.cells[self.document.places[self._by]].strip() if self._by else ""
        group = "" if self._is_by_speaker and entry.speaker is None else group
        self._ungrouped += bool(self._by and not group)
        self._has_speakers |= entry.speaker is not None
        self.tally.add(outcome.tags, outcome.valence, entry.speaker, entry.time, group)
        if outcome.tags:
            self.tally.offer_quote(outcome.tags[0], entry.text, outcome.score)
        if len(self.tally.groups) > MAX_GROUPS:
            raise SemcoreError(
                f"“{self._column_name[:40]}” has over {MAX_GROUPS} different values. "
                "“by:” takes a column of groups."
            )

    def _notes(self, renamed: Sequence[str]) -> Iterator[list[Span]]:
        unit = self.document.unit
        if self.not_answered:
            yield [f"Not answered, and left out of every figure: {counted(self.not_answered, unit)}."]
        if wordless := self.document.count - self.tally.valence.count - self.not_answered:
            yield [f"Kept with no tag: {counted(wordless, unit)} with no words."]
        if self._ungrouped:
            yield [f"In no group: {counted(self._ungrouped, unit)}."]
        if self._has_speakers and self.tally.fewest_messages > 1:
            yield [
                f"In a group, a speaker's figures need an admin to ask, "
                f"and {FEWEST_MESSAGES_IN_A_GROUP} messages."
            ]
        if renamed:
            yield ["Your own columns are kept, so mine are named ", word_list(renamed), "."]


def _free_names(columns: Sequence[str], header: Sequence[str]) -> list[str]:
    taken, names = {name.casefold() for name in header}, []
    for column in columns:
        spellings = (column if number == 1 else f"{column}_{number}" for number in count(1))
        names.append(next(name for name in spellings if name.casefold() not in taken))
        taken.add(names[-1].casefold())
    return names
