"""The largest files, each in a process whose memory is capped."""

import json
import os
import random
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from bot.files.upload import MAX_FILE_ROWS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory works only on Linux")

CAP_MEGABYTES = 300
TELEGRAM_BYTES = 20 * 2**20
ASK = f"""
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, ({CAP_MEGABYTES} * 2**20,) * 2)
from bot import cli
from bot.terminal import session as terminal
if sys.argv.pop() == "server":
    unlimited = terminal.Attachment
    terminal.Attachment = lambda name, open, max_rows: unlimited(name, open)
sys.exit(cli.main())
"""


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    folder = tmp_path_factory.mktemp("capped")
    vectors = folder / "tiny.txt"
    vectors.write_text("good 1 0 0\nbad -1 0.1 0\nhappy 0.9 0.1 0\nsad -0.9 0 0.1\nbus 0 1 0\n", "utf-8")
    settings = {"SEMCORE_CACHE": str(folder / "cache"), "EMPATHYBOT_DATA_DIR": str(folder)}
    # The cap is for reading files, so the reader is kept out of reach.
    settings |= {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(folder)}
    environment = {**os.environ, **settings, "OPENBLAS_NUM_THREADS": "1"}
    options = ["ask", "/tag tags: good, bad", "--model", vectors, "--json"]
    # Preparing a model loads gensim and scikit-learn, which the cap is not about.
    subprocess.run(
        [sys.executable, "-m", "bot", "ask", "/tag happy", "--model", vectors],
        env=environment,
        check=True,
    )

    def capped(file, limits="server"):
        command = [sys.executable, "-c", ASK, *options, "--file", file, "--out", file.parent / "out", limits]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        assert done.stdout, done.stderr
        assert "went wrong" not in done.stdout, done.stderr
        return json.loads(done.stdout)

    return capped


def write_rows(file, count, padding):
    with file.open("w", encoding="utf-8") as stream:
        stream.write("id,text,code\n")
        stream.writelines(f"{n},so {('happy', 'sad')[n % 2]},{'7' * padding}\n" for n in range(count))


def test_the_largest_table_is_tagged_and_one_row_more_is_refused(ask, tmp_path):
    file = tmp_path / "a.csv"
    write_rows(file, MAX_FILE_ROWS, padding=192)
    assert 0.98 * TELEGRAM_BYTES < file.stat().st_size < TELEGRAM_BYTES
    assert ask(file)["result"]["tags"] == {"good": 50_000, "bad": 50_000}
    write_rows(file, MAX_FILE_ROWS + 1, padding=1)
    assert "more than 100,000 rows" in ask(file)["text"]


def test_the_command_line_takes_a_table_larger_than_its_memory(ask, tmp_path):
    file = tmp_path / "a.csv"
    write_rows(file, 110_000, padding=2_900)
    assert file.stat().st_size > CAP_MEGABYTES * 2**20
    reply = ask(file, "none")
    assert reply["result"]["rows"] == 110_000
    result = tmp_path / "out" / "a-tagged.csv"
    with result.open(encoding="utf-8-sig") as table:
        assert [line.partition(",")[0] for line in table][1:] == [str(n) for n in range(110_000)]
    for large in (file, result):
        large.unlink()


def test_the_largest_export_is_tagged(ask, tmp_path):
    record = {"type": "message", "date": "2024-03-01T09:00:00", "text": "so happy", "photo": "x" * 90}
    messages = [{**record, "from_id": f"user{n % 5_000}"} for n in range(MAX_FILE_ROWS)]
    file = tmp_path / "result.json"
    file.write_text(json.dumps({"messages": messages}), "utf-8")
    assert ask(file)["result"]["tags"] == {"good": MAX_FILE_ROWS}


@pytest.mark.parametrize(
    ("name", "start", "repeated", "end", "outcome"),
    [
        ("line.txt", "", "so sad ", "", "line 1: it is over 1,000,000 characters long"),
        ("cell.csv", 'id,text\n1,"', "so sad\n", '"', "line 2: a cell is over 131,072"),
        ("wide.csv", "", "a b," * 200_000 + "\n", "", "more than 2,000 columns"),
        ("padded.csv", "id,text\n", "1,so sad" + "," * 990_000 + "\n", "", "Tagged 21 rows"),
        ("narrow.tsv", "", "a\n", "", "more than 100,000 rows"),
        ("record.json", '{"messages": [{"text": [', "[],", "[]]}]}", "far larger than any message"),
    ],
    ids=lambda value: value if "." in value else "",
)
def test_twenty_megabytes_in_an_awkward_shape(ask, tmp_path, name, start, repeated, end, outcome):
    file = tmp_path / name
    file.write_text(start + repeated * (TELEGRAM_BYTES // len(repeated)) + end, "utf-8")
    assert outcome in ask(file)["text"]


@pytest.mark.parametrize("limits", ["server", "none"])
@pytest.mark.parametrize(
    ("repeated", "megabytes", "outcome"),
    [
        (b" ", 320, "unpacks to 32"),
        (b"a", 60, "a cell, a row or formatting that is too large"),
        (b'<row ht="1"/>', 15, "more rows than a sheet can hold"),
    ],
)
def test_a_workbook_that_unpacks_far_larger_is_refused(ask, tmp_path, repeated, megabytes, outcome, limits):
    small, file = tmp_path / "small.xlsx", tmp_path / "a.xlsx"
    book = openpyxl.Workbook()
    book.active.append(["so sad"])
    book.save(small)
    with (
        zipfile.ZipFile(small) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        new.writestr("xl/media/picture.png", random.Random(0).randbytes(600_000))
        for name in old.namelist():
            before, mark, after = old.read(name).partition(b"</sheetData>")
            with new.open(name, "w") as part:
                part.write(before)
                part.writelines([repeated * (10**6 // len(repeated))] * (megabytes if mark else 0))
                part.write(mark + after)
    assert outcome in ask(file, limits)["text"]
