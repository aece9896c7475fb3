"""What Telegram refuses. Markup goes through TDLib's own parser, and shapes through the specification."""

import json
import os
from functools import cache
from pathlib import Path

import tdjson

MAX_TEXT, MAX_RAW_BYTES, MAX_ENTITIES = 4096, 32_768, 100
_PLAIN_TYPES = {"Integer": int, "Float": int | float, "String": str, "Boolean": bool, "InputFile": bytes}


class Refused(Exception):
    def __init__(self, description, status=400, **parameters):
        super().__init__(description)
        self.status, self.parameters = status, parameters


def _td(**request):
    return json.loads(tdjson.td_execute(json.dumps({"@type": request.pop("type"), **request}).encode()))


_td(type="setLogVerbosityLevel", new_verbosity_level=0)


def found_entities(text):
    """The commands, mentions and links that Telegram finds in plain text."""
    return _td(type="getTextEntities", text=text)["entities"]


def parse_html(html):
    """The text as shown, and its entities. Stricter than Telegram in refusing to drop any entity."""
    parsed = _td(type="parseTextEntities", text=html, parse_mode={"@type": "textParseModeHTML"})
    if parsed["@type"] == "error":
        raise Refused(f"Bad Request: {parsed['message']}")
    text, marked = parsed["text"], parsed["entities"]
    code = [each for each in marked if each["type"]["@type"].endswith(("Code", "Pre"))]
    grown = [
        each
        for each in found_entities(text)
        if not any(span["offset"] <= each["offset"] < span["offset"] + span["length"] for span in code)
    ]
    if not text.strip():
        raise Refused("Bad Request: message text is empty")
    if len(text) > MAX_TEXT or len(html.encode()) > MAX_RAW_BYTES:
        raise Refused("Bad Request: message is too long")
    if len(marked) + len(grown) > MAX_ENTITIES:
        raise Refused("Bad Request: too many entities")
    return text, [each["type"]["@type"].removeprefix("textEntityType") for each in marked + grown]


def check_keyboard(markup):
    for row in (markup or {}).get("inline_keyboard", ()):
        for button in row:
            if not 1 <= len(button["callback_data"].encode()) <= 64:
                raise Refused("Bad Request: BUTTON_DATA_INVALID")


def check_photo(content):
    width, height = (int.from_bytes(content[start : start + 4]) for start in (16, 20))
    if not content.startswith(b"\x89PNG") or len(content) > 10_000_000 or width + height > 10_000:
        raise Refused("Bad Request: PHOTO_INVALID_DIMENSIONS")


@cache
def _specification():
    path = Path(os.environ.get("EMPATHYBOT_SHARED", "")) / "data" / "bot-api-spec.json"
    return json.loads(path.read_bytes()) if path.is_file() else None


def check_shape(method, parameters):
    """Where the specification is not at hand, the other checks still hold."""
    if specification := _specification():
        if method not in specification["methods"]:
            raise Refused("Not Found", 404)
        if not _has_fields(parameters, specification["methods"][method]):
            raise Refused(f"Bad Request: the parameters of {method} do not follow the specification")


def _has_fields(value, definition):
    fields = {field["name"]: field for field in definition.get("fields", ())}
    return (
        isinstance(value, dict)
        and all(name in value for name, field in fields.items() if field["required"])
        and all(
            name in fields and any(_is_a(item, kind) for kind in fields[name]["types"])
            for name, item in value.items()
        )
    )


def _is_a(value, kind):
    if kind.startswith("Array of "):
        return isinstance(value, list) and all(_is_a(item, kind.removeprefix("Array of ")) for item in value)
    if kind in _PLAIN_TYPES:
        return isinstance(value, _PLAIN_TYPES[kind])
    definition = _specification()["types"][kind]
    if "subtypes" in definition:
        return any(_is_a(value, subtype) for subtype in definition["subtypes"])
    return _has_fields(value, definition)
