"""Telegram Desktop's JSON export, of one chat or of a whole account, and Messenger's."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from typing import Any

import ijson

from bot.content import Span
from bot.files.cells import mended
from bot.files.document import Document, Entry, Meter
from bot.files.json_stream import Event, JsonStream, ValueTooLargeError
from bot.files.upload import Upload
from semcore import SemcoreError
from semcore.tagging import Speaker
from semcore.text import counted

_HEADER = ("chat", "id", "date", "from", "from_id", "forwarded_from", "text")
_LINKS = ("link", "email", "phone", "bank_card", "mention", "mention_name", "bot_command", "cashtag")
_NOT_PROSE = frozenset([*_LINKS, "code", "pre"])
_FIRST_YEAR, _LAST_YEAR = 1970, 2200
# Telegram's own limit. The name is repeated in every row.
_LONGEST_CHAT_NAME = 128

Record = Mapping[str, Any]


def read_export(upload: Upload) -> Document:
    meter = Meter(upload, "message")
    first = _Export(upload)
    skipped = forwarded = undated = 0
    for _, record in first.records():
        if (entry := _entry(record, "", upload.clock)) is None:
            skipped += 1
        else:
            meter.add(entry.cells)
            forwarded += entry.speaker is None
            undated += entry.time is None
    if not first.chats:
        raise SemcoreError(
            f"{upload.name} is JSON, but not a Telegram export: it has no “messages”. "
            "Send the result.json that Telegram Desktop makes, or a CSV file."
        )
    if skipped and not meter.count:
        raise SemcoreError(
            f"None of the {counted(skipped, 'record')} of {upload.name} has a text where Telegram or "
            "Messenger would put it. If it is another program's export, send it as CSV."
        )

    def entries() -> Iterator[Entry]:
        # A chat's name may follow its messages, so the names are those of the first reading.
        found = (
            _entry(record, first.chats[chat], upload.clock) for chat, record in _Export(upload).records()
        )
        return filter(None, found)

    notes: list[list[Span]] = []
    if len(first.chats) > 1:
        notes.append([f"From {len(first.chats):,} chats."])
    if skipped:
        notes.append([f"Skipped {counted(skipped, 'record')} with no text, such as notices and photos."])
    if forwarded:
        notes.append([f"Tagged, but left out of the mood: {counted(forwarded, 'forwarded message')}."])
    if undated:
        notes.append(
            [f"Left out of the mood over time: {counted(undated, 'message')} with no readable date."]
        )
    return Document("message", meter.count, _HEADER, entries, notes, skipped)


class _Export:
    """One reading of the file."""

    def __init__(self, upload: Upload) -> None:
        self._upload = upload
        self.chats: list[str] = []
        self._place = "before its first message"

    def records(self) -> Iterator[tuple[int, object]]:
        """Each record, with its chat's place in `chats`."""
        try:
            with self._upload.open() as stream:
                json = JsonStream(stream, self._upload.encoding)
                yield from self._chat(json, json.start(), outermost=True)
                json.finish()
        except ValueTooLargeError as error:
            raise SemcoreError(f"{self._upload.name} has a record far larger than any message.") from error
        except (ijson.JSONError, ValueError) as error:
            # The parser's own message quotes the text around the fault.
            raise SemcoreError(
                f"{self._upload.name} is not whole, valid JSON: it breaks off {self._place}. "
                "Export the chat again, and send result.json as it is."
            ) from error

    def _chat(self, json: JsonStream, opening: Event, outermost: bool) -> Iterator[tuple[int, object]]:
        name, place = "", None
        for key, event in json.members(opening):
            if key in ("name", "title"):
                name = _string(json.value(event))[:_LONGEST_CHAT_NAME]
            elif key == "messages":
                place = len(self.chats)
                self.chats.append("")
                for number, item in enumerate(json.items(event), 1):
                    yield place, json.value(item)
                    self._place = f"after message {number:,}"
            elif outermost and key in ("chats", "left_chats"):
                yield from self._chat_list(json, event)
            else:
                json.skip(event)
        if place is not None:
            self.chats[place] = name

    def _chat_list(self, json: JsonStream, opening: Event) -> Iterator[tuple[int, object]]:
        for key, event in json.members(opening):
            if key == "list":
                for item in json.items(event):
                    yield from self._chat(json, item, outermost=False)
            else:
                json.skip(event)


def _entry(record: object, chat: str, clock: tzinfo | None) -> Entry | None:
    if not isinstance(record, dict) or record.get("type") in ("service", "unsupported"):
        return None
    if "sender_name" in record:
        record = _from_messenger(record)
    runs = list(_runs(record.get("text"))) or [(_string(record.get("sticker_emoji")), True)]
    text = "".join(run for run, _ in runs)
    if not text.strip():
        return None
    prose = "".join(run if is_prose else " " for run, is_prose in runs)
    name, sender = _string(record.get("from")), _string(record.get("from_id"))
    # The key is there, with null, when the first author's account has been deleted.
    forwarded = "forwarded_from" in record
    origin = _string(record.get("forwarded_from")) or ("unknown" if forwarded else "")
    when = _time(record, None)
    date = when.isoformat(" ") if when else _string(record.get("date"))
    speaker = Speaker(sender.removeprefix("user") or name, name or sender or "unknown")
    cells = (chat, _string(record.get("id")), date, name, sender, origin, text)
    return Entry(cells, prose, None if forwarded else speaker, _time(record, clock) if clock else when)


def _from_messenger(record: Record) -> Record:
    """Messenger's and Instagram's exports write UTF-8 as if it were Latin-1."""
    sender, text = (mended(_string(record.get(key))) for key in ("sender_name", "content"))
    return {"from": sender, "text": text, "date_unixtime": _string(record.get("timestamp_ms"))[:-3]}


def _runs(text: object) -> Iterator[tuple[str, bool]]:
    """Each stretch of the text, and whether it is prose."""
    for run in text if isinstance(text, list) else [text]:
        if isinstance(run, dict):
            yield _string(run.get("text")), _string(run.get("type")) not in _NOT_PROSE
        elif run != "" and run is not None:
            yield _string(run), True


def _time(record: Record, clock: tzinfo | None) -> datetime | None:
    """On the chat's `clock` if it has one, or else on the exporter's own, which `date` shows, or in UTC."""
    exact = shown = None
    with suppress(ValueError, OverflowError, OSError):
        exact = datetime.fromtimestamp(int(_string(record.get("date_unixtime"))), clock or UTC)
    with suppress(ValueError):
        shown = datetime.fromisoformat(_string(record.get("date")))
    when = exact or shown if clock else shown or exact
    return when.replace(tzinfo=None) if when and _FIRST_YEAR <= when.year <= _LAST_YEAR else None


def _string(value: object) -> str:
    return str(value) if isinstance(value, str | int | float) else ""
