"""The finished analysis and its report, kept beside the model until either it or the norms change."""

import hashlib
import os
import shutil
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from pydantic import TypeAdapter

from semcore.cache import is_whole, turn_at
from semcore.dimensions.norms import norms_files, read_norms
from semcore.dimensions.results import DimensionsResult
from semcore.models.space import Space
from semcore.progress import report

NormsFolder = str | os.PathLike[str] | None

MAX_KEPT = 8
"""Results kept for each model: one for each of the latest states of the norms."""
_PREFIX = "dimensions-"
# Raise it when the analysis or the report changes, so that older results are not served.
_VERSION = 4
_RESULT_FILE = "result.json"


def analyse(
    space: Space, norms: NormsFolder, write_report: Callable[[DimensionsResult, Path], None]
) -> DimensionsResult:
    """Run the analysis and write its report, unless both are saved.

    Runs take turns, whatever their model, so that the memory of only one is needed.
    """
    if saved := saved_result(space, norms):
        return saved
    files = _files(norms)

    def build(folder: Path) -> None:
        report("Starting the analysis")
        # scikit-learn and SciPy take a second to import.
        from semcore.dimensions.analysis import run

        result = run(space, read_norms(files))
        report("Writing the report")
        write_report(result, folder)
        (folder / _RESULT_FILE).write_bytes(TypeAdapter(DimensionsResult).dump_json(result))
        _drop_oldest(space.folder)

    with turn_at(space.folder.with_name("dimensions.lock"), "Waiting for another run to finish"):
        return _load(space.derived(_entry_name(space, files), build))


def saved_result(space: Space, norms: NormsFolder) -> DimensionsResult | None:
    """What `analyse` found for the norms as they are now, if it has run."""
    folder = space.folder / _entry_name(space, _files(norms))
    return _load(folder) if is_whole(folder) else None


def _files(norms: NormsFolder) -> list[Path]:
    return norms_files(None if norms is None else Path(norms).expanduser())


def _entry_name(space: Space, files: list[Path]) -> str:
    states = [(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    # An encoder's word vectors can be remade within the same folder.
    vectors = space.word_list.matrix[:4].tobytes()
    return _PREFIX + hashlib.sha256(ascii((_VERSION, states)).encode() + vectors).hexdigest()[:16]


@lru_cache(maxsize=MAX_KEPT)
def _load(folder: Path) -> DimensionsResult:
    result = TypeAdapter(DimensionsResult).validate_json((folder / _RESULT_FILE).read_bytes())
    return replace(result, folder=folder)


def _drop_oldest(model_folder: Path) -> None:
    """Make room for the result that is about to be kept."""
    kept = [path for path in model_folder.glob(f"{_PREFIX}*") if not path.suffix]
    for folder in sorted(kept, key=lambda path: path.stat().st_mtime, reverse=True)[MAX_KEPT - 1 :]:
        shutil.rmtree(folder, ignore_errors=True)
        folder.with_suffix(".lock").unlink(missing_ok=True)
