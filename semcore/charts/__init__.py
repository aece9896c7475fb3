"""Every picture: results in, a PNG file's bytes out. Importing this loads matplotlib."""

from semcore.charts.bars import near_chart, sim_chart, weat_chart
from semcore.charts.cluster_map import cluster_chart
from semcore.charts.groups import groups_chart
from semcore.charts.mood import mood_chart
from semcore.charts.null_curve import null_chart
from semcore.charts.tally import findings_chart
from semcore.charts.valence import valence_chart

__all__ = [
    "cluster_chart",
    "findings_chart",
    "groups_chart",
    "mood_chart",
    "near_chart",
    "null_chart",
    "sim_chart",
    "valence_chart",
    "weat_chart",
]
