"""The text of a message, whatever form Telegram gives it in."""

from collections.abc import Iterator
from typing import Any

from telegram import Message, MessageEntity

_FENCES: dict[str, str] = {MessageEntity.CODE: "`", MessageEntity.PRE: "```"}
_PARTS_OF_A_BLOCK = ("summary", "text", "blocks", "items", "cells", "caption")


def plain(message: Message) -> str:
    rich = message.api_kwargs.get("rich_message")
    return message.text or message.caption or "\n".join(filter(None, _lines(rich)))


def prose(message: Message, mark_code: bool = True) -> str:
    """The text, caption or sticker's emoji. Code gets back the backticks that tell it from prose."""
    text = plain(message) or (message.sticker and message.sticker.emoji) or ""
    entities = message.entities or message.caption_entities
    # A copied example can keep its fixed-width type, command and all.
    code = [each for each in entities if each.type in _FENCES and (each.offset or text[:1] != "/")]
    if not (mark_code and code):
        return text
    units = text.encode("utf-16-le", "surrogatepass")
    for entity in sorted(code, key=lambda entity: -entity.offset):
        start, end = 2 * entity.offset, 2 * (entity.offset + entity.length)
        fence = _FENCES[entity.type].encode("utf-16-le")
        units = units[:start] + fence + units[start:end] + fence + units[end:]
    return units.decode("utf-16-le", "replace")


def _lines(block: Any) -> Iterator[str]:
    """A line for each paragraph, list item, table cell and caption of a rich message."""
    if isinstance(block, list):
        for each in block:
            yield from _lines(each)
    elif isinstance(block, dict):
        for name in _PARTS_OF_A_BLOCK:
            # A table's caption is running text; any other block's caption has its own "text".
            if name in ("summary", "text") or (name == "caption" and "cells" in block):
                text = _running_text(block.get(name))
                yield f"```{text}```" if text and block.get("type") == "pre" else text
            else:
                yield from _lines(block.get(name))


def _running_text(text: Any) -> str:
    if isinstance(text, list):
        return "".join(map(_running_text, text))
    if isinstance(text, dict):
        inner = _running_text(text.get("text") or text.get("alternative_text"))
        return f"`{inner}`" if text.get("type") == "code" else inner
    return text or ""
