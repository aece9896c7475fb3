"""The real bot, with queues small enough for a test to fill."""

import sys

from bot.cli import main
from bot.telegram import intake, lanes, ledger, mood_counter

lanes.MAX_WAITING = 3
ledger.MAX_HELD = 8
intake.MAX_BACKLOG = 12
mood_counter.MAX_WAITING_IN_A_CHAT = 4
sys.exit(main())
