"""The folder of prepared models. An entry is there whole, or it is built again."""

import json
import os
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from semcore.errors import SemcoreError
from semcore.progress import report

WAITING = "Waiting for the model's preparation, which is under way elsewhere"

_MANIFEST = "manifest.json"
_ALWAYS_READ_BYTES = 16_000_000
"""A larger file is only read through if it has been touched, as that would slow every start."""
_SECONDS_BETWEEN_REPORTS = 0.25


def cache_folder() -> Path:
    return Path(os.environ.get("SEMCORE_CACHE") or platformdirs.user_cache_dir("semcore")).expanduser()


def prepared(folder: Path, build: Callable[[Path], None]) -> Path:
    """Return `folder`, first having `build` fill it if it is missing or damaged.

    The work happens in a draft folder, under a lock, and is renamed into place when it is on disk.
    """
    if is_whole(folder):
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with turn_at(folder.with_name(f"{folder.name}.lock"), WAITING):
            if not is_whole(folder):
                _build_and_publish(folder, build)
    except OSError as error:
        raise SemcoreError(
            f"The model could not be prepared: {error.strerror or error}. "
            "Check the folder that SEMCORE_CACHE names, and that its disk has room."
        ) from error
    return folder


def is_whole(folder: Path) -> bool:
    try:
        files = json.loads((folder / _MANIFEST).read_bytes())
        return all(_is_as_built(folder / name, *state) for name, state in files.items())
    except (OSError, ValueError):
        return False


@contextmanager
def turn_at(lock_file: Path, while_waiting: str) -> Iterator[None]:
    """Take turns with other threads and processes."""
    from filelock import FileLock, Timeout

    lock = FileLock(lock_file)
    while not lock.is_locked:
        with suppress(Timeout):
            lock.acquire(_SECONDS_BETWEEN_REPORTS)
            break
        report(while_waiting)
    try:
        yield
    finally:
        lock.release()


def _is_as_built(file: Path, size: int, modified: int, checksum: int) -> bool:
    status = file.stat()
    is_untouched = size > _ALWAYS_READ_BYTES and status.st_mtime_ns == modified
    return status.st_size == size and (is_untouched or _checksum(file) == checksum)


def _checksum(file: Path) -> int:
    checksum = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _build_and_publish(folder: Path, build: Callable[[Path], None]) -> None:
    draft = folder.with_name(f"{folder.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        build(draft)
        files = {
            file.name: (file.stat().st_size, file.stat().st_mtime_ns, _checksum(file))
            for file in draft.iterdir()
        }
        (draft / _MANIFEST).write_text(json.dumps(files), encoding="ascii")
        for file in draft.iterdir():
            with file.open("rb+") as stream:
                os.fsync(stream.fileno())
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
