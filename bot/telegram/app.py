"""`empathybot run`: the process around the service, from its checks to its exit status."""

import asyncio
import logging
import os
import signal
import sys
import threading
from contextlib import AsyncExitStack
from typing import NoReturn

from telegram.error import Conflict, InvalidToken

from bot.commands.services import Services
from bot.jobs.tasks import Tasks
from bot.store.inbox import Evicted
from bot.telegram.service import Service
from semcore import SemcoreError

STOP_DEADLINE_SECONDS = 9

_CAUSES: dict[type[BaseException], str] = {
    InvalidToken: "Telegram rejected the token. Check EMPATHYBOT_TOKEN against @BotFather's /mybots.",
    Conflict: "Telegram reports a conflict (409): another copy of this bot is polling with the same token, "
    "or has set a webhook. Stop that one first.",
    Evicted: "This replica was silent for so long that the others took over its jobs. Start it again.",
}

log = logging.getLogger(__name__)


def serve(services: Services, token: str) -> NoReturn:
    # At the usual 5 ms, one busy engine thread makes every step of the event loop wait that long.
    sys.setswitchinterval(0.001)
    failure = asyncio.new_event_loop().run_until_complete(_run(services, token))
    if isinstance(failure, SemcoreError | OSError):
        print(failure, file=sys.stderr)
    elif failure and type(failure) in _CAUSES:
        print(_CAUSES[type(failure)], file=sys.stderr)
    elif failure:
        log.error("The service failed", exc_info=failure)
    _exit(1 if failure else 0)


async def _run(services: Services, token: str) -> BaseException | None:
    loop = asyncio.get_running_loop()
    ended: asyncio.Future[BaseException | None] = loop.create_future()

    def end(failure: BaseException | None = None) -> None:
        if not ended.done():
            ended.set_result(failure)
            threading.Timer(STOP_DEADLINE_SECONDS, _exit, [1]).start()

    for number in (signal.SIGTERM, signal.SIGINT):
        # The loop's own `add_signal_handler` does not exist on Windows.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(end))
    try:
        async with AsyncExitStack() as running:
            starting = Tasks(end)
            starting.start(Service(services, running, end).start(token))
            await ended
            log.info("Stopping")
            await starting.cancel()
    except Exception as error:
        return ended.result() or error
    return ended.result()


def _exit(status: int) -> NoReturn:
    """An ordinary exit would wait for engine threads, whose jobs are safe in the inbox."""
    sys.stderr.flush()
    os._exit(status)
