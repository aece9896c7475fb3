"""What the chat is told about a file."""

from collections.abc import Iterator

from bot.content import Bar, Block, Bold, Code, Note, Row, Span, Table, Text
from bot.files.document import Document
from bot.formatting import lines
from semcore.tagging import Agreement, Comparison, Findings, Tally
from semcore.text import counted, decimal, p_statement, percent, signed, told_apart
from semcore.words import ALPHA

_MOST_TAGS = 8
_MOST_SPEAKERS = 6
_MOST_GROUPS, _MOST_DIFFERENCES, _MOST_CODES = 10, 5, 5


def shares(findings: Findings) -> Table:
    ranked, total = findings.tally.shares(_MOST_TAGS, findings.unlabelled), findings.tally.valence.count
    most = max(count for _, count in ranked)
    return Table([(tag, f"{n:,}", percent(n, total), Bar(n / most)) for tag, n in ranked], "lrrl")


def further_findings(findings: Findings) -> Iterator[Block]:
    yield Text(
        f"Mean valence {signed(findings.tally.valence.value, 2)}, from -1 (unpleasant) to +1 (pleasant)."
    )
    if findings.tally.speakers():
        yield _speakers(findings.tally)
    if findings.agreement:
        yield from _agreement(findings.agreement)
    if findings.comparison:
        yield from _groups(findings.comparison)


def figures(document: Document, findings: Findings, model: str) -> dict[str, object]:
    """The summary in full, for `--json`."""
    tally = findings.tally
    period, moods = tally.over_time()
    return {
        "model": model,
        "rows": document.count,
        "tagged": tally.valence.count,
        "skipped": document.skipped,
        "not_answered": findings.not_answered,
        "unclear": tally.tags[None],
        "tags": dict(tally.ranked()),
        "valence": tally.valence.value,
        "speakers": [{"name": name, "messages": m.count, "valence": m.value} for name, m in tally.speakers()],
        "over_time": [
            {period: str(start), "messages": m.count, "valence": m.value} for start, m in moods.items()
        ],
        "comparison": findings.comparison,
        "agreement": findings.agreement,
    }


def _speakers(tally: Tally) -> Table:
    everyone = tally.speakers()
    speakers, rest = everyone[:_MOST_SPEAKERS], len(everyone) - _MOST_SPEAKERS
    names = told_apart(name for name, _ in speakers)
    moods = [(name, f"{m.count:,}", signed(m.value, 2)) for name, (_, m) in zip(names, speakers, strict=True)]
    more = [Note(f"and {rest:,} more")] if rest > 0 else []
    return Table([*moods, *more], "lrr", ("speaker", "sent", "valence"))


def _agreement(agreement: Agreement) -> Iterator[Block]:
    yield Text(
        Bold("Agreement with your coding"),
        f"\nCross-validated on your {counted(agreement.rows, 'row')}: "
        f"{agreement.exact:.0%} coded just as you "
        f"did, and a mean kappa of {decimal(agreement.mean_kappa)}. The weakest codes:",
    )
    weakest = sorted(agreement.kappa, key=agreement.kappa.__getitem__)[:_MOST_CODES]
    rows = [(code, f"{agreement.counts[code]:,}", decimal(agreement.kappa[code])) for code in weakest]
    yield Table(rows, "lrr", ("code", "rows", "kappa"))
    if confusions := agreement.confusions[:3]:
        pairs: list[list[Span]] = [[Code(own), " → ", Code(given), f" ({n})"] for own, given, n in confusions]
        yield lines([["Most often confused:"], *pairs])


def _groups(comparison: Comparison) -> Iterator[Block]:
    yield Text(Bold("By "), Code(comparison.by[:80]))
    rows: list[Row] = [
        (
            group.name,
            f"{group.n:,}",
            signed(group.valence, 2),
            f"±{decimal(group.interval[1] - group.valence)}",
        )
        for group in comparison.groups
    ]
    rows += [(name, str(n), "too", "small") for name, n in comparison.too_small.items()]
    if (rest := len(rows) - _MOST_GROUPS) > 0:
        rows[_MOST_GROUPS:] = [Note(f"and {rest:,} more in the report")]
    yield Table(rows, "lrrl", ("", "n", "val.", "95%"))
    tests = counted(len(comparison.differences), "test")
    firm = sorted(
        (test for test in comparison.differences if test.p_holm < ALPHA), key=lambda test: test.p_holm
    )
    found: list[list[Span]] = [
        [
            *("• ", Code(test.subject), " is highest in ", Code(test.highest[:40])),
            f" ({test.effect_name} = {decimal(abs(test.effect))}, {p_statement(test.p_holm)})",
        ]
        for test in firm[:_MOST_DIFFERENCES]
    ]
    if found:
        more = [[f"The report has {len(firm) - len(found)} more."]] * (len(firm) > len(found))
        yield lines([[f"The groups differ, allowing for {tests} (Holm):"], *found, *more])
    elif comparison.differences:
        yield Text(f"No difference holds at .05, allowing for {tests} (Holm).")
    else:
        yield Text("No test was made: that takes two groups that are large enough.")
