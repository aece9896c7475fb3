"""The date and time that start a message of a WhatsApp export, in any locale's form."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

_START = re.compile(
    r"""[\u200e\u200f\u202a-\u202e\ufeff]*(\[)?\u200f?
    (\d{1,4})\u200f?[./年년-]\ ?(\d{1,2})\u200f?[./月월-]\ ?(\d{1,4})
    ([^\d\[\]\n]{1,16}?)
    (\d{1,2})[:.h]\ ?(\d\d)(?:[:.](\d\d))?
    ([^\d\[\]\n]{0,16}?)
    (?(1)\]\ ?|\ [-–]\ )""",
    re.VERBOSE,
)
_MORNING = re.compile(
    r"\ba\.?\s?m\b|上午|凌晨|清晨|早上|午前|오전|ص|vorm|morgens|nachts|öö|π\.?μ|sa\b|дп", re.IGNORECASE
)
_AFTERNOON = re.compile(
    r"\bp\.?\s?m\b|下午|中午|傍晚|晚上|午後|오후|\bم|nachm|mittags|abends|ös|μ\.?μ|ch\b|пп", re.IGNORECASE
)
_BUDDHIST_ERA = 543

Order = tuple[int, int, int]
"""Where the year, the month and the day stand."""
DAY_FIRST, MONTH_FIRST, YEAR_FIRST = (2, 1, 0), (2, 0, 1), (0, 1, 2)


class Stamp(NamedTuple):
    numbers: tuple[int, int, int]
    clock: tuple[int, int, int]

    def time(self, order: Order) -> datetime | None:
        year, month, day = (self.numbers[at] for at in order)
        year += 2000 if year < 100 else -_BUDDHIST_ERA if year > 2500 else 0
        try:
            return datetime(year, month, day, *self.clock)
        except ValueError:
            return None


def starts_a_message(line: str) -> bool:
    return _START.match(line) is not None


def split_stamp(line: str) -> tuple[Stamp, str] | None:
    if (match := _START.match(line)) is None:
        return None
    hour, half = int(match[6]), f"{match[5]} {match[9]}"
    if _AFTERNOON.search(half):
        hour = hour % 12 + 12
    elif _MORNING.search(half):
        hour %= 12
    numbers = int(match[2]), int(match[3]), int(match[4])
    return Stamp(numbers, (hour, int(match[7]), int(match[8] or 0))), line[match.end() :]


def date_order(days: Sequence[tuple[int, int, int]], has_half_days: bool) -> tuple[Order, bool]:
    """How to read a file's dates, given in their order, and whether another way would fit them as well."""

    def faults(order: Order) -> tuple[int, int, int, float]:
        times = [Stamp(numbers, (0, 0, 0)).time(order) for numbers in days]
        dates = [time for time in times if time]
        unlikely = sum(not 2009 <= time.year <= datetime.now().year + 1 for time in dates)
        backward = sum(later < earlier for earlier, later in pairwise(dates))
        return len(times) - len(dates), unlikely, backward, (max(dates) - min(dates)).days if dates else 0

    usual = (MONTH_FIRST, DAY_FIRST) if has_half_days else (DAY_FIRST, MONTH_FIRST)
    # Of two orders that both fit, the one in which the chat takes less time is likelier.
    best, other = sorted(usual, key=faults)
    if faults(YEAR_FIRST)[:3] < faults(best)[:3]:
        return YEAR_FIRST, False
    differ = any(first != second for first, second, _ in days)
    return best, differ and faults(best)[:3] == faults(other)[:3]


def has_half_day(line: str) -> bool:
    match = _START.match(line)
    return bool(match and re.search("[AP]M", match[9]))
