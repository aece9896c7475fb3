"""Walk a JSON file of any size, building only the values that are asked for."""

import io
import re
from collections.abc import Iterator
from typing import IO, Any

import ijson

from semcore.tables import give_way

MAX_VALUE_BYTES = 2_000_000
_MAX_DEPTH = 50
_BLOCK_BYTES = 8_192
# Telegram Desktop writes a control character as \x0C, and some versions a custom emoji's path with no quotes.
_HEX_ESCAPE = re.compile(r"\\(?:x([0-9A-Fa-f]{2})|\\)")
_BARE_PATH = re.compile(r'^( *"document_id": )[^"\d\s].*?(?=,?$)', re.MULTILINE)
_LONGEST_SLIP = 500
Event = tuple[str, Any]


class ValueTooLargeError(Exception):
    pass


class _Metered:
    """The file as valid JSON in UTF-8. It stops a value that would fill the memory."""

    def __init__(self, stream: IO[bytes], encoding: str) -> None:
        self._text = io.TextIOWrapper(stream, "utf-8-sig" if encoding == "utf_8" else encoding)
        self.in_value = 0

    def read(self, size: int) -> bytes:
        self.in_value += size
        if self.in_value > MAX_VALUE_BYTES:
            raise ValueTooLargeError
        give_way()
        block = self._text.read(size) + (self._text.readline(_LONGEST_SLIP) if size else "")
        while "\\" in block[-3:] and len(block) < MAX_VALUE_BYTES and (more := self._text.read(3)):
            block += more
        block = _HEX_ESCAPE.sub(lambda escape: rf"\u00{escape[1]}" if escape[1] else escape[0], block)
        return _BARE_PATH.sub(r'\1""', block).encode()


class JsonStream:
    """Each value that `members` or `items` yields must be taken, by one of these methods, before the next."""

    def __init__(self, stream: IO[bytes], encoding: str) -> None:
        self._source = _Metered(stream, encoding)
        self._events: Iterator[Event] = ijson.basic_parse(self._source, use_float=True, buf_size=_BLOCK_BYTES)

    def start(self) -> Event:
        return next(self._events)

    def finish(self) -> None:
        """Have the parser see the rest of the file, where it objects to anything more."""
        next(self._events, None)

    def members(self, opening: Event) -> Iterator[tuple[str, Event]]:
        """An object's keys, each with the opening of its value. Any other value is skipped."""
        if opening[0] != "start_map":
            self.skip(opening)
            return
        while (event := next(self._events))[0] != "end_map":
            yield event[1], next(self._events)

    def items(self, opening: Event) -> Iterator[Event]:
        if opening[0] != "start_array":
            self.skip(opening)
            return
        while (event := next(self._events))[0] != "end_array":
            yield event

    def value(self, opening: Event, depth: int = 0) -> Any:
        if depth == 0:
            self._source.in_value = 0
        elif depth > _MAX_DEPTH:
            raise ValueTooLargeError
        if opening[0] == "start_map":
            return {key: self.value(event, depth + 1) for key, event in self.members(opening)}
        if opening[0] == "start_array":
            return [self.value(event, depth + 1) for event in self.items(opening)]
        return opening[1]

    def skip(self, opening: Event) -> None:
        depth = int(opening[0].startswith("start_"))
        self._source.in_value = 0
        while depth:
            self._source.in_value = 0
            kind = next(self._events)[0]
            depth += kind.startswith("start_") - kind.startswith("end_")
