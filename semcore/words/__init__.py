"""The word tools: sim, null, weat, near and cluster, and the named scales."""

from semcore.words.named_scales import Scale, scales
from semcore.words.significance import ALPHA, is_part_of_speech

__all__ = ["ALPHA", "Scale", "is_part_of_speech", "scales"]
