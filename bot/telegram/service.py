"""All of the Telegram side, wired, started and stopped in order."""

import asyncio
import logging
import sys
import time
import uuid
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import islice
from subprocess import DEVNULL

from aiohttp import web
from telegram import BotCommand, BotCommandScopeChat
from telegram.error import BadRequest, Conflict

from bot.commands.care import NO_READER
from bot.commands.services import Services
from bot.commands.table import TABLE
from bot.jobs.batched_inbox import BatchedInbox
from bot.jobs.queue import JobQueue
from bot.jobs.replicas import Replicas
from bot.jobs.retries import back_off, stored
from bot.jobs.tasks import Tasks
from bot.logs import slow_steps
from bot.status import status_app
from bot.store.inbox import Evicted, Inbox
from bot.store.records import StoreFault, StoreUnavailable
from bot.telegram.handlers import Handlers
from bot.telegram.incoming import Incoming
from bot.telegram.intake import Intake
from bot.telegram.mood_counter import MoodCounter
from bot.telegram.outbox import REFUSED, Outbox
from bot.telegram.transport import make_bot
from bot.telegram.updates import ALLOWED_UPDATES
from bot.telegram.webhook import webhook_app
from semcore import SemcoreError, reporting_to

_SECONDS_FOR_DATABASE = 30
_SECONDS_TO_DRAIN = 2
_SECONDS_FOR_SENDS = 3
_SHARED_POLL_SECONDS = 0.05
_TRIES_AT_THE_WEBHOOK = 8
_EXPIRY_SECONDS = 600

log = logging.getLogger(__name__)


