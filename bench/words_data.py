"""The evaluation data that the word benchmarks share, from the folder that EMPATHYBOT_SHARED names."""

import json
import os
import random
import sys
from collections import defaultdict
from collections.abc import Container
from pathlib import Path

import semcore

LabelledList = list[tuple[str, str]]


def shared() -> Path:
    folder = os.environ.get("EMPATHYBOT_SHARED")
    if not folder:
        sys.exit("Set EMPATHYBOT_SHARED to the folder of evaluation data.")
    return Path(folder)


def sample_engine() -> semcore.Engine:
    return semcore.load(shared() / "models" / "google-news-sample.bin.gz")


def given_lists(name: str) -> list[LabelledList]:
    lists = json.loads((shared() / "data" / "bench" / f"word_lists_{name}.json").read_bytes())
    return [[(word, category) for word, category in words] for words in lists]


def category_members(name: str, known: Container[str], most: int = 21) -> dict[str, list[str]]:
    """The most typical known words of each category. A word goes to the category that lists it earliest."""
    listed = defaultdict(list)
    lines = (shared() / "data" / "bench" / f"categories_{name}.tsv").read_text(encoding="utf-8").splitlines()
    for line in lines[1:]:
        category, word = line.split("\t")
        listed[category].append(word)
    ranked = sorted(
        (rank, word, category) for category in listed for rank, word in enumerate(listed[category])
    )
    members, seen = defaultdict(list), set()
    for rank, word, category in ranked:
        if word in known and word not in seen and rank < most:
            members[category].append(word)
        seen.add(word)
    return {category: words for category, words in members.items() if len(words) >= 8}


def drawn_lists(members: dict[str, list[str]], count: int, categories: tuple[int, int]) -> list[LabelledList]:
    """Seeded lists with 4 to 8 words from each of some categories."""
    draw = random.Random(0)
    return [
        [
            (word, category)
            for category in draw.sample(sorted(members), draw.randint(*categories))
            for word in draw.sample(members[category], draw.randint(4, 8))
        ]
        for _ in range(count)
    ]
