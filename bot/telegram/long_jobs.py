"""Files and /dims: acknowledged at once, then run beside the chat with progress and a way to cancel."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from weakref import WeakValueDictionary

from telegram import Bot
from telegram.error import BadRequest, ChatMigrated

from bot.commands.request import Attachment, JobCancelled, Request
from bot.telegram.delivery import Delivery
from bot.telegram.jobs import Job
from bot.telegram.outbox import REFUSED, Outbox
from bot.telegram.rendering import CANCEL, Markup, Rendered, keyboard
from bot.telegram.ticket import Ticket
from bot.telegram.transport import MAX_DOWNLOAD, TOO_BIG, call_plainly
from bot.telegram.workers import Workers

MAX_IN_A_CHAT = 10

TOO_MANY = f"This chat already has {MAX_IN_A_CHAT} long jobs waiting. Send this again when they are done."
FILE_TOO_BIG = (
    f"That file is over {MAX_DOWNLOAD >> 20} MB, the most that Telegram lets a bot download. "
    "Split it, or use the command line."
)
_NO_FILE = "Telegram would not give me that file. Please send it again."
_CANCELLED = Rendered("Cancelled.")
_PRIVATE_PAUSE, _GROUP_PAUSE = 2, 10


@dataclass
class _Run:
    job: Job
    line: str = ""
    stopped: asyncio.Event = field(default_factory=asyncio.Event)

    def report(self, line: str) -> None:
        if self.stopped.is_set():
            raise JobCancelled
        self.line = line


class LongJobs:
    def __init__(self, bot: Bot, outbox: Outbox, delivery: Delivery, workers: Workers) -> None:
        self._bot, self._outbox, self._delivery, self._workers = bot, outbox, delivery, workers
        self._runs: dict[int, _Run] = {}
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def cancel(self, press: Job) -> str:
        """Return what to tell whoever pressed the button."""
        run = self._runs.get(press.target)
        if run is None or run.job.chat_id != press.chat_id:
            return "That job has already ended."
        if run.job.user_id not in (None, press.user_id):
            return "Only the person who started it can cancel it."
        run.stopped.set()
        return "Cancelling."

    def has_room(self, chat_id: int) -> bool:
        return sum(run.job.chat_id == chat_id for run in self._runs.values()) < MAX_IN_A_CHAT

    async def start(
        self, ticket: Ticket, request: Request, answer: Callable[[Request], Rendered], notice_id: int | None
    ) -> Awaitable[None]:
        """Acknowledge the job, unless it got a notice before a restart, and return the rest of it."""
        button = keyboard([("✖ Cancel", f"{CANCEL}:{ticket.held.id}")])
        notice_id = notice_id or await self._delivery.say(ticket, "⏳ Working on it…", button)
        ticket.note_answer(notice_id)
        run = self._runs[ticket.held.id] = _Run(ticket.job)

        async def rest() -> None:
            showing = asyncio.create_task(self._show_progress(run, notice_id, button))
            try:
                rendered = await self._answer(ticket, run, replace(request, progress=run.report), answer)
            finally:
                run.stopped.set()
                showing.cancel()
                del self._runs[ticket.held.id]
            with suppress(*REFUSED, ChatMigrated):
                await self._outbox.call(partial(self._bot.delete_message, run.job.chat_id, notice_id))
            await self._delivery.deliver(ticket, rendered)

        return rest()

    async def _answer(
        self, ticket: Ticket, run: _Run, request: Request, answer: Callable[[Request], Rendered]
    ) -> Rendered:
        is_started = False

        async def attempt() -> Rendered:
            nonlocal is_started
            async with self._workers.long_turn(ticket.held):
                run.line = "Fetching the file" if run.job.file_id else "Starting"
                attachment = await self._download(run.job)
                is_started = True
                return await self._workers.run(partial(answer, replace(request, attachment=attachment)))

        async def in_turn() -> Rendered:
            # A chat's jobs queue up one at a time, so that its many files cannot crowd out another's one.
            async with self._turns.setdefault(run.job.chat_id, asyncio.Lock()):
                try:
                    # A download that fails gives up its place until the next attempt.
                    return await self._outbox.call(attempt)
                except BadRequest as error:
                    return Rendered(FILE_TOO_BIG if TOO_BIG.lower() in error.message.lower() else _NO_FILE)

        run.line = "Waiting for my turn"
        working, stopping = asyncio.create_task(in_turn()), asyncio.create_task(run.stopped.wait())
        try:
            await asyncio.wait([working, stopping], return_when=asyncio.FIRST_COMPLETED)
            # A thread cannot be interrupted: it stops at its next report, and keeps its place until then.
            return await working if is_started or working.done() else _CANCELLED
        finally:
            working.cancel()
            stopping.cancel()

    async def _download(self, job: Job) -> Attachment | None:
        if job.file_id is None:
            return None
        file = await self._bot.get_file(job.file_id)
        if (file.file_size or 0) > MAX_DOWNLOAD:
            raise BadRequest(TOO_BIG)
        content = bytes(await file.download_as_bytearray())
        return Attachment(job.file_name, lambda: io.BytesIO(content))

    async def _show_progress(self, run: _Run, notice_id: int, button: Markup) -> None:
        """Edits count against the chat's limits, so they leave most of those to answers."""
        notice = {"chat_id": run.job.chat_id, "message_id": notice_id, "reply_markup": button}
        shown = ""
        with suppress(*REFUSED, ChatMigrated):
            while True:
                await asyncio.sleep(_PRIVATE_PAUSE if run.job.private else _GROUP_PAUSE)
                if run.line != shown:
                    shown = run.line
                    edit = partial(
                        call_plainly, self._bot, "editMessageText", notice | {"text": f"⏳ {shown}…"}
                    )
                    await self._outbox.send(run.job.chat_id, edit)
