"""/mood: a group's emotions, counted by the hour. In a private chat it is a diary."""

import time
from dataclasses import replace
from datetime import datetime, timedelta, timezone

from bot.commands.command import Command
from bot.commands.diary import diary
from bot.commands.mood_summary import mood_summary
from bot.commands.reply import File, Reply, say
from bot.commands.request import Request
from bot.content import Block, Bold, Code, Text
from bot.store.records import HOUR, KEEP_MOOD
from semcore import SemcoreError

_HOURS = {"day": 24, "week": 7 * 24}
_HIDDEN = Text(
    "⚠️ Privacy mode keeps me from seeing this group's messages, so there is nothing to count. "
    "Make me an admin here, or have my operator turn privacy mode off and then add me again."
)


def _mood(request: Request) -> Reply:
    choice = request.text.strip(" .\n").lower()
    if request.private:
        return diary(request, choice)
    choice = choice or "day"
    if choice not in ("on", "off", *_HOURS) or request.chat_id is None:
        raise SemcoreError("In a group, /mood takes on, off, day or week.")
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
    # matplotlib is loaded for the first picture, and not at start-up.
    from semcore.charts import mood_chart

    def clock_time(hour: int) -> datetime:
        return request.local_time(hour * HOUR).astimezone(zone)

    # One offset throughout, so that a change of the clocks neither folds two hours nor leaves a gap.
    zone = timezone(request.local_time().utcoffset() or timedelta())
    step, labels = (1, "%H:%M") if choice == "day" else (6, "%a")
    first = hours.start - clock_time(hours.start).hour % step
    edges = [clock_time(hour) for hour in range(first, hours.stop + step, step)]
    by_time = {(clock_time(hour), tag): number for (hour, tag), number in counts.items()}
    title = f"The mood of the last {choice}"
    picture = mood_chart(by_time, edges, labels, title, f"time ({request.chat.timezone or 'UTC'})")
    return Reply([*mood_summary(by_time, title), *warning], [File("mood.png", picture)])


def _announcement() -> list[Block]:
    return [
        Text(Bold("📣 Mood counting is now on for this group.")),
        Text(
            "From now on I read each message here and count its emotion for that hour. "
            f"I keep only the counts, for {KEEP_MOOD.days} days: no messages and no names."
        ),
        Text("Anyone can see the chart with /mood. An admin stops it with ", Code("/mood off"), "."),
    ]


COMMANDS = (
    Command(
        "mood",
        "Your diary of feelings, or a group's mood",
        _mood,
        examples=("/mood on", "/mood week"),
        details=(
            "In private, /mood on starts a diary, with week, month, year and csv to see it.\n"
            "In a group an admin turns it on, and then it takes day or week.\n"
            "Only counts are kept, and /mood off erases them."
        ),
        effort="words",
        needs_input=False,
        manages_chat=True,
    ),
)
