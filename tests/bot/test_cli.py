import json
import os
import pty
import select
import subprocess
import sys

import pytest

from tests.stand_in.process import clean_environment, wait_for


@pytest.fixture
def environment(tmp_path, minilm):
    # With the model prepared, nothing may need the hub.
    return clean_environment(data_dir=tmp_path / "data") | {"HF_ENDPOINT": "http://127.0.0.1:9"}


@pytest.fixture
def run(tmp_path, environment):
    def empathybot(*arguments, python=(), **options):
        command = [sys.executable, *python, "-m", "bot", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, **options
        )

    return empathybot


def test_ask_prints_the_reply_and_leaves_nothing_behind(run, tmp_path):
    done = run("ask", "/tag I am furious")
    assert (done.returncode, done.stderr) == (0, "")
    assert "from furious" in done.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["/cluster dog"], "For example:"),
        (["/nul beer"], "Did you mean /null?"),
        (["/tag", "--file", "absent.csv"], "no file at absent.csv"),
        (["hello", "--model", "./absent.bin"], "no vector file at ./absent.bin"),
    ],
)
def test_an_error_has_its_cause_and_exit_status_1(run, arguments, cause):
    done = run("ask", *arguments)
    assert done.returncode == 1
    assert cause in done.stdout + done.stderr
    assert "Traceback" not in done.stderr


def test_json_has_the_numbers_and_out_never_overwrites(run, tmp_path):
    (tmp_path / "tiny.txt").write_text("good 1 0\nbad -1 0\nbeer 0.25 1\n")
    arguments = ("ask", "/sim beer | good | bad", "--model", "tiny.txt", "--json", "--out", "out")
    first, second = (json.loads(run(*arguments).stdout) for _ in range(2))
    assert first["result"]["scores"] == {"beer": 0.5}
    written = sorted(f"out/{file.name}" for file in (tmp_path / "out").iterdir())
    assert written == sorted(first["files"] + second["files"])
    assert len(written) == 4


def test_piped_input_is_one_message_a_line_and_settings_last(run):
    done = run("chat", input="/set drinks = beer, wine\n\n/oops\nI am furious\n")
    assert done.returncode == 0
    assert done.stdout.index("Saved") < done.stdout.index("/oops") < done.stdout.index("angry")
    assert "wine" in run("ask", "/sim drinks | good | bad").stdout


def test_settings_come_from_a_dot_env_file(run, tmp_path):
    (tmp_path / ".env").write_text("EMPATHYBOT_HELP_TEXT=Please call 113.\n")
    assert run("ask", "I want to kill myself").stdout == "Please call 113.\n"


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "semcore"}),
        (["ask", "/tag I am glad"], {"nltk", "gensim", "sklearn", "matplotlib", "sqlalchemy", "telegram"}),
    ],
)
def test_heavy_imports_stay_off_the_start_up_path(run, arguments, unwanted):
    timings = run(*arguments, python=["-X", "importtime"]).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in timings}
    assert "bot.cli" in imported
    assert not imported & unwanted


def test_the_terminal_chat_takes_a_paste_whole_and_has_history(tmp_path, environment):
    terminal, device = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
    environment |= {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    chat = subprocess.Popen([sys.executable, "-m", "bot", "chat"], cwd=tmp_path, env=environment, **streams)
    shown = bytearray()

    def type_at_prompt(number, keys):
        def is_there():
            while select.select([terminal], [], [], 0)[0]:
                shown.extend(os.read(terminal, 4096))
            return shown.count(b"\x1b[?2004h") >= number

        wait_for(is_there)
        os.write(terminal, keys)

    try:
        type_at_prompt(1, b"\x1b[200~/tag I am furious\nI am so lonely\x1b[201~\r")
        type_at_prompt(2, b"\x1b[A")
        os.write(terminal, b"\r")
        type_at_prompt(3, b"\x04")
        assert chat.wait(30) == 0
    finally:
        chat.kill()
        os.close(terminal)
        os.close(device)
    assert shown.count(b"2. I am so lonely") == 2


@pytest.mark.parametrize(
    "message", ["/tag my survey.csv", "/tag 'my survey.csv' column: b", r"/tag my\ survey.csv"]
)
def test_a_file_that_a_message_names_is_read(run, tmp_path, message):
    (tmp_path / "my survey.csv").write_text("a,b\n1,I am furious\n2,I am so lonely\n")
    assert "Tagged 2 rows" in run("ask", message).stdout


def test_a_reply_says_how_to_get_its_chart_and_a_missing_file_is_text(run):
    assert "--out" in run("ask", "/sim beer | good | bad").stdout
    assert "valence" in run("ask", "/tag absent.csv is sad").stdout


def test_on_word_vectors_with_no_reader_the_phrases_are_the_floor_and_prepare_says_so(
    run, tmp_path, environment
):
    environment |= {
        "SEMCORE_CACHE": str(tmp_path / "cache"),
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_CACHE": str(tmp_path),
    }
    (tmp_path / "tiny.txt").write_text("good 1 0\nbad -1 0\nbeer 0.25 1\n")
    assert "findahelpline" in run("ask", "I want to kill myself", "--model", "tiny.txt").stdout
    assert "list of phrases" in run("prepare", "--model", "tiny.txt").stderr


def test_a_model_that_cannot_be_opened_is_named_also_in_answer_to_a_guess(run, tmp_path):
    (tmp_path / "broken.txt").write_text("good 1 0\nbad 1\n")
    assert "broken.txt" in run("ask", "/sim cat dog", "--model", "broken.txt").stdout
