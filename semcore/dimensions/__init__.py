"""What a model's dimensions mean: the analysis of Hollis & Westbury (2016), for any model.

Hollis, G., & Westbury, C. (2016). The principals of meaning: Extracting semantic dimensions from
co-occurrence models of semantics. Psychonomic Bulletin & Review, 23, 1744–1756.
"""

from semcore.dimensions.norms_folder import add_norms, fetch_norms
from semcore.dimensions.paper import ACCESS_COMPONENTS, PC_LABELS, RAW_COSINE
from semcore.dimensions.results import REPORT_FILES, DimensionsResult, Match
from semcore.dimensions.sources import NORMS_TERMS, SOURCE_OF
from semcore.dimensions.wording import verdict, with_direction

__all__ = [
    "ACCESS_COMPONENTS",
    "NORMS_TERMS",
    "PC_LABELS",
    "RAW_COSINE",
    "REPORT_FILES",
    "SOURCE_OF",
    "DimensionsResult",
    "Match",
    "add_norms",
    "fetch_norms",
    "verdict",
    "with_direction",
]
