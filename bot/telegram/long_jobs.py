"""Files and /dims: acknowledged at once, and then run beside the chat."""

import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from telegram import Bot
from telegram.error import BadRequest

from bot.commands.request import Request
from bot.files.upload import Attachment
from bot.jobs.job import Job
from bot.jobs.workers import Workers
from bot.settings import Settings
from bot.telegram.downloads import UNREACHABLE, download
from bot.telegram.incoming import Incoming
from bot.telegram.outbox import Outbox
from bot.telegram.rendering import Rendered
from bot.telegram.transport import MAX_DOWNLOAD, TOO_BIG

MAX_IN_A_CHAT = 10

TOO_MANY = f"This chat already has {MAX_IN_A_CHAT} long jobs waiting. Send this again when they are done."
FILE_TOO_BIG = (
    f"That file is over {MAX_DOWNLOAD >> 20} MB, the most that Telegram lets a bot download. "
    "Split it, or use the command line."
)
_NO_FILE = "Telegram would not give me that file. Please send it again."
_CAUSES = {
    TOO_BIG: FILE_TOO_BIG,
    UNREACHABLE: "I can't reach files on my Telegram server. My operator has to set EMPATHYBOT_API_FILES.",
}


class LongJobs:
    def __init__(self, bot: Bot, outbox: Outbox, workers: Workers, settings: Settings) -> None:
        self._bot, self._outbox, self._workers, self._settings = bot, outbox, workers, settings

    async def run(
        self, job: Job[Incoming], request: Request, answer: Callable[[Request], Rendered]
    ) -> Rendered:
        async def attempt() -> Rendered:
            async with self._workers.turn(job):
                job.line = "Fetching the file" if job.content.file_id else "Starting"
                with_file = replace(request, attachment=await self._download(job.content))
                return await self._workers.on_thread(job, partial(answer, with_file))

        job.line = "Waiting for my turn"
        try:
            # A download that fails gives up its place until the next attempt.
            return await self._workers.unless_cancelled(job, self._outbox.call(attempt))
        except BadRequest as error:
            causes = (told for cause, told in _CAUSES.items() if cause.lower() in error.message.lower())
            return Rendered(next(causes, _NO_FILE))

    async def _download(self, incoming: Incoming) -> Attachment | None:
        if incoming.file_id is None:
            return None
        content = await download(self._bot, self._settings, incoming.file_id)
        return Attachment(incoming.file_name, lambda: io.BytesIO(content))
