"""`empathybot ask` and `empathybot chat`."""

import json
import locale
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from itertools import count
from pathlib import Path

from bot.commands.dispatch import answer, command_for
from bot.commands.reply import File, Reply, refuse
from bot.commands.request import Request, split_command
from bot.commands.services import Services
from bot.commands.table import TABLE
from bot.files.upload import Attachment
from bot.fixed_width import plain_text
from bot.terminal.progress import progress_line
from semcore import SemcoreError

# No Telegram chat has this id.
TERMINAL_CHAT = 0
_WIDEST_TABLE = 72
_FIRST_ITEM = re.compile(r"""\s*(?:(["'])(.+?)\1|((?:\\ |\S)+))""")


def ask(services: Services, message: str, file: Path | None, out: Path | None, as_json: bool) -> int:
    """Print one reply, and return the exit status. With `out`, the chart and the CSV are written too."""
    if out and out.is_file():
        raise SemcoreError(f"--out takes a folder, and {out} is a file.")
    if file is None:
        message, file = _with_file_named(message)
    attachment = Attachment(file.name, lambda: file.open("rb"), max_rows=None) if file else None
    is_missing = file and not file.is_file()
    reply = refuse(f"There is no file at {file}.") if is_missing else _reply_to(services, message, attachment)
    saved = _save_files(reply, out)
    text = plain_text(reply.blocks, min(shutil.get_terminal_size().columns, _WIDEST_TABLE))
    if as_json:
        report = {"ok": not reply.is_error, "text": text, "result": reply.data}
        print(json.dumps(_plain({**report, "files": saved}), ensure_ascii=False, indent=1))
    else:
        print("\n\n".join([text, *(f"Saved {path}" for path in saved), *_hint(reply, out)]))
    return int(reply.is_error)


def chat(services: Services, out: Path | None) -> int:
    for message in _typed_messages(services) if sys.stdin.isatty() else sys.stdin:
        if message.strip():
            ask(services, message.rstrip("\r\n"), None, out, as_json=False)
            print(flush=True)
    return 0


def _with_file_named(message: str) -> tuple[str, Path | None]:
    """The message without the name of a file that it starts with, and that file, if it exists."""
    name, _, text = split_command(message)
    command = command_for(name)
    if command and command.reads_files and (first := _FIRST_ITEM.match(text)):
        for typed, rest in ((text.strip(), ""), (first[2] or first[3], text[first.end() :])):
            path = os.path.expanduser(typed.replace("\\ ", " "))  # noqa: PTH111
            if ("." in path or os.sep in path) and os.path.isfile(path):  # noqa: PTH113
                return f"/{command.name} {rest.lstrip(' |')}", Path(path)
    return message, None


def _hint(reply: Reply, out: Path | None) -> list[str]:
    return ["For its chart, run this with --out FOLDER."] if reply.chart and not out else []


def _reply_to(services: Services, message: str, attachment: Attachment | None) -> Reply:
    command, _, text = split_command(message)
    language = (locale.getlocale()[0] or "").replace("_", "-")
    with progress_line() as progress:
        request = Request(
            services, command, text, TERMINAL_CHAT,
            language=language, is_admin=True, attachment=attachment, progress=progress,
        )  # fmt: skip
        return answer(request)


def _typed_messages(services: Services) -> Iterator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter

    print(f"EmpathyBot, on {services.models.names[0]}. Write anything, or /help. Ctrl-D leaves.\n")
    # The history lives in memory only, as text sent for tagging is never kept. A paste keeps its lines.
    commands = WordCompleter([f"/{name}" for name in TABLE], sentence=True)
    session: PromptSession[str] = PromptSession("> ", completer=commands, complete_while_typing=False)
    while True:
        try:
            message = session.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if message.strip().lower() in ("/quit", "/exit"):
            return
        yield message


def _save_files(reply: Reply, out: Path | None) -> list[str]:
    on_demand: list[Callable[[], File] | None] = [reply.chart, reply.csv] if out else []
    files = [*reply.files, *(make() for make in on_demand if make)]
    return [str(_save(file, out or Path())) for file in files]


def _save(file: File, folder: Path) -> Path:
    """Never over an existing file."""
    folder.mkdir(parents=True, exist_ok=True)
    name = Path(Path(file.name).name)
    paths = (folder / (f"{name.stem}-{number}{name.suffix}" if number > 1 else name) for number in count(1))
    path = next(path for path in paths if not path.exists())
    with path.open("xb") as stream:
        shutil.copyfileobj(file.stream(), stream)
    return path


def _plain(value: object) -> object:
    """A result as JSON's types. Fields hidden from `repr` are bulk data, and are left out."""
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value) if field.repr}
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if hasattr(value, "tolist"):
        return value.tolist()
    return value
