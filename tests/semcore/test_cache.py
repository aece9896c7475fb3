import os
import subprocess
import sys
from pathlib import Path

import pytest

from semcore import SemcoreError, reporting_to
from semcore.cache import WAITING, prepared

# Writes half of an entry, says so, and writes the rest once it is given a line.
BUILDER = """
import sys
from pathlib import Path
from semcore.cache import prepared

def build(folder):
    (folder / "first").write_text(sys.argv[2])
    print("half", flush=True)
    input()
    (folder / "second").write_text(sys.argv[2])

print("starting", flush=True)
prepared(Path(sys.argv[1]), build)
"""


def start(folder, mark):
    command = [sys.executable, "-c", BUILDER, folder, mark]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert process.stdout.readline() == "starting\n"
    return process


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir() if file.name != "manifest.json"}


def test_a_killed_preparation_leaves_no_entry_and_is_done_again(tmp_path):
    entry = tmp_path / "entry"
    with start(entry, "killed") as process:
        assert process.stdout.readline() == "half\n"
        process.kill()
    assert not entry.exists()
    prepared(entry, lambda folder: (folder / "second").write_text("anew"))
    assert contents(entry) == {"second": "anew"}


def test_of_two_preparations_at_once_one_builds_and_both_succeed(tmp_path):
    entry = tmp_path / "entry"
    with start(entry, "one") as one:
        assert one.stdout.readline() == "half\n"
        with start(entry, "two") as two:
            one.communicate("\n", timeout=60)
            assert two.communicate("\n", timeout=60)[0] == ""
    assert (one.returncode, two.returncode) == (0, 0)
    assert contents(entry) == {"first": "one", "second": "one"}


@pytest.mark.parametrize(
    ("fault", "raised"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "No space"), SemcoreError)]
)
def test_a_stopped_preparation_cleans_up(tmp_path, fault, raised):
    def build(folder):
        (folder / "first").touch()
        raise fault

    with pytest.raises(raised):
        prepared(tmp_path / "entry", build)
    assert not list(filter(Path.is_dir, tmp_path.iterdir()))


def test_a_cache_that_cannot_be_written_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SemcoreError, match="SEMCORE_CACHE"):
        prepared(tmp_path / "file" / "entry", lambda _: None)


@pytest.mark.parametrize("size", [100, 17_000_000])
@pytest.mark.parametrize(
    "damage",
    [
        lambda file: os.truncate(file, 50),
        lambda file: file.write_bytes(b"?" + file.read_bytes()[1:]),
        Path.unlink,
    ],
    ids=["cut", "changed", "gone"],
)
def test_a_damaged_entry_is_built_again(tmp_path, size, damage):
    builds = []

    def build(folder):
        builds.append((folder / "vectors").write_bytes(bytes(size)))

    for _ in range(2):
        entry = prepared(tmp_path / "entry", build)
    damage(entry / "vectors")
    assert (prepared(entry, build) / "vectors").read_bytes() == bytes(size)
    assert len(builds) == 2


def test_whoever_waits_for_another_process_is_told_and_may_stop(tmp_path):
    with start(tmp_path / "entry", "one") as builder:
        assert builder.stdout.readline() == "half\n"
        heard = []
        with pytest.raises(KeyError), reporting_to(lambda line: heard.append(line) or {}[line]):
            prepared(tmp_path / "entry", lambda _: None)
        builder.communicate("\n", timeout=60)
    assert heard == [WAITING]
