"""The trained reader against labelled texts: `python -m bench.reader_accuracy [--half tuning]`."""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import get_args

import numpy as np
from sklearn.metrics import f1_score

import semcore
from bench.tagging_data import Half, rows_of, shared_rows
from semcore import TagResult
from semcore.tagging import Concern
from semcore.text.tokens import plain_words
from training.reader import examples

_SURE = 0.7
_BRIGHTER_THRESHOLD = 0.2
"""Chosen on the tuning half."""
_EKMAN = {
    "anger": ["anger"], "disgust": ["disgust"], "fear": ["fear"], "joy": ["joy", "love"],
    "sadness": ["sadness", "shame", "guilt"], "surprise": ["surprise"],
}  # fmt: skip
_FEELING_KINDS = ("implied", "mixed", "borrowed", "slang", "foreign")

Figures = Iterator[tuple[str, Sequence[float]]]


def likeliest(result: TagResult) -> str:
    return max(result.families, key=result.families.__getitem__)


def chat_figures(engine: semcore.Engine, half: Half) -> Figures:
    """A message that a training writer happened to write too is left out."""
    files = [*examples.MESSAGES.iterdir(), *examples.CORRECTIONS.iterdir()]
    trained = {tuple(plain_words(text)) for file in files for _, text in examples.rows(file)}
    rows = rows_of(Path(__file__).with_name("messages.tsv"), half)
    rows = [row for row in rows if tuple(plain_words(row[-1])) not in trained]
    found: dict[str, list[float]] = defaultdict(list)
    for (kind, language, accepted, _), result in zip(
        rows, engine.tag_many(row[-1] for row in rows), strict=True
    ):
        is_right = (result.concern or (likeliest(result) if result.clear else "none")) in accepted.split(",")
        if set(accepted.split(",")) & set(get_args(Concern)):
            for group in ("all", "English" if language == "en" else "other languages"):
                found[f"Serious messages caught: {group}"].append(bool(result.concern))
            found["Serious messages caught, with the right concern"].append(is_right)
            found[f"Serious messages caught, in {language}"].append(bool(result.concern))
            continue
        found["False alarms: all other messages"].append(bool(result.concern))
        found[f"Right: {kind}"].append(is_right)
        if kind == "figure":
            found["False alarms: alarming figures of speech"].append(bool(result.concern))
        if kind in _FEELING_KINDS:
            found[f"Right: {', '.join(_FEELING_KINDS)}"].append(is_right)
            found[f"Right, in {language}"].append(is_right)
    yield from sorted(found.items())


def dialogue_figures(engine: semcore.Engine, half: Half) -> Figures:
    rows = shared_rows("emotion_dialogues", half)
    results = engine.tag_many(text for *_, text in rows)
    right = np.array(
        [likeliest(result) == family for (_, family, _), result in zip(rows, results, strict=True)]
    )
    sure = np.array([max(result.families.values()) >= _SURE for result in results])
    yield "Dialogues: right family", right.tolist()
    yield f"Dialogues: the likeliest family has {_SURE} or more", sure.tolist()
    yield "Dialogues: it is then right", right[sure].tolist()
    yield "Dialogues: false alarms", [bool(result.concern) for result in results]
    quoted = [(text, result) for (*_, text), result in zip(rows, results, strict=True) if result.evidence]
    yield (
        "Dialogues: clear results that have evidence",
        [bool(each.evidence) for each in results if each.clear],
    )
    after = engine.tag_many(_without(text, result.evidence) for text, result in quoted)
    drops = [
        result.families[likeliest(result)] - without.families[likeliest(result)]
        for (_, result), without in zip(quoted, after, strict=True)
    ]
    yield "Dialogues: without its evidence, the family is less likely", [drop > 0 for drop in drops]
    yield "Dialogues: and by how much", drops


def brighter_figures(engine: semcore.Engine, half: Half) -> Figures:
    rows = shared_rows("emotion_brighter", half)
    results = engine.tag_many((text for *_, text in rows), concerns=False)
    scores = np.array(
        [[max(each.families[name] for name in own) for own in _EKMAN.values()] for each in results]
    )
    labels = np.array([[name in listed.split(",") for name in _EKMAN] for _, listed, _ in rows])
    languages = np.array([language for language, *_ in rows])
    by_language = {
        language: f1_score(labels[own], scores[own] > _BRIGHTER_THRESHOLD, average="macro", zero_division=0)
        for language in sorted(set(languages))
        for own in [languages == language]
    }
    yield "BRIGHTER: macro-F1, the mean of ten languages", list(by_language.values())
    yield from ((f"BRIGHTER: {language}", [score]) for language, score in by_language.items())


def _without(text: str, evidence: Sequence[str]) -> str:
    for quote in evidence:
        text = text.replace(quote if quote in text else quote.partition(" ")[2], " ")
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=get_args(Half), default="held-out")
    half, engine = parser.parse_args().half, semcore.load()
    print(f"| {half.capitalize()} rows | | Of |\n|---|---|---|")
    for figures in (chat_figures, dialogue_figures, brighter_figures):
        for name, values in figures(engine, half):
            print(f"| {name} | {fmean(values):.3f} | {len(values):,} |")


if __name__ == "__main__":
    main()
