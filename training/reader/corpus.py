"""Which texts are learned from, and which are held back to fit the thresholds and weights."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from training.reader import examples
from training.reader.examples import Example

_CALIBRATION_WRITER = "mixed.first.tsv"
"""Written apart from all the others, so it shows how sure the reader may be of a new writer."""
_HELD_BACK_MESSAGES, _HELD_BACK_COMMENTS, _HELD_BACK_RATINGS = 1_300, 700, 250
_UNLABELLED_COMMENTS = 16_000


class HeldBack(NamedTuple):
    messages: list[Example]
    comments: list[Example]
    ratings: list[Example]


class Corpus(NamedTuple):
    labelled: list[Example]
    texts: list[str]
    """Those of `labelled`, and then those that only the teacher labels."""
    held_back: HeldBack


def gather(chance: random.Random) -> Corpus:
    def split(rows: Sequence[Example], held: int) -> tuple[list[Example], list[Example]]:
        shuffled = chance.sample(rows, len(rows))
        return shuffled[:held], shuffled[held:]

    sample, rest = examples.goemotions(chance)
    held_back, learned = zip(
        split(examples.written(examples.MESSAGES / _CALIBRATION_WRITER), _HELD_BACK_MESSAGES),
        split(sample, _HELD_BACK_COMMENTS),
        split(examples.rated(), _HELD_BACK_RATINGS),
        strict=True,
    )
    labelled = [
        *examples.from_data_files(),
        *examples.clinc(chance),
        *(row for rows in learned for row in rows),
    ]
    files = (file for file in sorted(examples.MESSAGES.glob("*.tsv")) if file.name != _CALIBRATION_WRITER)
    by_writer = list(map(examples.written, files))
    labelled += [example for rows in by_writer for example in rows]
    held = {example.text for rows in held_back for example in rows}
    labelled = [example for example in labelled if example.text not in held]
    others = [
        *rest[:_UNLABELLED_COMMENTS],
        *(text for rows in by_writer for text in _variations(rows, chance)),
    ]
    return Corpus(labelled, [*(example.text for example in labelled), *others], HeldBack(*held_back))


def _variations(written: Sequence[Example], chance: random.Random) -> Iterator[str]:
    """For each message a new text, in the same language: a part of it, often joined to a part of another."""

    def part(text: str) -> str:
        words = text.split() if " " in text else list(text)
        start = chance.randrange(len(words) // 2 + 1)
        kept = words[start : start + max(2, round(len(words) * chance.uniform(0.4, 0.8)))]
        return (" " if " " in text else "").join(kept)

    for example in written:
        yield part(example.text) + (f" {part(chance.choice(written).text)}" if chance.random() < 0.5 else "")
