"""Putting files into the folder of norms: one that an admin sent, or those that have an address."""

import re
import shutil
import tempfile
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path, PurePath
from typing import IO

from semcore.dimensions.norms import Norms, is_norms_name
from semcore.dimensions.results import NormsFile
from semcore.dimensions.sources import SOURCES, Source
from semcore.errors import SemcoreError

_TIMEOUT_SECONDS = 60


def add_norms(folder: Path, name: str, stream: IO[bytes], expected: Source | None = None) -> NormsFile:
    """Save a table in the folder if it reads well, so that a bad file never spoils the next run."""
    name = re.sub(r"[^\w.() -]", "_", PurePath(name).name).lstrip(". ")[-60:].lstrip(".") or "norms.csv"
    norms = Norms()
    if is_norms_name(name):
        norms.read(name, stream)
    used = [file for file in norms.files if file.variables]
    if not used or (expected and expected.authors not in used[0].credit):
        wanted = f"the table of {expected.authors}" if expected else "a table of words and ratings"
        raise SemcoreError(f"{name} is not {wanted}.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".") as drafts:
            draft = Path(drafts, name)
            stream.seek(0)
            with draft.open("wb") as copy:
                shutil.copyfileobj(stream, copy)
            draft.replace(folder / name)
    except OSError as error:
        raise SemcoreError(
            f"{name} could not be saved in the folder of norms: {error.strerror or error}."
        ) from error
    return used[0]


def fetch_norms(folder: Path, sources: Iterable[Source] = SOURCES) -> list[str]:
    """Download each file that has an address, and return a line on each.

    A failure does not stop the rest: the lines are then raised, at the end, as the error's text.
    """
    lines = []
    failed = False
    for source in sources:
        for address in source.addresses:
            name = address.rpartition("/")[2]
            if (folder / name).is_file():
                lines.append(f"{source.title}: {name} is already there.")
                continue
            try:
                add_norms(folder, name, BytesIO(_download(address)), source)
                lines.append(f"{source.title}: saved {folder / name}.")
            except SemcoreError as error:
                failed = True
                lines.append(f"{source.title}: not fetched from {address}: {error}")
    if failed:
        raise SemcoreError(
            "\n".join([*lines, f"Download the missing files by hand, and put them in {folder}."])
        )
    return lines


def _download(address: str) -> bytes:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(address, timeout=_TIMEOUT_SECONDS) as response:
            return response.read()
    except (OSError, HTTPException) as error:
        raise SemcoreError(f"{getattr(error, 'reason', error)}.") from error
