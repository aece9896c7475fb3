"""The whole dimension report beside a plain script for the same steps, each in a process of its own."""

import multiprocessing
import resource
import shutil
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from bench.speed.ratios import Ratio, seconds
from bench.words_data import sample_engine, shared

_MOST_MEGABYTES = 1_500


def measure() -> Iterator[Ratio]:
    sample_engine()
    with tempfile.TemporaryDirectory() as scratch:
        # No result is kept for norms in a new place.
        norms = Path(shutil.copytree(shared() / "data" / "norms", Path(scratch, "norms")))
        (ours, megabytes), (theirs, _) = (_in_new_process(run, norms) for run in (_report, _plain_script))
    yield Ratio("`/dims`, the full report", "a plain scikit-learn and statsmodels script", ours, theirs)
    yield Ratio("`/dims`, peak memory", "the limit", megabytes, _MOST_MEGABYTES, "MB")


def _report(norms: Path) -> None:
    shutil.rmtree(sample_engine().dimensions(norms).folder)


def _plain_script(norms: Path) -> None:
    from bench.plain_dimensions import analyse

    listed = sample_engine().space.word_list
    analyse(norms, dict(zip(listed.words, listed.matrix, strict=True)))


def _in_new_process(run: Callable[[Path], None], norms: Path) -> tuple[float, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_seconds_and_megabytes, run, norms).result()


def _seconds_and_megabytes(run: Callable[[Path], None], norms: Path) -> tuple[float, float]:
    return seconds(lambda: run(norms)), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
