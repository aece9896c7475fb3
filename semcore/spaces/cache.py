"""The folder of prepared models. An entry is there whole or not at all."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs

from semcore.errors import SemcoreError


def cache_folder() -> Path:
    return Path(os.environ.get("SEMCORE_CACHE") or platformdirs.user_cache_dir("semcore")).expanduser()


def prepared(folder: Path, build: Callable[[Path], None]) -> Path:
    """Return `folder`, first having `build` fill it if it does not exist.

    The work happens in a draft folder, under a lock, and is renamed into place when it is on disk.
    """
    if folder.is_dir():
        return folder
    from filelock import FileLock

    draft = folder.with_name(f"{folder.name}.draft")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not folder.is_dir():
                _build_and_publish(draft, folder, build)
    except OSError as error:
        raise SemcoreError(
            f"The model could not be prepared: {error.strerror or error}. "
            "Check the folder that SEMCORE_CACHE names, and that its disk has room."
        ) from error
    return folder


def _build_and_publish(draft: Path, folder: Path, build: Callable[[Path], None]) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        build(draft)
        for file in filter(Path.is_file, draft.rglob("*")):
            with file.open("rb+") as stream:
                os.fsync(stream.fileno())
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
