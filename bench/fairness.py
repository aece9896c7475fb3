"""How long ordinary people wait while others load the bot: `python -m bench.fairness`.

One user floods, another sends /cluster with 1,000 unknown words from eight chats, one group is at its limit,
and a large file and /dims are running.
"""

import os
import random
import string
import tempfile
import time
from itertools import islice
from pathlib import Path

import semcore
from bench.chat_texts import short_messages, word_lists
from tests.stand_in.client import Client
from tests.stand_in.load import Crowd
from tests.stand_in.messages import new_group
from tests.stand_in.process import BotProcess, wait_for
from tests.stand_in.server import Telegram

SECONDS = 30
MESSAGES_A_SECOND = 10


def main() -> None:
    semcore.load().prepare()
    texts, fields = short_messages(), word_lists(5, 3, 3)
    with Telegram(latency=0.05) as telegram, tempfile.TemporaryDirectory() as folder:
        admin, flooder, uploader, group = Client(telegram), Client(telegram), Client(telegram), new_group()
        # A table of its own beside the norms keeps an earlier report from being reused.
        norms = Path(folder, "norms")
        norms.mkdir()
        for file in Path(os.environ["EMPATHYBOT_SHARED"], "data", "norms").iterdir():
            (norms / file.name).symlink_to(file.resolve())
        words = next(word_lists(2_000, seed=time.time_ns())).split(", ")
        (norms / "order.csv").write_text("word,order\n" + "".join(f"{w},{n}\n" for n, w in enumerate(words)))
        with BotProcess(telegram, folder, admins=admin.user["id"], norms=norms) as bot:
            rows = "\n".join(islice(texts, 100_000)).encode()
            uploader.ask(caption="/tag", document=telegram.document("rows.txt", rows))
            admin.ask("/dims")
            for text in islice(texts, 50):
                Client(telegram, group).send(f"/tag {text}")
            hog = Client(telegram).user
            for _ in range(8):
                unknown = ("".join(random.choices(string.ascii_lowercase, k=3)) for _ in range(1_000))
                Client(telegram, new_group(), hog).send(f"/cluster {' '.join(unknown)}")
            crowd, started = Crowd(telegram, SECONDS * MESSAGES_A_SECOND), time.monotonic()
            for number in range(SECONDS * MESSAGES_A_SECOND):
                for text in islice(texts, 10):
                    flooder.send(text)
                crowd.send([f"/sim {next(fields)}" if number % 3 == 2 else f"/tag {next(texts)}"])
                time.sleep(1 / MESSAGES_A_SECOND)
            wait_for(lambda: crowd.lost == 0)
            peak = bot.megabytes("VmHWM")
    waits = crowd.waits()
    ended = [call.at - started for call in admin.received if call.method == "sendPhoto"]
    print(
        f"{len(waits)} messages. /dims ran for", f"{ended[0]:.0f} s of the time" if ended else "all the time"
    )
    print(
        *(f"{share:.0%}: {waits[int(share * (len(waits) - 1))]:.2f} s" for share in (0.5, 0.99, 1)), sep="; "
    )
    print(
        f"Peak resident memory: {peak:.0f} MB. Calls that Telegram would refuse: {len(telegram.violations)}"
    )


if __name__ == "__main__":
    main()
