"""The words in a cell, which comes back to its owner as it was."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

_BREAK = re.compile(r"(?<=[\w,]) ?\r?\n ?(?=(\w))")


def readable(text: str) -> str:
    """With garbled characters mended, broken sentences joined, and of a JSON value only its text."""
    if text.startswith(('{"', '[{"', '["')):
        with suppress(ValueError, RecursionError):
            found = list(_strings(json.loads(text if text[0] == "[" else f"[{text}]"), ""))
            text = " ".join([part for key, part in found if key == "text"] or [part for _, part in found])
    return _BREAK.sub(lambda found: " " if found[1].islower() else found[0], mended(text))


def mended(text: str) -> str:
    if text.isascii():
        return text
    import ftfy

    return ftfy.fix_encoding(text)


def _strings(value: object, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict | list):
        for name, item in value.items() if isinstance(value, dict) else ((key, item) for item in value):
            yield from _strings(item, name)
