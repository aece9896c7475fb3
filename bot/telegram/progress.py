"""The message that shows how a job is going, with its Cancel button."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from telegram.error import ChatMigrated

from bot.jobs.job import Job
from bot.telegram.delivery import Delivery
from bot.telegram.incoming import Incoming
from bot.telegram.outbox import REFUSED
from bot.telegram.rendering import CANCEL, Markup, keyboard

_SECONDS_BEFORE_NOTICE = 1.5
# Edits count against the chat's limits, so they leave most of those to answers.
_PRIVATE_PAUSE, _GROUP_PAUSE = 2, 10


def cancel_button(job: Job[Incoming]) -> Markup:
    return keyboard([("✖ Cancel", f"{CANCEL}:{job.id}")])


@asynccontextmanager
async def showing_progress(
    delivery: Delivery, job: Job[Incoming], notice_id: int | None = None
) -> AsyncIterator[None]:
    """A job with no notice yet gets one if it turns out to be slow and has something to report."""
    posting: asyncio.Task[int] | None = None

    async def show() -> None:
        nonlocal notice_id, posting
        shown = ""
        with suppress(*REFUSED, ChatMigrated):
            while True:
                pause = _PRIVATE_PAUSE if job.content.private else _GROUP_PAUSE
                await asyncio.sleep(pause if notice_id else _SECONDS_BEFORE_NOTICE)
                if job.line == shown:
                    continue
                shown = job.line
                if notice_id:
                    await delivery.edit_notice(job, notice_id, f"⏳ {shown}…", cancel_button(job))
                else:
                    posting = asyncio.create_task(
                        delivery.post_notice(job, f"⏳ {shown}…", cancel_button(job))
                    )
                    notice_id = await asyncio.shield(posting)

    showing = asyncio.create_task(show())
    try:
        yield
    finally:
        showing.cancel()
    with suppress(*REFUSED, ChatMigrated):
        if notice_id := notice_id or (await posting if posting else None):
            await delivery.delete(job, notice_id)
