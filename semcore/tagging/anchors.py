"""Where ordinary prose, the default tags and valence lie in a model's space.

All come from the model-written sentences and words in semcore/data, embedded once for each model.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from semcore.data import data_file, data_version
from semcore.models.space import Space
from semcore.models.word_list import Matrix, unit
from semcore.tagging.embedders import Embedder, embed, embed_as_tags
from semcore.tagging.reader.outputs import FAMILIES
from semcore.text.default_tags import Emotion, emotions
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
class Baselines:
    ordinary: Matrix
    """The mean of all the sentences: what any text has in common with any other."""
    any_tag: Matrix
    """The mean of many words read as tags: what any tag has in common with any other."""


@dataclass(frozen=True)
class Anchors:
    emotions: Matrix
    """A unit vector for each default tag, in the order of the data file."""
    neutral: Matrix
    """The mean of the sentences that have no feeling."""
    valence: Matrix
    """A passage's valence is its product with this, less that of `neutral`."""


def load_baselines(space: Space, embedder: Embedder) -> Baselines:
    return Baselines(**_saved(space, "baselines-1", lambda: _fit_baselines(embedder)))


def load_anchors(space: Space, embedder: Embedder) -> Anchors:
    return Anchors(**_saved(space, "anchors-2", lambda: _fit_anchors(embedder)))


def _saved(space: Space, name: str, fit: Callable[[], object]) -> dict[str, Matrix]:
    version = data_version("emotions", *_example_files())
    folder = space.derived(f"{name}-{version}", lambda draft: np.savez(draft / _FILE, **vars(fit())))
    with np.load(folder / _FILE) as saved:
        return dict(saved)


def _example_files() -> list[str]:
    return [f"examples/{name}" for name in (*FAMILIES, "neutral", "opinions")]


def _fit_baselines(embedder: Embedder) -> Baselines:
    texts = (text for name in _example_files() for text in data_file(name).values())
    ordinary = embed(embedder, [line for text in texts for line in text.strip().splitlines()]).mean(axis=0)
    words = [word for word, rarity in lexicon().rarity.items() if 3.5 < rarity < 4.5 and word.isalpha()]
    any_tag = _mean_known(embed_as_tags(embedder, words[:: len(words) // _SAMPLE_TAGS]))
    return Baselines(ordinary, any_tag.astype(np.float32))


def _fit_anchors(embedder: Embedder) -> Anchors:
    def sentences(name: str) -> dict[str, Matrix]:
        return {key: embed(embedder, text.strip().splitlines()) for key, text in data_file(name).items()}

    examples = {tag: rows for family in FAMILIES for tag, rows in sentences(f"examples/{family}").items()}
    subjects = sentences("examples/neutral")
    background = sentences("examples/opinions") | {"neutral": np.concatenate([*subjects.values()])}
    neutral = background["neutral"].mean(axis=0)
    centres = np.array([_centre(embedder, emotion, examples[tag]) for tag, emotion in emotions().items()])
    origin = _NEUTRAL_SHARE * neutral + (1 - _NEUTRAL_SHARE) * centres.mean(axis=0)
    known = centres.any(axis=1, keepdims=True)
    directions = _discriminants((centres - origin) * known, [*examples.values(), background["neutral"]])
    rated = [(examples[tag], emotion.valence, 1.0) for tag, emotion in emotions().items()] + [
        (background["neutral"], 0.0, _NEUTRAL_WEIGHT),
        *(
            (embed(embedder, emotion.names[:4]), emotion.valence, _NAME_WEIGHT)
            for emotion in emotions().values()
        ),
        (background["favourable"], _OPINION_VALENCE, _OPINION_WEIGHT),
        (background["unfavourable"], -_OPINION_VALENCE, _OPINION_WEIGHT),
    ]
    return Anchors(directions, neutral, _valence_direction(rated))


def _centre(embedder: Embedder, emotion: Emotion, examples: Matrix) -> Matrix:
    known = lexicon()
    words = [word for word, cues in known.cues.items() if cues.get(emotion.tag) == 1 and word[0].isalpha()]
    common = sorted(words, key=lambda word: (known.rarity.get(word, 5.5), word))[:_COMMONEST_WORDS]
    names = [
        frame.format(name) for name in (emotion.tag, *emotion.names[:4]) for frame in embedder.frames[:2]
    ]
    parts = _EXAMPLE_WEIGHT * examples.mean(axis=0) + _mean_known(embed(embedder, names))
    return (parts + _mean_known(embed(embedder, common))) / (_EXAMPLE_WEIGHT + 2)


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
    from sklearn.linear_model import Ridge

    vectors = np.concatenate([group for group, _, _ in rated])
    valences, weights = np.repeat([row[1:] for row in rated], [len(row[0]) for row in rated], axis=0).T
    direction = Ridge(_RIDGE).fit(vectors, valences, weights).coef_
    slope = np.polyfit(valences, vectors @ direction, 1)[0]
    return (direction / max(slope, 0.1)).astype(np.float32)