class Service:
    """What `start` has begun, closing `running` ends, last first."""

    def __init__(
        self, services: Services, running: AsyncExitStack, fail: Callable[[BaseException], None]
    ) -> None:
        self._services, self._settings = services, services.settings
        self._running, self._fail = running, fail
        self._outbox = Outbox(self._settings.send_rate, services.stats)
        self._replicas: Replicas | None = None
        self._intake: Intake | None = None

    async def start(self, token: str) -> None:
        settings = self._settings
        if settings.status_port:
            app = status_app(self._services.stats, self._is_ready, self._backlog)
            await self._listen(app, settings.status_host, settings.status_port)
        self._bot = make_bot(token, settings.api_url)
        self._running.push_async_callback(self._bot.shutdown)
        await self._outbox.call(self._bot.initialize)
        await self._open_database()
        await asyncio.to_thread(self._load_models)
        intake = await self._start_answering()
        await self._start_receiving(intake)
        self._intake = intake
        self._running.callback(setattr, self, "_intake", None)
        mode = "webhook" if settings.webhook_url else "polling"
        log.info(
            "Serving", extra={"bot": self._bot.username, "mode": mode, "models": self._services.models.names}
        )

    def _is_ready(self) -> bool:
        return self._intake is not None and self._intake.has_room

    def _backlog(self) -> int:
        return self._replicas.backlog if self._replicas else 0

    def _tasks(self) -> Tasks:
        tasks = Tasks(self._fail)
        self._running.push_async_callback(tasks.cancel)
        return tasks

    async def _open_database(self) -> None:
        try:
            async with asyncio.timeout(_SECONDS_FOR_DATABASE):
                database = await stored(lambda: self._services.database)
        except TimeoutError:
            raise StoreUnavailable from None
        self._running.enter_context(await asyncio.to_thread(database.reserve))
        await stored(database.check)
        # The quick scrub comes first, as rebuilding a large file may run into the deadline.
        self._running.callback(database.scrub, rebuild=True)
        self._running.callback(database.scrub)

    def _load_models(self) -> None:
        with reporting_to(slow_steps(log.info)):
            for engine in self._services.models.load_all():
                engine.tag("ready")
                if not engine.has_reader:
                    log.warning(NO_READER)

    async def _start_answering(self) -> Intake:
        services, is_alone = self._services, self._services.database.file is not None
        inbox = Inbox(services.database, uuid.uuid4().hex)
        self._replicas = replicas = Replicas(inbox, self._outbox.share_with)
        self._running.push_async_callback(_leave, inbox)
        await replicas.join(is_alone)

        batched, mood = BatchedInbox(inbox), MoodCounter(services)
        background, jobs = self._tasks(), Tasks(self._fail)
        queue = JobQueue[Incoming](services.stats, self._settings.quota, batched, jobs)
        handlers = Handlers(services, self._bot, self._outbox, batched, queue, mood)
        self._running.push_async_callback(self._drain, batched, jobs, mood)
        batched.wake()
        background.start(batched.run(handlers.enqueue, None if is_alone else _SHARED_POLL_SECONDS))
        background.start(replicas.run())
        background.start(
            mood.run(lambda chat_id: any(job.command == "mood" for job in queue.jobs_in(chat_id)))
        )
        background.start(self._keep_house())
        background.start(self._set_menu())
        background.start(self._prepare_word_tools())
        return Intake(services, self._bot, batched, replicas, mood)

    async def _start_receiving(self, intake: Intake) -> None:
        url, secret = self._settings.webhook_url, self._settings.webhook_secret
        if not (url and secret):
            self._tasks().start(intake.poll(self._outbox))
            return
        app = webhook_app(url, secret.get_secret_value(), intake)
        await self._listen(app, self._settings.webhook_host, self._settings.webhook_port)
        register = partial(
            self._bot.set_webhook,
            url,
            allowed_updates=ALLOWED_UPDATES,
            secret_token=secret.get_secret_value(),
        )
        for pause in islice(back_off(longest=5), _TRIES_AT_THE_WEBHOOK):
            try:
                await self._outbox.call(register)
                return
            except Conflict:
                # Another replica is setting it at the same moment.
                await asyncio.sleep(pause)
            except BadRequest as error:
                raise SemcoreError(f"Telegram refused EMPATHYBOT_WEBHOOK_URL: {error.message}") from None
        await self._outbox.call(register)

    async def _listen(self, app: web.Application, host: str, port: int) -> None:
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await runner.setup()
        self._running.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, host, port).start()

    async def _drain(self, batched: BatchedInbox, jobs: Tasks, mood: MoodCounter) -> None:
        """What is not answered by now stays in the inbox, for the next start or another replica."""
        batched.is_claiming = False
        jobs.start(mood.count_all())
        await jobs.wait(_SECONDS_TO_DRAIN)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._outbox.close(), _SECONDS_FOR_SENDS)
        await jobs.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(batched.flush(), 1)

    async def _keep_house(self) -> None:
        next_expiry = 0.0
        while True:
            if time.monotonic() >= next_expiry:
                next_expiry = time.monotonic() + _EXPIRY_SECONDS
                await stored(self._services.chats.expire, time.time())
            await stored(self._services.database.scrub)
            await asyncio.sleep(1)

    async def _set_menu(self) -> None:
        def menu(for_admin: bool) -> list[BotCommand]:
            offered = (command for command in TABLE.values() if for_admin or not command.admin_only)
            return [BotCommand(command.name, command.summary) for command in offered]

        scopes = [None, *(BotCommandScopeChat(admin) for admin in self._settings.admins)]
        for scope in scopes:
            # Telegram knows no chat with an admin who has not yet written to the bot.
            with suppress(*REFUSED):
                await self._outbox.call(partial(self._bot.set_my_commands, menu(scope is not None), scope))

    async def _prepare_word_tools(self) -> None:
        """In a process of its own if it is the first time, as that imports 200 MB of libraries for good."""
        engines = self._services.models.load_all()
        if not all(engine.is_prepared() for engine in engines):
            command = (sys.executable, "-P", "-m", "bot", "prepare", f"--model={self._settings.model}")
            child = await asyncio.create_subprocess_exec(*command, stdout=DEVNULL, stderr=DEVNULL)
            try:
                await child.wait()
            finally:
                with suppress(ProcessLookupError):
                    child.kill()
        for engine in engines:
            await asyncio.to_thread(engine.prepare)


async def _leave(inbox: Inbox) -> None:
    with suppress(StoreFault, Evicted):
        await asyncio.to_thread(inbox.leave)
