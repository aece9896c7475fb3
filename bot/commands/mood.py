"""/mood: a group's emotions, counted by the hour."""

import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from bot.commands.command import Command
from bot.commands.reply import File, Reply, say
from bot.commands.request import Request
from bot.content import Bar, Block, Bold, Code, Table, Text
from bot.store.records import HOUR, KEEP_MOOD, NO_CLEAR_TAG
from semcore import SemcoreError
from semcore.text import counted, emotions, percent

_HOURS = {"day": 24, "week": 7 * 24}
_SHOWN_TAGS = 6
_HIDDEN = Text(
    "⚠️ Privacy mode keeps me from seeing this group's messages, so there is nothing to count. "
    "Make me an admin here, or have my operator turn privacy mode off and then add me again."
)


def _mood(request: Request) -> Reply:
    choice = request.text.strip(" .\n").lower() or "day"
    if choice not in ("on", "off", *_HOURS):
        raise SemcoreError("/mood takes on, off, day or week.")
    if request.private or request.chat_id is None:
        return say(
            "/mood follows a group's mood. Add me to one, and have an admin send ", Code("/mood on"), "."
        )
    if choice == "off":
        request.change_chat(lambda chat: replace(chat, mood=False))
        return say("Mood counting is off, and the counts are erased.")
    warning = [] if request.sees_all_messages else [_HIDDEN]
    if choice == "on":
        request.change_chat(lambda chat: replace(chat, mood=True))
        return Reply([*_announcement(), *warning])
    if not request.chat.mood:
        return say(
            "Mood counting is off here. An admin of the group can start it with ", Code("/mood on"), "."
        )
    last_hour = int(time.time() // HOUR)
    hours = range(last_hour + 1 - _HOURS[choice], last_hour + 1)
    counts = request.services.chats.mood_since(request.chat_id, hours.start)
    if not counts:
        return Reply([Text(f"I have counted no messages in the last {choice}."), *warning])
    from semcore.charts import mood_chart

    return Reply([*_summary(counts, choice), *warning], [File("mood.png", mood_chart(counts, hours, choice))])


def _announcement() -> list[Block]:
    return [
        Text(Bold("📣 Mood counting is now on for this group.")),
        Text(
            "From now on I read each message here and count its emotion for that hour. "
            f"I keep only the counts, for {KEEP_MOOD.days} days: no messages and no names."
        ),
        Text("Anyone can see the chart with /mood. An admin stops it with ", Code("/mood off"), "."),
    ]


def _summary(counts: Mapping[tuple[int, str], int], period: str) -> list[Block]:
    tags: Counter[str] = Counter()
    for (_, tag), messages in counts.items():
        tags[tag] += messages
    total, unclear = tags.total(), tags.pop(NO_CLEAR_TAG, 0)
    title = Text(Bold(f"The mood of the last {period}"), f"\n{counted(total, 'message')}")
    if not tags:
        return [title, Text("None had a clear emotion.")]
    top = tags.most_common(_SHOWN_TAGS)
    leader, most = top[0]
    rows = [(tag, f"{number:,}", percent(number, total), Bar(number / most)) for tag, number in top]
    emoji = f" {emotions()[leader].emoji}" if leader in emotions() else ""
    return [
        title,
        Table(rows, "lrrl"),
        Text("Most often ", Bold(leader), f"{emoji}; {percent(unclear, total)} had no clear emotion."),
    ]


COMMANDS = (
    Command(
        "mood",
        "A group's mood over the last day or week",
        _mood,
        examples=("/mood on", "/mood week"),
        details="A group's admin turns it on or off. Then /mood charts the last day, /mood week the week.",
        needs_input=False,
        manages_chat=True,
    ),
)
