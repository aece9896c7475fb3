"""Word vectors turned so that they differ most by what kind of thing a word is.

Raw vectors mix kind with topic and spelling: "kennel" lies nearer to "dog" than "otter" does. A linear
discriminant analysis of the categories in data/categories.toml finds, for each model, the directions in
which kinds differ and members of one kind agree. The same categories name the clusters.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import numpy as np

from semcore.spaces.space import Space
from semcore.spaces.word_list import Matrix, unit
from semcore.stored import once_per_space

# In this frame an encoder reads a word as an example of its kind.
_FRAME = "such as a {}, etc."
_SHRINKAGE = 0.33
# A direction is weighted by this power of its eigenvalue: the best ones count most, but not for everything.
_EMPHASIS = 0.175
_MIN_MEMBERS = 3
_MIN_CATEGORIES = 60
_WORDS_PER_STEP = 1_000
_MAP_FILE = "map.npz"
_LISTED_FILE = "listed.npy"


@dataclass(frozen=True)
class KindMap:
    mean: Matrix
    directions: Matrix
    names: Sequence[str]
    centres: Matrix
    """A unit vector for each named category."""

    @classmethod
    def fit(cls, space: Space, categories: Mapping[str, Sequence[str]]) -> "KindMap":
        """For a model that lacks most of the categories, as one of another language does, change nothing."""
        listed = space.word_list
        known = {
            name: keys
            for name, members in categories.items()
            if len(keys := [key for key in map(listed.key, members) if key]) >= _MIN_MEMBERS
        }
        if len(known) < _MIN_CATEGORIES:
            same = np.eye(listed.matrix.shape[1], dtype=np.float32)
            return cls(0 * same[0], same, (), same[:0])
        from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

        vectors = read(space, [key for keys in known.values() for key in keys])
        kinds = np.repeat(np.arange(len(known)), [len(keys) for keys in known.values()])
        mean = vectors.mean(axis=0)
        centred = unit(vectors - mean)
        analysis = LinearDiscriminantAnalysis(solver="eigen", shrinkage=_SHRINKAGE)
        weights = analysis.fit(centred.astype(np.float64), kinds).explained_variance_ratio_ ** _EMPHASIS
        directions = (analysis.scalings_[:, : len(weights)] * weights).astype(np.float32)
        members = unit(centred @ directions)
        centres = np.array([members[kinds == kind].mean(axis=0) for kind in range(len(known))])
        return cls(mean, directions, tuple(known), unit(centres))

    def turn(self, vectors: Matrix) -> Matrix:
        return unit((vectors - self.mean) @ self.directions)


def categories() -> dict[str, list[str]]:
    text = files("semcore").joinpath("data/categories.toml").read_text(encoding="utf-8")
    return {name: members.split() for name, members in tomllib.loads(text).items()}


def read(space: Space, keys: Sequence[str]) -> Matrix:
    """The vectors that a map takes in."""
    if space.encoder:
        return space.encoder.encode([_FRAME.format(key) for key in keys])
    return unit(space.word_list.matrix[[space.word_list.index[key] for key in keys]])


def kind_vectors(space: Space, keys: Sequence[str]) -> Matrix:
    kind_map, stored = kinds_of(space)
    if stored is None:
        return kind_map.turn(read(space, keys))
    rows = np.array([space.word_list.index.get(key, -1) for key in keys])
    vectors = stored[rows]
    if unlisted := [key for key, row in zip(keys, rows, strict=True) if row < 0]:
        vectors[rows < 0] = kind_map.turn(read(space, unlisted))
    return vectors


@once_per_space
def kinds_of(space: Space) -> tuple[KindMap, Matrix | None]:
    """The model's map and, where reading words is slow, its whole word list already turned."""
    folder = space.derived("kinds-1", lambda draft: _build(space, draft))
    with np.load(folder / _MAP_FILE) as saved:
        kind_map = KindMap(saved["mean"], saved["directions"], saved["names"].tolist(), saved["centres"])
    return kind_map, np.asarray(np.load(folder / _LISTED_FILE, mmap_mode="r")) if space.encoder else None


def _build(space: Space, folder: Path) -> None:
    kind_map = KindMap.fit(space, categories())
    np.savez(folder / _MAP_FILE, **vars(kind_map))
    if space.encoder:
        from tqdm import tqdm

        words = space.word_list.words
        starts = tqdm(range(0, len(words), _WORDS_PER_STEP), "Preparing the clusters", disable=None)
        steps = [kind_map.turn(read(space, words[start : start + _WORDS_PER_STEP])) for start in starts]
        np.save(folder / _LISTED_FILE, np.concatenate(steps))
