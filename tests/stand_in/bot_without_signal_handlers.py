"""The real bot, on an event loop that is as Windows has it."""

import asyncio
import sys

from bot.cli import main

asyncio.SelectorEventLoop.add_signal_handler = asyncio.AbstractEventLoop.add_signal_handler
sys.exit(main())
