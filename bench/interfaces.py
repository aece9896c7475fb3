"""Every tool through every interface, on both kinds of model: `python -m bench.interfaces`.

Each runs on input of the usual size, and on ten times as much.
"""

import statistics
import tempfile
from collections.abc import Callable, Iterator
from itertools import islice

import semcore
from bench.chat_texts import short_messages, word_lists
from bench.speed.process import ask
from bench.speed.ratios import median_seconds
from bench.words_data import shared
from tests.stand_in.load import Crowd
from tests.stand_in.process import BotProcess, wait_for
from tests.stand_in.server import Telegram

WORDS_IN_EACH_FIELD = {
    "sim": (5, 4, 4),
    "null": (3, 3, 3),
    "cluster": (12,),
    "near": (2,),
    "weat": (8, 8, 8, 8),
}
_RUNS = 8


def inputs(tool: str, times: int) -> Iterator[str]:
    if tool == "tag":
        texts = short_messages(seed=times)
        return iter(lambda: " ".join(islice(texts, times)), None)
    return word_lists(*(size * times for size in WORDS_IN_EACH_FIELD[tool]), seed=times)


def in_python(engine: semcore.Engine, tool: str) -> Callable[[str], object]:
    if tool == "tag":
        return engine.tag
    return lambda text: getattr(engine, tool)(*(field.split(", ") for field in text.split(" | ")))


def over_http(telegram: Telegram, messages: Iterator[str]) -> float:
    crowd = Crowd(telegram, _RUNS)
    for message in islice(messages, _RUNS):
        crowd.send([message])
        wait_for(lambda: crowd.lost == 0)
    return statistics.median(crowd.waits())


def main() -> None:
    print("| Model | Tool | Python | `empathybot ask` | Telegram |\n|---|---|---|---|---|")
    for model in ("minilm", str(shared() / "models" / "google-news-sample.bin.gz")):
        engine = semcore.load(model)
        engine.prepare()
        with (
            Telegram(send_rate=1_000, is_strict=False) as telegram,
            tempfile.TemporaryDirectory() as folder,
            BotProcess(telegram, folder, model=model),
        ):
            for tool in ("tag", *WORDS_IN_EACH_FIELD):
                costs = []
                for times in (1, 10):
                    texts = inputs(tool, times)
                    messages = (f"/{tool} {text}" for text in texts)
                    python = median_seconds(in_python(engine, tool), islice(texts, _RUNS))
                    costs.append(
                        (python, ask(next(messages), "--model", model), over_http(telegram, messages))
                    )
                cells = (
                    f"{1000 * usual:,.1f} / {1000 * large:,.1f}" for usual, large in zip(*costs, strict=True)
                )
                print(f"| {engine.model} | `/{tool}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
