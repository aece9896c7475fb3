"""A map of the clusters, on which no label covers another."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from numpy.typing import NDArray

from semcore.charts.canvas import PALETTE, canvas, png
from semcore.charts.text import drawable, head_and_foot
from semcore.words.clustering import Cluster, ClusterResult

Points = NDArray[np.float64]

MAX_CLUSTERS = 12
MAX_WORDS = 60
# Each marker, and the character like it that stands inside the cluster's label.
_MARKERS = {"o": "●", "s": "■", "^": "▲", "D": "◆", "v": "▼", "P": "✚", "X": "✖"}
# Distances within a cluster are drawn this much shorter, or two dimensions could not keep clusters apart.
_TIGHTENING = 0.35
_ROUNDS = 150
# These are in pixels.
_GRID_STEP = 8
_GAP = 7
_MARKER_ROOM = 34


def cluster_chart(result: ClusterResult) -> bytes:
    with canvas(height=1) as figure:
        clusters = result.clusters[:MAX_CLUSTERS]
        sizes = _words_shown(clusters)
        figure.set_figheight(3.6 + 0.075 * (sum(sizes) + len(clusters)))
        total = sum(len(cluster.words) for cluster in result.clusters)
        title = f"{total:,} words in {len(result.clusters)} cluster{'s' * (len(result.clusters) > 1)}"
        notes = [
            f"The {len(clusters)} largest clusters." * (len(clusters) < len(result.clusters)),
            "Only the most typical words are shown." * (sum(sizes) < total),
            "A hollow mark is a word that fits badly." * any(cluster.loose for cluster in clusters),
            f"Near means alike, roughly. Model: {result.model}.",
        ]
        head_and_foot(figure, title, " ".join(filter(None, notes)))
        axes = figure.subplots()
        axes.set_axis_off()
        # The layout is settled first, so that the map can be drawn in pixels.
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        axes.set(xlim=(0, axes.bbox.width), ylim=(0, axes.bbox.height))
        _draw_clusters(axes, clusters, sizes)
        return png(figure)


def _words_shown(clusters: Sequence[Cluster]) -> list[int]:
    sizes = np.array([len(cluster.words) for cluster in clusters])
    most = max(most for most in range(1, MAX_WORDS + 1) if np.minimum(sizes, most).sum() <= MAX_WORDS)
    return np.minimum(sizes, most).tolist()


def _draw_clusters(axes: Axes, clusters: Sequence[Cluster], sizes: Sequence[int]) -> None:
    owners = np.repeat(np.arange(len(clusters)), sizes)
    points = np.concatenate([cluster.points[:size] for cluster, size in zip(clusters, sizes, strict=True)])
    places = _flattened(points.astype(np.float64), owners)
    span = np.ptp(places, axis=0)
    places = np.where(span > 1e-6, (places - places.min(axis=0)) / np.maximum(span, 1e-6), 0.5)
    places = (places * (0.76, 0.84) + (0.12, 0.08)) * axes.bbox.size
    board = _Board(axes)
    styles = list(zip(clusters, cycle(PALETTE[:6]), cycle(_MARKERS), strict=False))

    for number, (cluster, colour, marker) in enumerate(styles):
        box = {"boxstyle": "round,pad=0.22", "facecolor": (colour, 0.22), "edgecolor": colour}
        title = f"{_MARKERS[marker]} {drawable(cluster.label)}"
        name = axes.text(0, 0, title, fontweight="bold", fontsize=12, bbox=box)
        board.place(name, places[owners == number].mean(axis=0), padding=9)
    # The most typical word of every cluster is placed before the second of any.
    for rank in range(max(sizes)):
        for number, (cluster, colour, marker) in enumerate(styles):
            if rank < sizes[number]:
                word = cluster.words[rank]
                label = axes.text(0, 0, drawable(word, 18), fontsize=11)
                if spot := board.place(label, places[owners == number][rank]):
                    fill = "white" if word in cluster.loose else colour
                    axes.plot(*spot, marker, color=colour, markerfacecolor=fill, markersize=7)


def _flattened(points: Points, owners: NDArray[np.intp]) -> Points:
    """Multidimensional scaling by stress majorisation, from the first two components."""

    def distances(rows: Points) -> Points:
        return np.linalg.norm(rows[:, None] - rows, axis=2)

    wanted = distances(points) * np.where(owners[:, None] == owners, _TIGHTENING, 1)
    places = np.pad(points, ((0, 0), (0, 1)))[:, :2]
    for _ in range(_ROUNDS):
        pulls = wanted / np.maximum(distances(places), 1e-9)
        places = (pulls.sum(axis=1, keepdims=True) * places - pulls @ places) / len(places)
    return places


class _Board:
    """Gives each label, with a marker to its left, the free place nearest to the one that it wants."""

    def __init__(self, axes: Axes) -> None:
        self._size = axes.bbox.size
        xs, ys = np.meshgrid(*(np.arange(0, length, _GRID_STEP) for length in self._size))
        self._grid = np.column_stack([xs.ravel(), ys.ravel()])
        self._taken: list[tuple[Points, Points]] = []

    def place(self, label: Text, wanted: Points, padding: float = 0) -> tuple[float, float] | None:
        """Move the label and return the place for its marker; remove it if there is no room."""
        half = (label.get_window_extent().size + np.array([_MARKER_ROOM, 0]) + _GAP) / 2 + padding
        free = self._grid[((self._grid >= half) & (self._grid <= self._size - half)).all(axis=1)]
        for centre, other_half in self._taken:
            apart = np.abs(free - centre) >= half + other_half
            free = free[apart[:, 0] | apart[:, 1]]
        if not len(free):
            label.remove()
            return None
        centre = free[np.linalg.norm(free - wanted, axis=1).argmin()]
        self._taken.append((centre, half))
        label.set(position=centre + np.array([_MARKER_ROOM / 2, 0]), ha="center", va="center")
        return centre[0] - half[0] + _MARKER_ROOM / 2, centre[1]
