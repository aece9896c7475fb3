"""/start and /help, written from the command table."""

from bot.commands.command import Command
from bot.commands.formatting import lines
from bot.commands.reply import Block, Bold, Code, Reply, Span, Text
from bot.commands.request import Request


def usage(command: Command) -> list[Block]:
    blocks: list[Block] = [Text(Bold(f"/{command.name}"), f" — {command.summary}")]
    if command.details:
        blocks.append(Text(command.details))
    for number, example in enumerate(command.examples):
        blocks.append(Text("" if number else "For example:\n", Code(example)))
    return blocks


def _table() -> dict[str, Command]:
    # The table lists this module's commands too.
    from bot.commands.table import TABLE

    return TABLE


def _entry(command: Command) -> list[Span]:
    return [Bold(f"/{command.name}"), f" — {command.summary}"]


def _start(request: Request) -> Reply:
    how = "Write me anything" if request.private else "Reply to any message with /tag"
    tools = [_table()[name] for name in ("tag", "sim", "cluster")]
    return Reply(
        [
            Text(Bold("Hello, I'm EmpathyBot."), " I tell you what your words mean."),
            Text(f"{how}, and I'll say which feeling I sense in it. Or tap an example to copy it:"),
            *(lines([_entry(tool), [Code(tool.examples[0])]]) for tool in tools),
            Text("/help has all commands, and /privacy says what I keep."),
        ]
    )


def _help(request: Request) -> Reply:
    table = _table()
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


COMMANDS = (
    Command("help", "All commands, with examples", _help, needs_input=False),
    Command("start", "What this bot does", _start, needs_input=False),
)
