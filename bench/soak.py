"""Mixed messages through kills, 429s, 500s and dropped connections, on loopback: `python -m bench.soak`.

The kills fall in the first half, so that one process runs the whole second half and shows its memory.
"""

import argparse
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import semcore
from bench.chat_texts import short_messages, word_lists
from tests.stand_in.checks import Refused
from tests.stand_in.load import Crowd
from tests.stand_in.process import BotProcess, wait_for
from tests.stand_in.server import DROP, Call, Telegram

SEND_RATE = 200
PEOPLE = 2_000
KILLS = 5
FAULT_SHARE = 0.03
_STEP = 500
_STEPS_AHEAD = 2


def mixed_messages() -> Iterator[str]:
    draw, texts = random.Random(1), short_messages()
    kinds = {
        ("", texts): 30,
        ("/tag ", texts): 30,
        ("/sim ", word_lists(5, 3, 3)): 20,
        ("/near ", word_lists(1)): 5,
        ("/null ", word_lists(3, 3, 3)): 3,
        ("/cluster ", word_lists(9)): 3,
        ("/weat ", word_lists(4, 4, 4, 4)): 3,
        ("/set mine = ", word_lists(4)): 3,
        ("/nonsense ", texts): 3,
    }
    while True:
        [(command, inputs)] = draw.choices(list(kinds), list(kinds.values()))
        yield command + next(inputs)


class Faults:
    def __init__(self) -> None:
        self.injected: Counter[str] = Counter()
        self._draw = random.Random(2)

    def __call__(self, call: Call) -> object:
        if self._draw.random() >= FAULT_SHARE:
            return None
        kind = self._draw.choice(["429", "500", "dropped"])
        self.injected[kind] += 1
        if kind == "dropped":
            return DROP
        raise Refused("Injected", int(kind), **({"retry_after": 1} if kind == "429" else {}))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=50_000)
    steps = parser.parse_args().messages // _STEP
    kill_steps = {steps * kill // (2 * KILLS) for kill in range(1, KILLS + 1)}
    semcore.load().prepare()
    telegram, messages, started = Telegram(0.05, SEND_RATE), mixed_messages(), time.monotonic()
    telegram.intercept = faults = Faults()
    with telegram, tempfile.TemporaryDirectory() as folder, BotProcess(telegram, folder) as bot:
        crowd, memory = Crowd(telegram, PEOPLE), []
        for step in range(1, steps + 1):
            crowd.send(islice(messages, _STEP))
            wait_for(lambda: len(crowd.sent_at) - telegram.messages_sent < _STEPS_AHEAD * _STEP, 120)
            memory.append(bot.megabytes())
            if step in kill_steps:
                bot.kill()
                bot.start()
        deadline = time.monotonic() + 120
        while crowd.lost and time.monotonic() < deadline:
            time.sleep(1)
        logged = bot.log.count('"ERROR"')
    print(f"{len(crowd.sent_at):,} messages in {time.monotonic() - started:.0f} s, {len(kill_steps)} kills")
    print(f"Injected: {dict(faults.injected)}")
    print(f"Lost: {crowd.lost}. Repeated: {crowd.repeated}. In order: {crowd.is_in_order}")
    print(f"Calls that Telegram would refuse: {len(telegram.violations)}. Errors logged: {logged}")
    print("Resident MB at each tenth:", *(f"{size:.0f}" for size in memory[:: -max(1, steps // 10)][::-1]))
    return int(bool(crowd.lost or logged))


if __name__ == "__main__":
    sys.exit(main())
