"""/start and /help, written from the command table."""

from collections.abc import Mapping
from functools import partial

from bot.commands.command import Command
from bot.commands.reply import Button, Reply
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


WELCOME = Reply(
    [
        Text(
            "Hello, I'm EmpathyBot. Reply to any message with /tag, and I'll say what feeling I hear in it. "
            "I only speak when I'm asked, and /help has the rest."
        )
    ]
)
_RESEARCH = ("research", "all", "more", "tools")


def _start(request: Request) -> Reply:
    if not request.private:
        return WELCOME
    return Reply(
        [
            Text(
                Bold("Hello, I'm EmpathyBot."), " Tell me what's going on, and I'll say what feeling I hear."
            ),
            Text(
                "Write in your own words and language, or tap this to copy it:\n",
                Code("I finally passed my exam!"),
            ),
            Text("/mood keeps a private diary, /help shows more, and /privacy says what I store."),
        ]
    )


def _help(table: Mapping[str, Command], request: Request) -> Reply:
    asked = request.text.strip().strip("/.").lower()
    if asked in table:
        return Reply(usage(table[asked]))
    if asked in _RESEARCH or request.choice:
        return _research_help(table, request)
    first: list[Span] = (
        [Bold("Write me anything"), ", or forward a message, and I'll name the feeling in it."]
        if request.private
        else [Bold("Reply to a message with /tag"), ", and I'll name the feeling in it."]
    )
    mood = (
        "a private diary of your feelings"
        if request.private
        else "this group's mood, if an admin turns it on"
    )
    return Reply(
        [
            Text(*first),
            Text(Bold("/mood"), f" is {mood}."),
            Text(
                Bold("Send a file"),
                " of answers, or a chat's export, with /tag or /themes as its caption.",
            ),
            lines(
                [
                    [Bold("Play with words"), " (tap one to copy it):"],
                    [Code("/sim cat dog")],
                    [Code(table["near"].examples[0])],
                    [Code("/cluster plum, violin, apple, flute, mango, cello, pear")],
                ]
            ),
            Text(
                "/privacy says what I keep. For the researcher's tools and all settings: ",
                Code("/help research"),
            ),
        ],
        buttons=[Button("🔬 Research tools", "help", choice="research")],
    )


def _research_help(table: Mapping[str, Command], request: Request) -> Reply:
    offered = [command for command in table.values() if request.is_admin or not command.admin_only]
    tools = [command for command in offered if command.needs_input and command.works_anywhere]
    others = [
        command for command in offered if command not in tools and command.name not in ("start", "help")
    ]
    return Reply(
        [
            *(lines([_entry(tool), [Code(tool.examples[0])]]) for tool in tools),
            lines(_entry(command) for command in others),
            Text("Tap an example to copy it. For a command's options: ", Code("/help sim")),
        ]
    )


def commands(table: Mapping[str, Command]) -> tuple[Command, ...]:
    return (
        Command("help", "What I can do, with examples", partial(_help, table), needs_input=False),
        Command("start", "What this bot does", _start, needs_input=False),
    )
