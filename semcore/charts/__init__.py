"""Pictures of the word tools' results, as PNG files. Importing this loads matplotlib."""

from semcore.charts.bars import near_chart, sim_chart, weat_chart
from semcore.charts.cluster_map import cluster_chart
from semcore.charts.null_curve import null_chart

__all__ = ["cluster_chart", "near_chart", "null_chart", "sim_chart", "weat_chart"]
