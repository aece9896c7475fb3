"""From a request to its reply. Users' mistakes are sorted from faults here, and nowhere else."""

import logging
from dataclasses import replace
from difflib import get_close_matches

from bot.commands.command import Command
from bot.commands.guesses import filled_form
from bot.commands.help import usage
from bot.commands.reply import Button, Reply, View, refuse, say
from bot.commands.request import JobCancelled, Request
from bot.commands.table import TABLE
from bot.content import Code, Text
from bot.formatting import inert
from bot.store.records import StoreFault
from semcore import SemcoreError, reporting_to

APOLOGY = "Sorry, something went wrong on my side, and I could not answer that. It has been logged."
CANCELLED = "Cancelled."
_REPLY_HIDDEN = Text(
    "If you replied to a message, I did not get it: in a basic group, Telegram's privacy mode hides it from "
    "me. To mend that, make me an admin here, or have my operator turn privacy mode off and add me again."
)

log = logging.getLogger(__name__)


def command_for(name: str | None) -> Command | None:
    """Plain text is tagged."""
    return TABLE.get(name or "tag")


def answer(request: Request, view: View = "text") -> Reply:
    """With another `view` than text, the reply is only that file. Raises only `StoreFault`."""
    command = command_for(request.command)
    if command is None:
        return _unknown(request.command or "")
    if refused := refusal(command, request, has_file=request.attachment is not None):
        return refused
    if command.needs_input and not (request.text.strip() or request.replied_text or request.attachment):
        if not request.sees_replies:
            return Reply(
                [_REPLY_HIDDEN, Text("Or put it after the command:\n", Code(command.examples[0]))],
                is_error=True,
            )
        return Reply(usage(command), asks_for_input=True)
    try:
        with reporting_to(request.progress):
            return _in_view(command.run(request), view, command)
    except StoreFault:
        raise
    except SemcoreError as error:
        if form := filled_form(command, request):
            return form
        has_example = command.examples and not request.attachment
        example = [Text("For example:\n", Code(command.examples[0]))] if has_example else []
        return Reply([Text(*inert(str(error))), *example], is_error=True)
    except JobCancelled:
        return say(CANCELLED)
    except Exception:
        log.exception("A command failed", extra={"command": command.name})
        request.services.stats.faults += 1
        return refuse(APOLOGY)


def _unknown(name: str) -> Reply:
    near = get_close_matches(name[:32], TABLE, n=1, cutoff=0.55)
    hint = f"Did you mean /{near[0]}?" if near else "/help lists the commands."
    return refuse("I don't know ", Code(f"/{name[:32]}"), f". {hint}")


def refusal(command: Command, request: Request, has_file: bool) -> Reply | None:
    """Why the command may not even start, if so. A file need not be downloaded to tell."""
    if request.chat_id is None and not command.works_anywhere:
        return refuse(f"/{command.name} only works in a chat that I am in.")
    if command.admin_only and not request.is_admin:
        reason = f"/{command.name} is for the bot's admins. "
        if request.user_id is None:
            return refuse(reason, "You are posting anonymously, so I cannot see your user id.")
        setting = ". The operator can add it to EMPATHYBOT_ADMINS."
        return refuse(reason, "Your user id is ", Code(str(request.user_id)), setting)
    if has_file and not command.reads_files:
        readers = ", ".join(f"/{name}" for name, other in TABLE.items() if other.reads_files)
        return refuse(f"/{command.name} does not read files. These do: {readers}.")
    return None


def _in_view(reply: Reply, view: View, command: Command) -> Reply:
    if view == "text":
        offers = [
            *([Button("📊 Chart", command.name, "chart")] if reply.chart else []),
            *([Button("📄 CSV", command.name, "csv")] if reply.csv else []),
        ]
        return replace(reply, buttons=[*offers, *reply.buttons])
    make = reply.chart if view == "chart" else reply.csv
    if make is None:
        return reply if reply.is_error else refuse("There is no such file for this message.")
    return Reply([], files=[make()])
