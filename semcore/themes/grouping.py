"""Texts into groups, by spectral clustering of the graph of each text's nearest neighbours."""

from collections.abc import Sequence

import numpy as np
from scipy import linalg, sparse
from sklearn.preprocessing import KernelCenterer

from semcore.models.word_list import Matrix, unit
from semcore.progress import report
from semcore.tagging.text_features import SAMPLE, TextFeatures, neighbour_graph, sample_of
from semcore.words.clustering.k_means import Labels, k_means, ward_starts

_LETTERS_SHARE = 0.55
_NEIGHBOURS, _TEXTS_PER_NEIGHBOUR = 34, 50
_AXES, _WALK = 30, 4
"""Texts are placed by where a walk of so many steps through the graph takes them."""
_SEPARATIONS, _RESOLUTIONS = (0.65, 0.8), (1.4, 0.9)
"""The modularity's resolution, by the share of links that stay within groups. A high one would split clear
themes by their phrasing, and a low one would lump loose stories into three or four."""
_FEW, _MOST_CHOSEN = 100, 30
_STRAY = 0.45
"""A text fits nowhere if it is less like its nearest than this share of what is usual in the set."""
_NEAREST = 3


def group(texts: Sequence[str], vectors: Matrix, k: int | None) -> list[list[int]]:
    """The positions of each group's texts, the most typical first. Some texts may be in none."""
    report("Finding the themes")
    part = sample_of(len(texts))
    features = TextFeatures(texts[part], vectors[part], _LETTERS_SHARE)
    sample = features(texts[part], vectors[part])
    raw = features.likeness(sample, sample)
    centre = KernelCenterer().fit(raw)
    sampled = _partition(centre.transform(raw), k)
    members = np.eye(sampled.max() + 1, dtype=np.float32)[sampled]
    own = np.full(len(texts), -1)
    own[part] = np.arange(len(sampled))
    labels, nearness, typicality = np.zeros(len(texts), np.intp), np.zeros(len(texts)), np.zeros(len(texts))
    for start in range(0, len(texts), SAMPLE):
        report(f"Sorting into themes: {start:,} of {len(texts):,} texts")
        step = slice(start, start + SAMPLE)
        likeness = centre.transform(features.likeness(features(texts[step], vectors[step]), sample))
        rows, in_sample = np.arange(len(likeness)), own[step] >= 0
        likeness[rows[in_sample], own[step][in_sample]] = 0
        nearest = np.argsort(-likeness, axis=1, stable=True)[:, :_NEIGHBOURS]
        strengths = np.take_along_axis(likeness, nearest, axis=1).clip(min=0)
        votes = np.einsum("tn,tng->tg", strengths**2, members[nearest])
        labels[step] = np.where(in_sample, sampled[own[step]], votes.argmax(axis=1))
        nearness[step] = strengths[:, :_NEAREST].mean(axis=1)
        typicality[step] = (likeness @ unit(members.T).T)[rows, labels[step]]
    is_stray = nearness < _STRAY * np.median(nearness)
    ranked = np.argsort(-typicality.round(4), stable=True)
    groups = [ranked[labels[ranked] == label] for label in range(members.shape[1])]
    # A number of themes that the user asked for is kept, even if one holds only strays.
    kept = [rows if k and is_stray[rows].all() else rows[~is_stray[rows]] for rows in groups]
    return [rows.tolist() for rows in kept if len(rows) >= (1 if k else 2)]


def _partition(likeness: Matrix, k: int | None) -> Labels:
    count = len(likeness)
    graph = neighbour_graph(likeness, min(max(_NEIGHBOURS, count // _TEXTS_PER_NEIGHBOUR), count // 4))
    scale = np.asarray(graph.sum(axis=1)).ravel() ** -0.5
    axes = min(max(_AXES, 2 * (k or 0)), count)
    values, directions = linalg.eigh(
        graph.toarray() * np.outer(scale, scale), subset_by_index=(count - axes, count - 1)
    )
    points = unit(directions * values.clip(min=0) ** _WALK)

    starts = ward_starts(points, [k] if k else range(2, min(_MOST_CHOSEN, count // 3) + 1))
    options, inside, by_chance = [], [], []
    for start in starts:
        report("Comparing ways to group the texts")
        options.append(labels := k_means(points, start))
        members = sparse.eye(labels.max() + 1, format="csr")[labels]
        links = (members.T @ graph @ members).toarray() / graph.sum()
        inside.append(links.trace())
        by_chance.append(np.square(links.sum(axis=1)).sum())

    def best(resolution: float) -> int:
        return int(np.argmax(np.array(inside) - resolution * np.array(by_chance)))

    coarse = best(_RESOLUTIONS[1])
    # Among few texts, some of the nearest must lie in another group, however clear the groups are.
    return options[
        coarse if count < _FEW else best(float(np.interp(inside[coarse], _SEPARATIONS, _RESOLUTIONS)))
    ]
