"""Every command, in the order of /help and the menu."""

from importlib import import_module
from importlib.util import find_spec

from bot.commands.command import Command

_FAMILIES = "tag sim null cluster near weat profile chat_settings mood privacy help dims stats"

TABLE: dict[str, Command] = {
    command.name: command
    for family in _FAMILIES.split()
    if find_spec(f"bot.commands.{family}")
    for command in import_module(f"bot.commands.{family}").COMMANDS
}
