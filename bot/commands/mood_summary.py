"""The commonest feelings of a group or a diary."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime

from bot.content import Bar, Block, Bold, Table, Text
from bot.store.records import NO_CLEAR_TAG
from semcore.text import counted, percent

_SHOWN_TAGS = 6


def mood_summary(counts: Mapping[tuple[datetime, str], int], title: str) -> list[Block]:
    tags: Counter[str] = Counter()
    for (_, tag), messages in counts.items():
        tags[tag] += messages
    total, unclear = tags.total(), tags.pop(NO_CLEAR_TAG, 0)
    heading = Text(Bold(title), f"\n{counted(total, 'message')}")
    if not tags:
        return [heading, Text("None had a clear emotion.")]
    top = tags.most_common(_SHOWN_TAGS)
    most = top[0][1]
    rows = [(tag, f"{number:,}", percent(number, total), Bar(number / most)) for tag, number in top]
    leaders = " and ".join(tag for tag, number in top if number == most)
    verdict = (
        ["Most often ", Bold(leaders), "."] if leaders.count(" and ") < 2 else ["No feeling stands out."]
    )
    rest = f" {percent(unclear, total)} had no clear emotion." if unclear else ""
    return [heading, Table(rows, "lrrl"), Text(*verdict, rest)]
