"""/start and /help, written from the command table."""

from collections.abc import Mapping
from functools import partial

from bot.commands.command import Command
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.content import Block, Bold, Code, Span, Text
from bot.formatting import lines


def usage(command: Command) -> list[Block]:
    blocks: list[Block] = [Text(Bold(f"/{command.name}"), f" — {command.summary}")]
    if command.details:
        blocks.append(Text(command.details))
    for number, example in enumerate(command.examples):
        blocks.append(Text("" if number else "For example:\n", Code(example)))
    return blocks


def _entry(command: Command) -> list[Span]:
    return [Bold(f"/{command.name}"), f" — {command.summary}"]


def _start(table: Mapping[str, Command], request: Request) -> Reply:
    how = "Write me anything" if request.private else "Reply to any message with /tag"
    tools = [table[name] for name in ("tag", "sim", "cluster")]
    return Reply(
        [
            Text(Bold("Hello, I'm EmpathyBot."), " I tell you what your words mean."),
            Text(f"{how}, and I'll say which feeling I sense in it. Or tap an example to copy it:"),
            *(lines([_entry(tool), [Code(tool.examples[0])]]) for tool in tools),
            Text("/help has all commands, and /privacy says what I keep."),
        ]
    )


def _help(table: Mapping[str, Command], request: Request) -> Reply:
    if asked := table.get(request.text.strip().strip("/.").lower()):
        return Reply(usage(asked))
    offered = [command for command in table.values() if request.is_admin or not command.admin_only]
    tools = [command for command in offered if command.needs_input and command.works_anywhere]
    others = [command for command in offered if command not in tools and command.name != "start"]
    return Reply(
        [
            *(lines([_entry(tool), [Code(tool.examples[0])]]) for tool in tools),
            lines(_entry(command) for command in others),
            Text("Tap an example to copy it. For a command's options: ", Code("/help sim")),
        ]
    )


def commands(table: Mapping[str, Command]) -> tuple[Command, ...]:
    return (
        Command("help", "All commands, with examples", partial(_help, table), needs_input=False),
        Command("start", "What this bot does", partial(_start, table), needs_input=False),
    )
