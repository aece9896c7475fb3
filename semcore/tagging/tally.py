"""Counts and means over many tagged texts, which keep none of the texts but a few to quote."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, MutableSequence, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

_QUOTES_KEPT = 6
_QUOTABLE_LENGTHS = range(25, 300)
_MOST_PERIODS = 60
_PERIODS: tuple[tuple[str, timedelta, Callable[[datetime], datetime]], ...] = (
    ("hour", timedelta(hours=1), lambda hour: hour),
    ("day", timedelta(days=1), lambda hour: hour.replace(hour=0)),
    ("week", timedelta(weeks=1), lambda hour: hour.replace(hour=0) - timedelta(days=hour.weekday())),
    ("month", timedelta.max / _MOST_PERIODS / 2, lambda hour: hour.replace(hour=0, day=1)),
)


@dataclass(frozen=True, slots=True)
class Speaker:
    id: str
    name: str


@dataclass(slots=True)
class Mean:
    count: int = 0
    total: float = 0.0

    def add(self, total: float, count: int = 1) -> None:
        self.count += count
        self.total += total

    @property
    def value(self) -> float:
        return self.total / self.count


@dataclass
class Group:
    name: str
    valences: MutableSequence[float] = field(default_factory=lambda: array("d"))
    counts: Counter[str] = field(default_factory=Counter)


class Tally:
    def __init__(self) -> None:
        self.tags: Counter[str | None] = Counter()
        """None counts the texts that no tag fits well."""
        self.valence = Mean()
        self.valence_of: defaultdict[str, Mean] = defaultdict(Mean)
        self.groups: dict[str, Group] = {}
        self.fewest_messages: float = 1
        """A speaker with fewer has no figure."""
        self._typical: defaultdict[str, dict[str, float]] = defaultdict(dict)
        self._hours: defaultdict[datetime, Mean] = defaultdict(Mean)
        self._speakers: defaultdict[str, Mean] = defaultdict(Mean)
        self._names: dict[str, str] = {}

    def add(
        self,
        tags: Sequence[str],
        valence: float,
        speaker: Speaker | None,
        time: datetime | None,
        group: str = "",
    ) -> None:
        counted: Sequence[str | None] = tags or (None,)
        self.tags.update(counted)
        self.valence.add(valence)
        for tag in tags:
            self.valence_of[tag].add(valence)
        if group:
            # "Female", "female" and "female " are one group.
            own = self.groups.setdefault(" ".join(group.casefold().split()), Group(group))
            own.valences.append(valence)
            own.counts.update(tags)
        if speaker:
            self._speakers[speaker.id].add(valence)
            self._names[speaker.id] = speaker.name
            if time:
                self._hours[time.replace(minute=0, second=0, microsecond=0)].add(valence)

    def offer_quote(self, tag: str, text: str, score: float) -> None:
        """A bare word or a whole page makes a poor quote, however well it fits."""
        best = self._typical[tag]
        best[text] = score - (len(text) not in _QUOTABLE_LENGTHS)
        if len(best) > _QUOTES_KEPT:
            del best[min(best, key=lambda quote: (best[quote], quote))]

    def quotes(self, tag: str) -> list[str]:
        best = self._typical[tag]
        return sorted(best, key=lambda quote: (-best[quote], quote))

    def ranked(self) -> list[tuple[str, int]]:
        return sorted(((tag, n) for tag, n in self.tags.items() if tag), key=lambda pair: (-pair[1], pair[0]))

    def shares(self, most: int, no_tag: str) -> list[tuple[str, int]]:
        """The commonest tags with their counts, then the rest as one, then the texts with no tag."""
        ranked = self.ranked()
        if len(ranked) > most:
            rest = ranked[most - 1 :]
            ranked[most - 1 :] = [(f"{len(rest)} others", sum(count for _, count in rest))]
        return ranked + ([(no_tag, self.tags[None])] if self.tags[None] else [])

    def speakers(self) -> list[tuple[str, Mean]]:
        """The most talkative first."""
        ranked = sorted(self._speakers.items(), key=lambda pair: -pair[1].count)
        return [
            (self._names[speaker], mean) for speaker, mean in ranked if mean.count >= self.fewest_messages
        ]

    def over_time(self) -> tuple[str, dict[datetime, Mean]]:
        """By the shortest period of which a phone can show them all."""
        span = max(self._hours) - min(self._hours) if self._hours else timedelta()
        name, start_of = next(
            (name, start) for name, length, start in _PERIODS if span <= length * _MOST_PERIODS
        )
        periods: defaultdict[datetime, Mean] = defaultdict(Mean)
        for hour, mean in sorted(self._hours.items()):
            periods[start_of(hour)].add(mean.total, mean.count)
        return name, dict(periods)
