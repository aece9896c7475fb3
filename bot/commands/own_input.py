"""Whether a command that is sent as a reply brings its own input, or works on the message replied to."""

import re

from bot.commands.tag_options import FILE_OPTIONS, split_options
from semcore import SemcoreError

_FIRST_FIELD = re.compile(r"\s*[^\s|;:][^|;:\n]*(?:[|;\n]|$)")


def has_own_input(command: str, text: str) -> bool:
    """False when in doubt."""
    if command != "tag":
        return bool(_FIRST_FIELD.match(text))
    try:
        return bool(split_options(text, FILE_OPTIONS)[1])
    except SemcoreError:
        return False
