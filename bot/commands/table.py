"""Every command, in the order of /help and the menu."""

from bot.commands import (
    chat_settings,
    clock,
    cluster,
    dims,
    help,
    mood,
    near,
    null,
    privacy,
    profile,
    sim,
    stats,
    tag,
    themes,
    weat,
)  # fmt: skip
from bot.commands.command import Command

TABLE: dict[str, Command] = {}

_FOR_ALL = (tag, themes, sim, null, cluster, near, weat, profile, chat_settings, mood, clock, privacy)
_FAMILIES = (*(family.COMMANDS for family in _FOR_ALL), help.commands(TABLE), dims.COMMANDS, stats.COMMANDS)

TABLE.update((command.name, command) for family in _FAMILIES for command in family)
