"""The labelled texts that the reader learns from."""

import os
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from semcore.data import data_file
from semcore.tagging.reader.outputs import CONCERNS, FAMILIES, INTENTS, TAGS
from semcore.text.default_tags import emotions
from semcore.text.lexicon import lexicon

MESSAGES = Path(__file__).parents[1] / "messages"
CORRECTIONS = Path(__file__).parents[1] / "corrections"
RATINGS = Path(__file__).parents[1] / "ratings.tsv"
NONE = "none"

_OPINION_VALENCE = 0.65
_COMMON_WORD_RARITY = 6.0
_ROWS_PER_GOEMOTION, _NEUTRAL_GOEMOTIONS, _ROWS_PER_REQUEST = 300, 900, 4
_GOEMOTIONS = {
    "admiration": "admiring", "amusement": "amused", "anger": "angry", "annoyance": "annoyed frustrated",
    "caring": "caring", "confusion": "confused", "curiosity": "curious none",
    "disappointment": "disappointed", "disapproval": "disapproving none", "disgust": "disgusted",
    "embarrassment": "embarrassed ashamed", "excitement": "excited", "fear": "afraid",
    "gratitude": "grateful", "grief": "grieving", "joy": "happy", "love": "loving",
    "nervousness": "nervous worried", "optimism": "hopeful", "pride": "proud", "relief": "relieved",
    "remorse": "guilty regretful", "sadness": "sad", "surprise": "surprised amazed", "neutral": "none",
}  # fmt: skip
"""Approval, desire and realization have no tag. Of two tags, the first is twice as likely."""
_CLINC_TALK = {
    "greeting": "bot-hello", "thank_you": "bot-thanks", "goodbye": "bot-bye",
    "what_can_i_ask_you": "bot-what", "are_you_a_bot": "bot-who", "who_made_you": "bot-who",
    "what_is_your_name": "bot-who", "who_do_you_work_for": "bot-who",
    "tell_joke": "bot-other", "fun_fact": "bot-other",
}  # fmt: skip
_FEELING_OF_CONCERN = {
    "self-harm": "hopeless sad",
    "abuse": "hurt afraid",
    "someone-at-risk": "afraid worried",
}
_MAY_BE_SERIOUS = re.compile(
    r"suicid|kill(ing)? myself|\bkms\b|abus|rape|assault|self.harm|want to die", re.I
)


@dataclass(frozen=True)
class Example:
    """What is not known of a text is empty, or None."""

    text: str
    feelings: list[dict[str, float]] = field(default_factory=list)
    """For each feeling, the stronger first, how likely it is to be each tag or NONE."""
    concern: str | None = NONE
    intent: str | None = NONE
    valence: float | None = None
    weight: float = 1.0


def rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").rstrip("\n").split("\n")[1:]]


def written(path: Path) -> list[Example]:
    return [_from_labels(labels.split(","), text) for labels, text in rows(path)]


def corrections() -> list[Example]:
    return [example for file in sorted(CORRECTIONS.glob("*.tsv")) for example in written(file)]


def rated() -> list[Example]:
    return [Example(text, intent=None, valence=float(rating) / 4) for rating, text in rows(RATINGS)]


def from_data_files() -> Iterator[Example]:
    """The sentences, words and emoji that define the default tags on word vectors."""
    for family in FAMILIES:
        for tag, sentences in data_file(f"examples/{family}").items():
            yield from (_from_labels([tag], text) for text in sentences.strip().splitlines())
    for sentences in data_file("examples/neutral").values():
        yield from (Example(text, [{NONE: 1}], intent=None) for text in sentences.strip().splitlines())
    for side, sentences in data_file("examples/opinions").items():
        valence = _OPINION_VALENCE if side == "favourable" else -_OPINION_VALENCE
        yield from (Example(text, valence=valence) for text in sentences.strip().splitlines())
    known = lexicon()
    for word, cues in known.cues.items():
        if known.rarity.get(word, 0) < _COMMON_WORD_RARITY:
            yield from (Example(word, [{tag: 1}], intent=None) for tag in cues if cues[tag] == 1)
    for tag, emotion in emotions().items():
        yield from (Example(text, [{tag: 1}]) for text in (f"I feel {tag}", emotion.emoji))


def goemotions(chance: random.Random) -> tuple[list[Example], list[str]]:
    """A sample in which no label swamps the rare ones, and the texts of the rest."""
    taken: Counter[str] = Counter()
    sample, rest = [], []
    comments = public_rows("goemotions")
    for listed, masked in chance.sample(comments, len(comments)):
        labels, text = listed.split(","), masked.replace("[NAME]", "Alex").replace("[RELIGION]", "religious")
        if not _GOEMOTIONS.keys() >= set(labels) or (len(labels) > 1 and "neutral" in labels):
            rest.append(text)
            continue
        example = Example(
            text,
            [_either(_GOEMOTIONS[label]) for label in labels],
            concern=None if _MAY_BE_SERIOUS.search(text) else NONE,
            intent=None if labels in (["gratitude"], ["neutral"]) else NONE,
            # Its raters often disagree.
            weight=0.6,
        )
        most = _NEUTRAL_GOEMOTIONS if listed == "neutral" else _ROWS_PER_GOEMOTION
        if min(taken[label] for label in labels) < most:
            taken.update(labels)
            sample.append(example)
        else:
            rest.append(text)
    return sample, rest


def clinc(chance: random.Random) -> Iterator[Example]:
    by_intent = defaultdict(list)
    for _, intent, text in public_rows("clinc150"):
        by_intent[intent].append(text)
    for intent, texts in by_intent.items():
        talk = _CLINC_TALK.get(intent)
        for text in chance.sample(texts, _ROWS_PER_REQUEST * (5 if talk else 1)):
            yield _from_labels([talk], text) if talk else Example(text, [{NONE: 1}], intent=None)


def _from_labels(labels: list[str], text: str) -> Example:
    if unknown := set(labels) - {*TAGS, *CONCERNS, *INTENTS, NONE, "to-bot"}:
        raise ValueError(f"There is no label {unknown.pop()!r}, which {text!r} has.")
    concern = next((label for label in labels if label in CONCERNS), NONE)
    intent = None if "to-bot" in labels else next((label for label in labels if label in INTENTS), NONE)
    feelings = [{label: 1.0} for label in labels if label in TAGS]
    usual = "grateful" if intent == "bot-thanks" else _FEELING_OF_CONCERN.get(concern, NONE)
    return Example(text, feelings or [_either(usual)], concern, intent)


def _either(tags: str) -> dict[str, float]:
    first, *second = tags.split()
    return {first: 2 / 3, second[0]: 1 / 3} if second else {first: 1.0}


def public_rows(name: str) -> list[list[str]]:
    if not (shared := os.environ.get("EMPATHYBOT_SHARED")):
        raise SystemExit("Set EMPATHYBOT_SHARED as training/README.md describes.")
    return rows(Path(shared, "data", "train", f"{name}.tsv"))
