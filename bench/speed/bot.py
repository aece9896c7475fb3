"""Answers a second over HTTP, with every reply taking 50 ms, the send rate lifted and crash safety on."""

import tempfile
import time
from collections.abc import Iterator
from itertools import islice

import semcore
from bench.chat_texts import short_messages, word_lists
from bench.speed.ratios import Ratio
from tests.stand_in.load import Crowd
from tests.stand_in.process import BotProcess
from tests.stand_in.server import Telegram

MESSAGES = 3_000
_WARM_UP = 200
_PEER_SETTINGS = (16, 24, 32, 40)


def measure() -> Iterator[Ratio]:
    semcore.load().prepare()
    echo, best = min(
        (seconds_an_answer(short_messages(), MESSAGES, module="bench.speed.echo_bot", at_a_time=each), each)
        for each in _PEER_SETTINGS
    )
    peer = f"a python-telegram-bot echo at its best, {best} at a time"
    tags = (f"/tag {text}" for text in short_messages())
    yield Ratio("Bot, time for each `/tag` answer", peer, seconds_an_answer(tags, MESSAGES), echo)
    sims = (f"/sim {fields}" for fields in word_lists(5, 4, 4))
    yield Ratio("Bot, time for each `/sim` answer", peer, seconds_an_answer(sims, MESSAGES), echo)


def seconds_an_answer(messages: Iterator[str], number: int, **settings: object) -> float:
    """Each message comes from a chat of its own, so that no chat's limit holds the bot back."""
    telegram = Telegram(latency=0.05, send_rate=100_000, is_strict=False)
    with telegram, tempfile.TemporaryDirectory() as folder, BotProcess(telegram, folder, **settings):
        for size in (_WARM_UP, number):
            crowd, texts, sent = Crowd(telegram, size), list(islice(messages, size)), telegram.messages_sent
            started = time.monotonic()
            crowd.send(texts)
            while telegram.messages_sent < sent + size:
                time.sleep(0.05)
        return (telegram.calls[-1].at - started) / number
