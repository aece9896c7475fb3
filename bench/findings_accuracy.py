"""Themes beside BERTopic, and coding beside logistic regression: `python -m bench.findings_accuracy`.

The peers get the vectors of the same encoder. The seeds are not those on which the methods were tuned.
"""

from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import adjusted_rand_score

import semcore
from bench.findings_data import coding_tasks, intent_lists
from bench.tagging_data import labelled
from semcore.models.word_list import Matrix, unit
from semcore.tagging.agreement import agreement_of

_LISTS, _TASKS, _SEED = 20, 20, 104
_CODED_HOTEL_ROWS = 300


def adjusted_rand_index(truth: Sequence[str], groups: Iterable[Sequence[int]]) -> float:
    """A text that is in no group counts as a group of its own."""
    found = -1 - np.arange(len(truth))
    for number, rows in enumerate(groups):
        found[list(rows)] = number
    return adjusted_rand_score(truth, found)


def plain_vectors(engine: semcore.Engine, texts: Sequence[str]) -> Matrix:
    encoder = engine.space.encoder
    means = {at: mean for at, mean, _ in encoder.states([encoder.pieces(text) for text in texts])}
    return np.array([means[at] for at in range(len(texts))])


def themes(engine: semcore.Engine) -> None:
    from bertopic import BERTopic

    ours, given_k, theirs = [], [], []
    for texts, intents in intent_lists(_LISTS, _SEED):
        for scores, k in ((ours, None), (given_k, len(set(intents)))):
            scores.append(
                adjusted_rand_index(intents, [theme.rows for theme in engine.themes(texts, k).themes])
            )
        topics = np.array(BERTopic().fit_transform(texts, plain_vectors(engine, texts))[0])
        theirs.append(
            adjusted_rand_index(intents, [np.flatnonzero(topics == at) for at in range(topics.max() + 1)])
        )
    print(
        f"Themes, adjusted Rand index: {fmean(ours):.3f}; given k, {fmean(given_k):.3f}; "
        f"BERTopic {fmean(theirs):.3f}"
    )


def coding(engine: semcore.Engine) -> None:
    ours, theirs = [], []
    for (coded, codes), (texts, truth) in coding_tasks(_TASKS, _SEED):
        results = engine.tag_many(texts, examples=list(zip(coded, codes, strict=True)))
        ours.append(fmean(result.top[0][0] == code for result, code in zip(results, truth, strict=True)))
        known, unknown = (unit(plain_vectors(engine, each)) for each in (coded, texts))
        theirs.append(
            [
                LogisticRegression(C=c, max_iter=500).fit(known, codes).score(unknown, truth)
                for c in (1, 10, 100)
            ]
        )
    print(
        f"Coding, accuracy: {fmean(ours):.3f}; "
        f"logistic regression at its best C, {np.mean(theirs, axis=0).max():.3f}"
    )


def several_codes(engine: semcore.Engine) -> None:
    listed, texts = labelled("codes_hotels")
    codes = [set(filter(None, row.split(","))) for row in listed]
    examples = [pair for pair in zip(texts[::2], codes[::2], strict=True) if pair[1]][:_CODED_HOTEL_ROWS]
    given = [result.applied for result in engine.tag_many(texts[1::2], examples=examples)]
    reported = engine.agreement(examples, texts[1::2]).mean_kappa
    print(
        f"Hotels, mean kappa: {agreement_of(codes[1::2], given, 1).mean_kappa:.3f}; "
        f"cross-validated, {reported:.3f}"
    )


if __name__ == "__main__":
    for measure in (coding, several_codes, themes):
        measure(semcore.load())
