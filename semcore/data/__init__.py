"""The files that ship with the engine."""

import hashlib
import tomllib
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent


def data_file(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


def data_version(*names: str) -> str:
    """Changes with the named data files, so that what was computed from them is computed afresh."""
    return hashlib.sha256(b"".join((DATA / f"{name}.toml").read_bytes() for name in names)).hexdigest()[:12]
