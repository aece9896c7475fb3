"""Whole processes: the time to start, the first run, and resident memory."""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice

import semcore
from bench.chat_texts import short_messages
from bench.speed.ratios import Ratio, seconds
from bot.commands.table import TABLE
from semcore.models.encoders import MINILM
from tests.stand_in.client import Client
from tests.stand_in.process import BotProcess, clean_environment
from tests.stand_in.server import Telegram

_RUNS = 3
_PEER = "sentence-transformers"
_PEER_SCRIPT = f"""
import re, sys
from sentence_transformers import SentenceTransformer
model = SentenceTransformer({MINILM.repository!r}, revision={MINILM.revision!r}, device="cpu")
for text in sys.argv[1:]:
    model.encode(text)
print(re.search(r"VmRSS:\\s+(\\d+)", open("/proc/self/status").read())[1])
"""


def measure() -> Iterator[Ratio]:
    semcore.load().prepare()
    texts = short_messages()
    their_memory = int(_peer(*islice(texts, 50))) / 1024
    ours = statistics.median(ask(f"/tag {text}") for text in islice(texts, _RUNS))
    # With the model in its cache, the peer is spared asking the hub.
    theirs = statistics.median(
        seconds(lambda text=text: _peer(text, HF_HUB_OFFLINE="1")) for text in islice(texts, _RUNS)
    )
    yield Ratio('`empathybot ask "/tag …"`, whole process', _PEER, ours, theirs)
    tagging, peak = _memory(texts)
    yield Ratio("Resident memory of the bot, tagging", _PEER, tagging, their_memory, "MB")
    yield Ratio("Its peak over all commands but `/dims`, with charts", "the budget", peak, 800, "MB")
    for name in ("tag", "sim", "null", "near", "cluster"):
        with tempfile.TemporaryDirectory() as cache:
            first = ask(TABLE[name].examples[0], SEMCORE_CACHE=cache)
        yield Ratio(f"First run, from the download to a `/{name}` answer", "the budget", first, 60)


def ask(*arguments: str, **variables: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        environment = clean_environment(data_dir=folder) | variables
        command = [sys.executable, "-m", "bot", "ask", *arguments]
        return seconds(
            lambda: subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=True)
        )


def _peer(*texts: str, **variables: str) -> bytes:
    command = [sys.executable, "-c", _PEER_SCRIPT, *texts]
    return subprocess.run(
        command, env=clean_environment() | variables, capture_output=True, check=True
    ).stdout


def _memory(texts: Iterator[str]) -> tuple[float, float]:
    with Telegram() as telegram, tempfile.TemporaryDirectory() as folder, BotProcess(telegram, folder) as bot:
        for text in islice(texts, 50):
            Client(telegram).ask(f"/tag {text}")
        tagging = bot.megabytes()
        for example in (each for tool in TABLE.values() if not tool.admin_only for each in tool.examples):
            person = Client(telegram)
            answer = person.ask(example)
            for count, data in enumerate(answer.buttons.values(), start=1):
                person.press(answer, data)
                person.next_after(count)
        person, rows = Client(telegram), "\n".join(islice(texts, 2_000)).encode()
        person.answers(person.send(caption="/tag", document=telegram.document("rows.txt", rows)), 5)
        return tagging, bot.megabytes("VmHWM")
