"""Word vectors turned so that they differ most by what kind of thing a word is.

Raw vectors mix kind with topic and spelling: "kennel" lies nearer to "dog" than "otter" does. A linear
discriminant analysis of the categories in data/categories.toml finds, for each model, the directions in
which kinds differ and members of one kind agree. The same categories name the clusters.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from semcore.data import data_file, data_version
from semcore.models.space import Space, once_per_space
from semcore.models.word_list import Matrix, unit

_SHRINKAGE = 0.33
# A direction is weighted by this power of its eigenvalue: the best ones count most, but not for everything.
_EMPHASIS = 0.175
_MIN_MEMBERS = 3
_MIN_CATEGORIES = 60
_MAP_FILE = "map.npz"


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
        listed = space.vocabulary
        known = {
            name: keys
            for name, members in categories.items()
            if len(keys := [key for key in map(listed.key, members) if key]) >= _MIN_MEMBERS
        }
        if len(known) < _MIN_CATEGORIES:
            same = np.eye(space.vectors([]).shape[1], dtype=np.float32)
            return cls(0 * same[0], same, (), same[:0])
        from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

        vectors = unit(space.vectors([key for keys in known.values() for key in keys]))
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
        return unit((unit(vectors) - self.mean) @ self.directions)


def categories() -> dict[str, list[str]]:
    return {name: members.split() for name, members in data_file("categories")["members"].items()}


@once_per_space
def kinds_of(space: Space) -> KindMap:
    def build(folder: Path) -> None:
        np.savez(folder / _MAP_FILE, **vars(KindMap.fit(space, categories())))

    with np.load(space.derived(f"kinds-2-{data_version('categories')}", build) / _MAP_FILE) as saved:
        return KindMap(saved["mean"], saved["directions"], saved["names"].tolist(), saved["centres"])
