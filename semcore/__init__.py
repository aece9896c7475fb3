"""What words and texts mean, by their place in a semantic space. Start with `load()`."""

from semcore.engine import Engine, load
from semcore.errors import SemcoreError

__all__ = ["Engine", "SemcoreError", "load"]
