"""The real bot, with an engine that fails or dies on certain words."""

import os
import signal
import sys

from bot.cli import main
from semcore import Engine

tag = Engine.tag


def faulty_tag(engine, text, *arguments, **options):
    if "poison" in text:
        os.kill(os.getpid(), signal.SIGKILL)
    if "faulty" in text:
        raise RuntimeError(text)
    return tag(engine, text, *arguments, **options)


Engine.tag = faulty_tag
sys.exit(main())
