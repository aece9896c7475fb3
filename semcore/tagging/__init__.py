"""The feeling in a text, or the best of any tags, with its valence and the words behind it."""

from semcore.tagging.agreement import Agreement
from semcore.tagging.coding import MAX_EXAMPLES
from semcore.tagging.findings import Findings
from semcore.tagging.groups import SMALLEST_GROUP, Comparison, compare
from semcore.tagging.reader.outputs import Concern, Intent
from semcore.tagging.tag_lists import Tags, define_tags, split_tags
from semcore.tagging.tally import Speaker, Tally
from semcore.text.default_tags import Emotion, emotions

__all__ = [
    "MAX_EXAMPLES",
    "SMALLEST_GROUP",
    "Agreement",
    "Comparison",
    "Concern",
    "Emotion",
    "Findings",
    "Intent",
    "Speaker",
    "Tags",
    "Tally",
    "compare",
    "define_tags",
    "emotions",
    "split_tags",
]
