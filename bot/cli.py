"""The `empathybot` program. Each subcommand imports only what it needs."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.commands.services import Services


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    # Requests run side by side on small matrices, where BLAS's own threads only spin against each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    from semcore import SemcoreError

    try:
        return _run(options)
    except BrokenPipeError:
        return 1
    except (SemcoreError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="empathybot", description="Tells people what their words mean.")
    actions = parser.add_subparsers(dest="action", required=True)

    def action(name: str, summary: str) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=summary, description=summary)
        added.add_argument("--model", help="a model's name or a vector file's path (default: minilm)")
        return added

    chat = action("chat", "talk to the bot in the terminal; piped input is one message a line")
    ask = action("ask", "send one message and print the reply; exit status 1 if it is an error")
    ask.add_argument("message", help='such as "/tag I went to the funeral."')
    ask.add_argument("--file", type=Path, metavar="F", help="a file to send with the message")
    ask.add_argument("--json", action="store_true", help="print the reply and its numbers as JSON")
    for talker in (chat, ask):
        talker.add_argument("--out", type=Path, metavar="DIR", help="write charts, CSVs and other files here")
    action("run", "serve Telegram, by polling or through a webhook")
    prepare = action("prepare", "fetch and convert the models ahead of time")
    prepare.add_argument("--norms", action="store_true", help="also fetch the word norms for /dims")
    return parser


def _run(options: argparse.Namespace) -> int:
    from bot.commands.services import Services
    from bot.logs import start_logging
    from bot.settings import read_settings

    services = Services(read_settings(options.model))
    serving = options.action == "run"
    start_logging(services.settings.log_level, libraries=logging.WARNING if serving else logging.CRITICAL)
    if serving:
        token = services.settings.token_to_serve()
        from bot.telegram.app import serve

        serve(services, token)
    if options.action == "prepare":
        return _prepare(services, options.norms)
    from bot.terminal import session

    if options.action == "chat":
        return session.chat(services, options.out)
    return session.ask(services, options.message, options.file, options.out, options.json)


def _prepare(services: "Services", with_norms: bool) -> int:
    from bot.commands.care import NO_READER
    from bot.terminal.progress import progress_line
    from semcore import reporting_to
    from semcore.dimensions import NORMS_TERMS, fetch_norms

    for name in services.models.names:
        with progress_line() as progress, reporting_to(progress):
            engine = services.models.get(name)
            engine.prepare()
        print(f"{engine.model} is ready, with {len(engine.space.word_list.words):,} words.")
        if not engine.has_reader:
            print(NO_READER, file=sys.stderr)
    if with_norms:
        print(f"\n{NORMS_TERMS}\n")
        print("\n".join(fetch_norms(services.settings.norms_folder)))
    return 0
