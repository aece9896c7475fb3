"""A chat as WhatsApp exports it, from iOS or Android."""

import re
from collections.abc import Iterator

from bot.content import Span
from bot.files.document import Document, Entry, Meter
from bot.files.upload import Upload
from bot.files.whatsapp_lines import DAY_FIRST, Stamp, date_order, has_half_day, split_stamp
from semcore.tables import lines
from semcore.tagging import Speaker
from semcore.text import counted

_HEADER = ("date", "from", "text")
_OWN_MARK = "\u200e"
"""On iOS this stands before whatever WhatsApp wrote itself: a notice, or the name of an attachment."""
# A notice has no sender, but may quote a group's name that holds a colon.
_SENDER = re.compile(r"((?:[^:\n\"“„«]|[\"“„«][^:\n\"“”»]{1,30}[\"“”»]){1,60}):(?: |$)")
_EDIT_MARK = re.compile(r"\s\u200e?<(?![a-z])[^<>\n\d]{6,60}>\s*$")
_FILE = (
    r"[^\n]{1,200}\.(?:jpe?g|png|gif|webp|mp[34]|m4a|opus|aac|ogg|pdf|vcf|docx?|xlsx?|pptx?|txt|csv|zip|apk)"
)
_ATTACHMENT = re.compile(
    rf"\A(?:<[^\W\d][^<>\n]{{3,200}}>|\u200e?{_FILE} (?:\([^()\n]{{4,40}}\)|• \u200e[^\n]*)|null)(?:\n|\Z)"
)
_POLL_OR_PLACE = re.compile(
    r"\w+:\n.+(?:\n+\w+: .+ \(\d+ ?\w+\))+|[\w ]{1,30}: https://maps\.google\.com/\?q=\S+"
)
# On Android, nothing but their words sets these apart from a message.
_LEFT_IN_PLACE = re.compile(
    r"(?:this message was deleted.*|you deleted this message|missed (?:group )?(?:voice|video) call"
    r"|waiting for this message.*|(?:image|video|audio|sticker|gif|document) omitted|live location shared"
    r"|se eliminó este mensaje|eliminaste este mensaje|(?:video)?llamada(?: de voz)? perdida"
    r"|mensagem apagada|você apagou es[st]a mensagem|chamada de (?:voz|vídeo) perdida"
    r"|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht|verpasster (?:sprach|video)anruf"
    r"|ce message a été supprimé|vous avez supprimé ce message|appel (?:vocal|vidéo) manqué"
    r"|questo messaggio è stato eliminato|hai eliminato questo messaggio|dit bericht is verwijderd"
    r"|данное сообщение удалено|вы удалили данное сообщение|bu mesaj silindi|pesan ini (?:telah )?dihapus"
    r")\.?",
    re.IGNORECASE,
)
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202b\u202c\u2068\u2069"))


def read_whatsapp(upload: Upload) -> Document:
    meter, skipped = Meter(upload, "message"), 0
    days: list[tuple[int, int, int]] = []
    for stamp, body in _records(upload):
        days += [stamp.numbers] * (days[-1:] != [stamp.numbers])
        if said := _said(body):
            meter.add(said)
        else:
            skipped += 1
    with upload.open() as stream:
        first_line = next(filter(str.strip, lines(upload.name, stream, upload.encoding)))
    order, is_ambiguous = date_order(days, has_half_day(first_line))

    def entries() -> Iterator[Entry]:
        for stamp, body in _records(upload):
            if said := _said(body):
                (sender, text), when = said, stamp.time(order)
                yield Entry(
                    (when.isoformat(" ") if when else "", sender, text), text, Speaker(sender, sender), when
                )

    notes: list[list[Span]] = []
    if skipped:
        notes.append([f"Skipped {counted(skipped, 'record')} with no text, such as notices and photos."])
    if is_ambiguous:
        first, second = ("day", "month") if order == DAY_FIRST else ("month", "day")
        notes.append([f"The dates are ambiguous: I read them with the {first} before the {second}."])
    return Document("message", meter.count, _HEADER, entries, notes, skipped)


def _records(upload: Upload) -> Iterator[tuple[Stamp, str]]:
    """A line with no date goes on from the one before."""
    stamp = None
    body: list[str] = []
    with upload.open() as stream:
        for line in lines(upload.name, stream, upload.encoding):
            if start := split_stamp(line):
                if stamp:
                    yield stamp, "\n".join(body).strip()
                stamp, body = start[0], []
            body.append((start[1] if start else line).rstrip("\r\n"))
    if stamp:
        yield stamp, "\n".join(body).strip()


def _said(body: str) -> tuple[str, str] | None:
    """The sender and their own words, if there are any."""
    if (sender := _SENDER.match(body)) is None:
        return None
    text = _ATTACHMENT.sub("", _EDIT_MARK.sub("", body[sender.end() :]))
    if text.startswith(_OWN_MARK) or any(
        mark.fullmatch(text.strip()) for mark in (_LEFT_IN_PLACE, _POLL_OR_PLACE)
    ):
        return None
    # A caption comes before the mark of its picture.
    caption, _, mark = text.rpartition(f" {_OWN_MARK}")
    text = (caption if caption and "\n" not in mark else text).translate(_DIRECTION_MARKS).strip()
    return (sender[1].translate(_DIRECTION_MARKS).strip(), text) if text else None
