"""Tags and valence against labelled texts: `python -m bench.tagging_accuracy [--half tuning]`."""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import correlation, fmean
from typing import get_args

from sklearn.metrics import f1_score, roc_auc_score
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import semcore
from bench.tagging_data import Half, labelled
from bench.words_data import sample_engine, shared
from semcore.tagging import emotions

TAG_SETS = {
    "ISEAR": "emotion_isear",
    "TweetEval": "emotion_tweeteval",
    "CARER": "emotion_carer",
    "AG News": "topic_agnews",
}
# GoEmotions groups its labels into Ekman's six families, where love is joy, and shame and guilt are sadness.
_EKMAN_FAMILY = {"love": "joy", "shame": "sadness", "guilt": "sadness"}
_EKMAN_FAMILY_OF_TAG = {"disapproving": "anger"}

Rater = Callable[[Sequence[str]], list[float]]
Figures = Iterator[tuple[str, float]]


def macro_f1(engine: semcore.Engine, name: str, half: Half) -> float:
    """With the set's own labels as the tags."""
    labels, texts = labelled(name, half)
    results = engine.tag_many(texts, sorted(set(labels)), concerns=False)
    return f1_score(labels, [result.top[0][0] for result in results], average="macro")


def tag_figures(engine: semcore.Engine, half: Half) -> Figures:
    scores = {title: macro_f1(engine, name, half) for title, name in TAG_SETS.items()}
    yield from ((f"Macro-F1, {title}", score) for title, score in scores.items())
    yield "Macro-F1, mean of the four", fmean(scores.values())
    yield "Macro-F1, Dutch subtitles", macro_f1(engine, "emotion_xed_dutch", half)


def valence_figures(rate: Rater, half: Half) -> Figures:
    for name in ("tweets", "movies"):
        ratings, texts = labelled(f"valence_{name}", half)
        yield f"Valence r, {name}", correlation(list(map(float, ratings)), rate(texts))
    expected, texts = labelled("negation_checklist", half)
    yield "Negation AUC", roc_auc_score([label == "not_negative" for label in expected], rate(texts))


def default_tag_figures(engine: semcore.Engine, half: Half) -> Figures:
    """GoEmotions rows that are only neutral, or whose labels are all of one family."""
    ekman = json.loads((shared() / "data" / "bench" / "goemotions_ekman.json").read_bytes())
    family_of = {label: family for family, labels in ekman.items() for label in labels} | {
        "neutral": "neutral"
    }
    labels, texts = labelled("emotion_goemotions", half)
    rows, right, unclear = Counter[str](), Counter[str](), Counter[str]()
    for listed, result in zip(labels, engine.tag_many(texts, concerns=False), strict=True):
        family, *others = {family_of[label] for label in listed.split(",")}
        if not others:
            for group in (family, *(["emotional"] if family != "neutral" else [])):
                rows[group] += 1
                right[group] += _ekman_family(result.top[0][0]) == family
                unclear[group] += not result.clear
    for group in (*ekman, "emotional"):
        yield f"GoEmotions, best tag in the right family: {group} rows", right[group] / rows[group]
    for group in ("neutral", "emotional"):
        yield f"GoEmotions, “no clear emotion”: {group} rows", unclear[group] / rows[group]


def none_of_these_figures(engine: semcore.Engine, half: Half) -> Figures:
    """AG News rows with all four tags, and with the right one left out."""
    labels, texts = labelled("topic_agnews", half)
    tags = sorted(set(labels))
    without = [
        result
        for tag in tags
        for result in engine.tag_many(
            [text for label, text in zip(labels, texts, strict=True) if label == tag],
            [other for other in tags if other != tag],
            concerns=False,
        )
    ]
    for case, results in (("left out", without), ("offered", engine.tag_many(texts, tags, concerns=False))):
        yield f"AG News, “none of these”: right tag {case}", fmean(not result.clear for result in results)


def engine_figures(engine: semcore.Engine, half: Half) -> Figures:
    yield from tag_figures(engine, half)
    yield from valence_figures(
        lambda texts: [result.valence for result in engine.tag_many(texts, concerns=False)], half
    )
    yield from default_tag_figures(engine, half)
    yield from none_of_these_figures(engine, half)


def _ekman_family(tag: str) -> str:
    family = emotions()[tag].family
    return _EKMAN_FAMILY_OF_TAG.get(tag) or _EKMAN_FAMILY.get(family, family)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=get_args(Half), default="held-out")
    half = parser.parse_args().half
    vader = SentimentIntensityAnalyzer().polarity_scores
    columns = {
        "minilm": dict(engine_figures(semcore.load(), half)),
        "word2vec sample": dict(engine_figures(sample_engine(), half)),
        "VADER": dict(valence_figures(lambda texts: [vader(text)["compound"] for text in texts], half)),
    }
    print(f"| {half.capitalize()} rows | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for measure in columns["minilm"]:
        cells = [
            f"{each[measure]:.3f}".removeprefix("0") if measure in each else "" for each in columns.values()
        ]
        print(f"| {measure} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
