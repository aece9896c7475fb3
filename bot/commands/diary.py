"""/mood in a private chat: a diary of feelings by day."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

from bot.commands.mood_summary import mood_summary
from bot.commands.reply import File, Reply, say
from bot.commands.request import Request
from bot.content import Bold, Code, Text
from bot.store.records import KEEP_DIARY_MONTHS
from semcore import SemcoreError
from semcore.tables import csv_bytes
from semcore.tagging import emotions

_PERIODS = ("week", "month", "year")
_HOW_TO_SEE = Text(
    "See it with /mood, ", Code("/mood month"), ", ", Code("/mood year"), " or ", Code("/mood csv"), "."
)


def diary(request: Request, choice: str) -> Reply:
    if choice not in ("", "on", "off", "csv", *_PERIODS):
        raise SemcoreError("Here /mood takes on, off, week, month, year or csv.")
    if choice in ("on", "off"):
        request.change_chat(lambda chat: replace(chat, mood=choice == "on"))
        return _started(request) if choice == "on" else say("Your diary is off, and its counts are erased.")
    if not request.chat.mood:
        return say(
            "I can keep a private diary of the feelings in your messages: counts by day, and no text. "
            "It is off until you send ",
            Code("/mood on"),
            ".",
        )
    return _table(request) if choice == "csv" else _chart(request, choice or "week")


def _started(request: Request) -> Reply:
    clock = [] if request.chat.timezone else [Text("Days end at midnight UTC, until you set your /timezone.")]
    kept = (
        f" I'll count the feeling of each message that you write me, by day, for {KEEP_DIARY_MONTHS} months. "
        "I keep no text, and leave out serious and forwarded messages. “Not quite” corrects an entry, and "
    )
    return Reply(
        [Text(Bold("Your diary is on."), kept, Code("/mood off"), " erases it all."), _HOW_TO_SEE, *clock]
    )


def _chart(request: Request, period: str) -> Reply:
    today = request.local_time().date()
    if period == "year":
        months = (divmod(12 * today.year + today.month - 12 + step, 12) for step in range(13))
        edges = [date(year, month + 1, 1) for year, month in months]
    else:
        edges = [today + timedelta(step) for step in range(-6 if period == "week" else -29, 2)]
    counts = request.services.diaries.since(request.chat_to_manage(), edges[0])
    if not counts:
        return say(f"Your diary has nothing for the last {period}. Tell me how you are, and it will.")
    # matplotlib is loaded for the first picture, and not at start-up.
    from semcore.charts import mood_chart

    title = f"Your last {period}"
    by_time = {(datetime.combine(day, time()), tag): number for (day, tag), number in counts.items()}
    labels = {"week": "%a", "month": "%d %b", "year": "%b"}[period]
    picture = mood_chart(by_time, [datetime.combine(day, time()) for day in edges], labels, title)
    return Reply([*mood_summary(by_time, title), _HOW_TO_SEE], [File("diary.png", picture)])


def _table(request: Request) -> Reply:
    counts = request.services.diaries.since(request.chat_to_manage(), date.min)
    rows = [(day, tag, emotions()[tag].family, number) for (day, tag), number in sorted(counts.items())]
    table = File("diary.csv", csv_bytes([("day", "feeling", "family", "messages"), *rows]))
    return Reply([Text("Here is your whole diary, with a row for each day and feeling.")], [table])
