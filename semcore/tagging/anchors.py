"""Where the default tags, ordinary prose and valence lie in one model's space.

All come from the model-written sentences and words in semcore/data, embedded once for each model.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from semcore.spaces.space import Space
from semcore.spaces.word_list import Matrix, unit
from semcore.stored import data_file, data_version
from semcore.tagging.readers import Reader, embed, embed_as_tags
from semcore.text.emotions import Emotion, emotions
from semcore.text.lexicon import lexicon

_SHRINKAGE = 2.0
_NEUTRAL_WEIGHT = 3.0
_NAME_WEIGHT = 0.4
_NEUTRAL_SHARE = 0.7
_EXAMPLE_WEIGHT = 3.0
_COMMONEST_WORDS = 16
_OPINION_VALENCE, _OPINION_WEIGHT = 0.7, 4.0
_RIDGE = 30.0
_SAMPLE_TAGS = 150
_FILE = "anchors.npz"


@dataclass(frozen=True)
class Anchors:
    emotions: Matrix
    """A unit vector for each default tag, in the order of the data file."""
    ordinary: Matrix
    """The mean of all the sentences: what any text has in common with any other."""
    any_tag: Matrix
    """The mean of many words read as tags: what any tag has in common with any other."""
    neutral: Matrix
    """The mean of the sentences that have no feeling."""
    valence: Matrix
    """A passage's valence is its product with this, less that of `neutral`."""


def load_anchors(space: Space, reader: Reader) -> Anchors:
    def build(folder: Path) -> None:
        np.savez(folder / _FILE, **vars(_fit(reader)))

    version = data_version(
        "emotions", *(f"examples/{name}" for name in (*_families(), "neutral", "opinions"))
    )
    with np.load(space.derived(f"tagging-2-{version}", build) / _FILE) as stored:
        return Anchors(**stored)


def _families() -> list[str]:
    return list(dict.fromkeys(emotion.family for emotion in emotions().values()))


def _fit(reader: Reader) -> Anchors:
    def sentences(name: str) -> dict[str, Matrix]:
        return {key: embed(reader, text.strip().splitlines()) for key, text in data_file(name).items()}

    examples = {tag: rows for family in _families() for tag, rows in sentences(f"examples/{family}").items()}
    subjects = sentences("examples/neutral")
    background = sentences("examples/opinions") | {"neutral": np.concatenate([*subjects.values()])}
    neutral = background["neutral"].mean(axis=0)
    ordinary = np.concatenate([*examples.values(), *background.values()]).mean(axis=0)
    centres = np.array([_centre(reader, emotion, examples[tag]) for tag, emotion in emotions().items()])
    origin = _NEUTRAL_SHARE * neutral + (1 - _NEUTRAL_SHARE) * centres.mean(axis=0)
    known = centres.any(axis=1, keepdims=True)
    directions = _discriminants((centres - origin) * known, [*examples.values(), background["neutral"]])
    rated = [(examples[tag], emotion.valence, 1.0) for tag, emotion in emotions().items()] + [
        (background["neutral"], 0.0, _NEUTRAL_WEIGHT),
        *(
            (embed(reader, emotion.names[:4]), emotion.valence, _NAME_WEIGHT)
            for emotion in emotions().values()
        ),
        (background["favourable"], _OPINION_VALENCE, _OPINION_WEIGHT),
        (background["unfavourable"], -_OPINION_VALENCE, _OPINION_WEIGHT),
    ]
    words = [word for word, rarity in lexicon().rarity.items() if 3.5 < rarity < 4.5 and word.isalpha()]
    any_tag = _mean_known(embed_as_tags(reader, words[:: len(words) // _SAMPLE_TAGS]))
    parts = (directions, ordinary, any_tag, neutral, _valence_direction(rated))
    return Anchors(*(part.astype(np.float32) for part in parts))


def _centre(reader: Reader, emotion: Emotion, examples: Matrix) -> Matrix:
    known = lexicon()
    words = [word for word, cues in known.cues.items() if cues.get(emotion.tag) == 1 and word[0].isalpha()]
    common = sorted(words, key=lambda word: (known.rarity.get(word, 5.5), word))[:_COMMONEST_WORDS]
    names = [frame.format(name) for name in (emotion.tag, *emotion.names[:4]) for frame in reader.frames[:2]]
    parts = _EXAMPLE_WEIGHT * examples.mean(axis=0) + _mean_known(embed(reader, names))
    return (parts + _mean_known(embed(reader, common))) / (_EXAMPLE_WEIGHT + 2)


def _mean_known(vectors: Matrix) -> Matrix:
    return vectors.sum(axis=0) / max(vectors.any(axis=1).sum(), 1)


def _discriminants(centres: Matrix, groups: Sequence[Matrix]) -> Matrix:
    """Fisher's directions, with shrinkage: they play down what varies within one feeling, such as topic."""
    residuals = np.concatenate([group - group.mean(axis=0) for group in groups])
    scatter = residuals.T @ residuals
    ridge = _SHRINKAGE * np.trace(scatter) / len(scatter) or 1.0
    return unit(np.linalg.solve(scatter + ridge * np.eye(len(scatter)), centres.T).T.astype(np.float32))


def _valence_direction(rated: Sequence[tuple[Matrix, float, float]]) -> Matrix:
    """Ridge regression of valence on the sentences, stretched to undo the ridge's pull toward 0."""
    vectors = np.concatenate([group for group, _, _ in rated])
    valences, weights = np.repeat([row[1:] for row in rated], [len(row[0]) for row in rated], axis=0).T
    centred = vectors - np.average(vectors, axis=0, weights=weights)
    weighted = centred.T * weights
    direction = np.linalg.solve(weighted @ centred + _RIDGE * np.eye(len(weighted)), weighted @ valences)
    slope = np.polyfit(valences, centred @ direction, 1)[0]
    return (direction / max(slope, 0.1)).astype(np.float32)
