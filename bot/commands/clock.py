"""/timezone: a chat's clock."""

import re
from dataclasses import replace
from datetime import UTC, datetime, tzinfo
from difflib import get_close_matches
from functools import cache
from zoneinfo import available_timezones

from bot.commands.command import Command
from bot.commands.reply import Reply, say
from bot.commands.request import Request
from bot.content import Code
from bot.store.records import ChatSettings
from semcore import SemcoreError

_EXAMPLE = "/timezone Europe/Berlin"
_OFFSET = re.compile(r"(?:utc|gmt)?_?([-+−])_?(0?\d|1[0-4])(?::?([0-5]\d))?")


def _timezone(request: Request) -> Reply:
    typed = "_".join(request.text.strip(" .\n").lower().split())
    if not typed:
        now = _clock(request.chat.timezone, request.chat.clock)
        return say(f"This chat's clock is {now}. To change it, name a city:\n", Code(_EXAMPLE))
    name = None if typed in ("utc", "default", "reset", "off") else _zone_named(typed)
    request.change_chat(lambda chat: replace(chat, timezone=name))
    return say(f"This chat's charts now use {_clock(name, ChatSettings(timezone=name).clock)}.")


def _clock(name: str | None, zone: tzinfo) -> str:
    return f"{name or UTC}, where it is {datetime.now(zone):%H:%M}"


def _zone_named(typed: str) -> str:
    if offset := _OFFSET.fullmatch(typed):
        return f"UTC{offset[1].replace('−', '-')}{int(offset[2]):02}:{offset[3] or '00'}"
    if name := _zones().get(typed):
        return name
    near = get_close_matches(typed[:40], _zones(), n=1, cutoff=0.75)
    hint = (
        f"Did you mean {_zones()[near[0]]}?"
        if near
        else "Name a large city near you, or an offset like UTC+2."
    )
    raise SemcoreError(f"I know no time zone “{typed[:40]}”. {hint}")


@cache
def _zones() -> dict[str, str]:
    """By their whole names, and by their cities alone."""
    names = sorted(available_timezones(), reverse=True)
    cities = {name.rpartition("/")[2].lower(): name for name in names if not name.startswith("Etc/")}
    return cities | {name.lower(): name for name in names}


COMMANDS = (
    Command(
        "timezone",
        "Set this chat's clock for charts",
        _timezone,
        examples=(_EXAMPLE,),
        details="Give a zone, a large city or an offset such as UTC+2. Until then, charts are in UTC.",
        needs_input=False,
        manages_chat=True,
    ),
)
