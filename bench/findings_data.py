"""Lists of CLINC150's requests, each drawn from the closely related intents of one or two domains."""

import random
from collections import defaultdict
from collections.abc import Iterator

from bench.tagging_data import rows_of
from bench.words_data import shared

Labelled = tuple[list[str], list[str]]
"""Texts, and the intent of each."""


def intent_lists(count: int, seed: int) -> Iterator[Labelled]:
    """4 to 12 intents of one domain, with 15 to 70 texts each."""
    chance, domains = random.Random(seed), list(_domains().values())
    for number in range(count):
        texts = domains[number % len(domains)]
        intents = chance.sample(sorted(texts), chance.randint(4, 12))
        rows = [
            (text, intent)
            for intent in intents
            for text in chance.sample(texts[intent], chance.randint(15, 70))
        ]
        yield [text for text, _ in rows], [intent for _, intent in rows]


def coding_tasks(count: int, seed: int) -> Iterator[tuple[Labelled, Labelled]]:
    """20 intents of two domains, under codes that say nothing: 5 coded texts of each, and 30 to code."""
    chance, domains = random.Random(seed), list(_domains().values())
    for number in range(count):
        texts = domains[number % len(domains)] | domains[(number + 1) % len(domains)]
        drawn = [chance.sample(texts[intent], 35) for intent in chance.sample(sorted(texts), 20)]
        coded, others = (
            [(text, f"c{code}") for code, own in enumerate(drawn) for text in own[part]]
            for part in (slice(5), slice(5, None))
        )
        yield (
            ([text for text, _ in coded], [code for _, code in coded]),
            ([text for text, _ in others], [code for _, code in others]),
        )


def _domains() -> dict[str, dict[str, list[str]]]:
    domains: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for domain, intent, text in rows_of(shared() / "data" / "train" / "clinc150.tsv", "all"):
        domains[domain][intent].append(text)
    return dict(sorted(domains.items()))
