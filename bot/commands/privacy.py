"""/privacy and /forget."""

from bot.commands.command import Command
from bot.commands.reply import Reply, say
from bot.commands.request import Request
from bot.content import Bold, Code, Text
from bot.formatting import lines
from bot.store.records import HOUR, KEEP_AFTER_REMOVAL, KEEP_DIARY_MONTHS, KEEP_MESSAGE_IDS, KEEP_MOOD

_STORED = (
    (
        "Your message",
        "until it is answered: its text, the text it replies to, a file's id and name, your app's "
        "language, and the chat's and your id, so that a crash loses nothing. Then it is erased. "
        "Files are not kept, except word norms that the bot's admins send.",
    ),
    (
        "Message ids",
        f"for {KEEP_MESSAGE_IDS.total_seconds() / HOUR:.0f} hours: which answer in this chat belongs to "
        "which message, with a short checksum, so that an edit can update it; and Telegram's update numbers.",
    ),
    (
        "This chat's settings",
        f"until you change them, or {KEEP_AFTER_REMOVAL.days} days after I am removed or blocked: "
        "default tags, model, time zone and word sets.",
    ),
    (
        "Mood counts",
        f"for {KEEP_MOOD.days} days, and only if a group's admin turns /mood on: how many messages had each "
        "emotion in each hour. Those messages are never stored.",
    ),
    (
        "Your diary",
        f"for {KEEP_DIARY_MONTHS} months, and only if you turn /mood on in a private chat: how many "
        "messages had each feeling on each day, with no text. As long as a message's id is kept, its feeling "
        "is too, so that you can correct it.",
    ),
)


def _privacy(_: Request) -> Reply:
    return Reply(
        [
            Text(Bold("What I store")),
            *(lines([["• ", Bold(what), f", {how}"]]) for what, how in _STORED),
            Text(
                "I store nobody's name, log no text, and send nothing to anyone but Telegram. ",
                # As plain text it would be a link, and one tap would erase the chat's sets.
                Code("/forget"),
                " erases this chat's settings, mood counts, diary and message ids now.",
            ),
        ]
    )


def _forget(request: Request) -> Reply:
    chat_id = request.chat_to_manage()
    request.services.chats.forget(chat_id)
    request.services.recent_care.forget(chat_id)
    return say("Done. I have erased this chat's settings, word sets, mood counts, diary and message ids.")


COMMANDS = (
    Command("privacy", "What I store, and for how long", _privacy, needs_input=False),
    Command("forget", "Erase all that I store for this chat", _forget, needs_input=False, manages_chat=True),
)
