"""What words and texts mean, by their place in a semantic space. Start with `load()`."""

from semcore.dimensions import DimensionsResult
from semcore.dimensions.profiles import ProfileResult
from semcore.engine import Engine, load
from semcore.errors import NotAnalysedError, SemcoreError
from semcore.models.lookup import WordResult
from semcore.models.sources import DEFAULT_MODEL, model_name
from semcore.models.space import Space
from semcore.progress import reporting_to
from semcore.tagging.results import Paragraph, TagResult
from semcore.themes import Theme, ThemesResult
from semcore.words.clustering import Cluster, ClusterResult
from semcore.words.neighbours import NearResult
from semcore.words.significance import NullResult
from semcore.words.similarity import SimResult
from semcore.words.weat import WeatResult

__all__ = [
    "DEFAULT_MODEL",
    "Cluster",
    "ClusterResult",
    "DimensionsResult",
    "Engine",
    "NearResult",
    "NotAnalysedError",
    "NullResult",
    "Paragraph",
    "ProfileResult",
    "SemcoreError",
    "SimResult",
    "Space",
    "TagResult",
    "Theme",
    "ThemesResult",
    "WeatResult",
    "WordResult",
    "load",
    "model_name",
    "reporting_to",
]
