"""From a reply to what Telegram is sent: HTML that fits one message, files and buttons."""

import html
import io
import re
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from telegram.constants import MessageLimit

from bot.commands.reply import File, Reply
from bot.commands.request import split_command
from bot.content import Block, Bold, Code, Italic, Table, Text
from bot.fixed_width import plain_text, span_text, table_lines
from bot.telegram.transport import MAX_UPLOAD

Markup = dict[str, object]

CANCEL = "cancel"
FROM_REPLY = "^"
"""Marks a button whose input is the message that its answer replies to, and not a command in it."""
MAX_ECHO = 300
PROMPT = "Reply to this message with yours."

_ECHO = "Asked: "
_PROMPTED = re.compile(rf"/(\w+) — .*{re.escape(PROMPT)}", re.DOTALL)
_TAGS = {Bold: "b", Italic: "i", Code: "code"}
# Telegram drops entities past the 100th, and adds its own for commands and links.
_MAX_ENTITIES = 80
_SUMMARY_LENGTH = 1_200
_BUTTONS_IN_A_ROW = 2


class Rendered(NamedTuple):
    html: str
    """Empty when the reply is only files."""
    files: Sequence[tuple[str, bytes]] = ()
    markup: Markup | None = None
    is_error: bool = False
    replaces: bool = False
    replies_to_source: bool = False


class _Piece(NamedTuple):
    tag: str | None
    text: str


def render(
    reply: Reply, with_buttons: bool = True, with_prompt: bool = True, echo: str | None = None
) -> Rendered:
    """`echo` is the command, if it took its input from another message, which the answer then replies to.

    The buttons can no longer find the command, so the answer's last line holds whatever options it had.
    """
    is_prompt = with_prompt and reply.asks_for_input
    from_reply = bool(with_buttons and reply.buttons and echo)
    blocks = [*reply.blocks, *[Text(PROMPT)] * is_prompt]
    if from_reply and split_command(echo or "")[2].strip():
        blocks.append(Text(_ECHO, Code(echo or "")))
    text, is_whole = fit(blocks, "The whole answer is in the file.")
    files = [*([] if is_whole else [File("answer.txt", plain_text(blocks).encode())]), *reply.files]
    markup: Markup | None = None
    if is_prompt:
        markup = {"force_reply": True, "selective": True}
    elif with_buttons and reply.buttons and (is_whole or not from_reply):
        data = (
            f"{FROM_REPLY * from_reply}{each.command}:{each.view}:{each.choice}" for each in reply.buttons
        )
        markup = keyboard(
            [(each.label, own.rstrip(":")) for each, own in zip(reply.buttons, data, strict=True)]
        )
    uploads = [_upload(file) for file in files]
    return Rendered(text, uploads, markup, reply.is_error, reply.replaces, from_reply and is_whole)


def fit(blocks: Sequence[Block], where_the_rest_is: str) -> tuple[str, bool]:
    """The HTML of `blocks` or, if that is too much for a message, of their start; and whether it is whole."""
    pieces = list(_pieces(blocks))
    length = sum(len(piece.text.encode("utf-16-le")) for piece in pieces) // 2
    entities = sum(piece.tag is not None for piece in pieces)
    is_whole = length <= MessageLimit.MAX_TEXT_LENGTH and entities <= _MAX_ENTITIES
    if not is_whole:
        pieces = [*_start_of(pieces), _Piece(None, "\n…\n\n"), _Piece("i", where_the_rest_is)]
    escaped = ((tag, html.escape(text, quote=False)) for tag, text in pieces)
    return "".join(f"<{tag}>{text}</{tag}>" if tag else text for tag, text in escaped), is_whole


def keyboard(buttons: Sequence[tuple[str, str]]) -> Markup:
    keys = [{"text": label, "callback_data": data} for label, data in buttons]
    starts = range(0, len(keys), _BUTTONS_IN_A_ROW)
    return {"inline_keyboard": [keys[start : start + _BUTTONS_IN_A_ROW] for start in starts]}


def prompted_command(bot_text: str) -> str | None:
    """The command that a message of the bot asked input for. Reading it back saves storing it."""
    match = _PROMPTED.fullmatch(bot_text)
    return match[1] if match else None


def echoed_input(bot_text: str) -> str:
    """What followed the command that `render` echoed; empty if nothing did."""
    _, found, echo = bot_text.rpartition(f"\n\n{_ECHO}/")
    return split_command(f"/{echo}")[2] if found else ""


def _pieces(blocks: Sequence[Block]) -> Iterator[_Piece]:
    for number, block in enumerate(blocks):
        if number:
            yield _Piece(None, "\n\n")
        if isinstance(block, Table):
            yield _Piece("pre", "\n".join(table_lines(block)))
        else:
            yield from (_Piece(_TAGS.get(type(span)), span_text(span)) for span in block.spans)


def _start_of(pieces: Sequence[_Piece]) -> Iterator[_Piece]:
    room = _SUMMARY_LENGTH
    for tag, text in pieces[: _MAX_ENTITIES - 1]:
        if len(text) > room:
            whole_lines = text[:room].rpartition("\n")[0]
            yield _Piece(tag, whole_lines or text[:room])
            return
        room -= len(text)
        yield _Piece(tag, text)


def _upload(file: File) -> tuple[str, bytes]:
    with file.stream() as stream:
        size = stream.seek(0, io.SEEK_END)
        stream.seek(0)
        if size <= MAX_UPLOAD:
            return file.name, stream.read()
        packed = io.BytesIO()
        with (
            zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
            archive.open(file.name, "w") as entry,
        ):
            shutil.copyfileobj(stream, entry)
        return f"{file.name}.zip", packed.getvalue()
