"""`coded: COLUMN`: a file's own codes, learned from the rows that have some."""

import re
from collections.abc import Sequence

from bot.content import Code, Span
from bot.files.document import Document, Entry
from bot.files.upload import Upload
from semcore import Engine, SemcoreError, TagResult
from semcore.tagging import MAX_EXAMPLES, Tags
from semcore.text import counted

MAX_ROWS = 50_000
"""All of a file's results are held in memory while it is coded."""
CHECK = "check"

_SEPARATORS = re.compile(r"[,;|\n，；]")
_BLANKS = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "null", "?"})
_SHARE_TO_CHECK, _MOST_TO_CHECK = 0.1, 200


class Codebook:
    def __init__(
        self, engine: Engine, upload: Upload, document: Document, column: str, tags: Tags | None
    ) -> None:
        if document.count > MAX_ROWS:
            raise SemcoreError(
                f"“coded:” takes up to {MAX_ROWS:,} rows, and {upload.name} has {document.count:,}."
            )
        self._column = document.places[column]
        self._spellings = {tag.casefold(): tag for tag in tags or ()}
        rows = [(entry.text, self._codes_of(entry)) for entry in document.entries()]
        examples = [(text, codes) for text, codes in rows if codes and text.strip()]
        readings = engine.tag_many(text for text, _ in examples[:MAX_EXAMPLES])
        declined = {text for (text, _), read in zip(examples, readings, strict=False) if not _is_answer(read)}
        examples = [example for example in examples if example[0] not in declined]
        if not examples:
            raise SemcoreError(
                f"No row of {upload.name} has a code in “{column[:40]}”. Code about five rows for each."
            )
        texts = list(dict.fromkeys(text for text, _ in rows))
        self._results = dict(zip(texts, engine.tag_many(texts, tags, examples), strict=True))
        upload.report("Cross-validating the codes")
        self.agreement = engine.agreement(examples, texts, tags)
        self.codes = list(self._results[texts[0]].scores)
        self.has_several = any(len(codes) > 1 for _, codes in examples)
        open_rows = {text for text, codes in rows if not codes and _is_answer(self._results[text])}
        by_doubt = sorted(open_rows, key=lambda text: (self._sureness(self._results[text]), text))
        self._doubtful = set(by_doubt[: min(round(_SHARE_TO_CHECK * len(by_doubt)), _MOST_TO_CHECK)])
        self._checks = 0

    @property
    def notes(self) -> list[list[Span]]:
        checks = f"Your own codes are kept. {counted(self._checks, 'row')} most worth a look have a 1 under "
        notes: list[list[Span]] = [
            ["I split cells into several codes at commas, semicolons and bars."]
        ] * self.has_several
        return notes + [[checks, Code(CHECK), ": code those, and send the file again."]] * bool(self._checks)

    def results(self, texts: Sequence[str]) -> list[TagResult]:
        return [self._results[text] for text in texts]

    def decide(self, entry: Entry, result: TagResult) -> tuple[Sequence[str], tuple[str, int]]:
        """The row's codes; then who gave them, and whether to check them."""
        if own := self._codes_of(entry):
            return own, ("you", 0)
        self._checks += entry.text in self._doubtful
        return result.applied, ("model", int(entry.text in self._doubtful))

    def _codes_of(self, entry: Entry) -> list[str]:
        typed = (" ".join(code.split()) for code in _SEPARATORS.split(entry.cells[self._column]))
        codes = (
            self._spellings.setdefault(code.casefold(), code) for code in typed if code.lower() not in _BLANKS
        )
        return list(dict.fromkeys(codes))

    def _sureness(self, result: TagResult) -> float:
        """How far the closest call is from going the other way."""
        if self.has_several:
            return min(abs(score - 0.5) for score in result.scores.values())
        return result.top[0][1] - result.top[1][1]


def _is_answer(result: TagResult) -> bool:
    return bool(result.paragraphs) and result.intent != "no-answer"
