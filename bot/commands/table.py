"""Every command, in the order of /help and the menu."""

from bot.commands import (
    chat_settings,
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
    weat,
)  # fmt: skip
from bot.commands.command import Command

_FAMILIES = (tag, sim, null, cluster, near, weat, profile, chat_settings, mood, privacy, help, dims, stats)

TABLE: dict[str, Command] = {command.name: command for family in _FAMILIES for command in family.COMMANDS}
