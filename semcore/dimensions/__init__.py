"""What a model's dimensions mean: the analysis of Hollis & Westbury (2016), for any model.

Hollis, G., & Westbury, C. (2016). The principals of meaning: Extracting semantic dimensions from
co-occurrence models of semantics. Psychonomic Bulletin & Review, 23, 1744–1756.
"""

from semcore.dimensions.kept import analyse, kept_result
from semcore.dimensions.norms_folder import add_norms, fetch_norms
from semcore.dimensions.profiles import ProfileResult, profile
from semcore.dimensions.results import DimensionsResult
from semcore.dimensions.sources import NORMS_TERMS

__all__ = [
    "NORMS_TERMS",
    "DimensionsResult",
    "ProfileResult",
    "add_norms",
    "analyse",
    "fetch_norms",
    "kept_result",
    "profile",
]
