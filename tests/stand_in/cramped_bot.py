"""The real bot, with queues small enough for a test to fill."""

import sys

from bot.cli import main
from bot.jobs import batched_inbox, queue
from bot.telegram import intake, mood_counter

queue.MAX_WAITING = 3
batched_inbox.MAX_IN_MEMORY = 8
intake.MAX_BACKLOG = 12
mood_counter.MAX_WAITING_IN_A_CHAT = 4
sys.exit(main())
