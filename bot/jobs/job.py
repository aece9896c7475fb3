"""A request on its way through this process."""

import asyncio
import time
from collections.abc import Hashable
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.commands.command import Effort
from bot.commands.request import JobCancelled
from bot.jobs.quota import Use

Content = TypeVar("Content")


@dataclass(eq=False)
class Job(Generic[Content]):
    id: int
    content: Content
    """What its front end needs to answer it."""
    queue: Hashable
    """Jobs with the same one are answered in order. It is usually the chat."""
    sender: int
    use: Use | None
    """What it takes of a quota. None for what nobody asked for, such as a change of the chat's id."""
    command: str | None
    """For logs and metrics, so never what a user typed. None if it is no command to count."""
    effort: Effort = "none"
    crashes: int = 0
    """How many processes died while they held it."""
    trials: int = 0
    """How many of them died while running it alone."""

    line: str = ""
    """The latest word on its progress."""
    started: float = field(default_factory=time.monotonic)
    cancelled: asyncio.Event = field(default_factory=asyncio.Event)
    lets_others_pass: asyncio.Event = field(default_factory=asyncio.Event)
    lets_sender_pass: asyncio.Event = field(default_factory=asyncio.Event)
    until_finished: ExitStack = field(default_factory=ExitStack)
    """Closed when its end is on record, after which no crash can repeat it."""

    def report(self, line: str) -> None:
        """Called from the thread that does the work, which this stops once the job is cancelled."""
        if self.cancelled.is_set():
            raise JobCancelled
        self.line = line or self.line

    def step_aside(self) -> None:
        """Let all later jobs of its queue go ahead."""
        self.lets_others_pass.set()
        self.lets_sender_pass.set()
