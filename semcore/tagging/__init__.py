"""SemTag: the tags that a text is most similar to, with its valence and the words behind each tag."""

from semcore.tagging.results import Paragraph, TagResult
from semcore.tagging.tag_lists import Tags, split_tags
from semcore.tagging.tagger import Tagger
from semcore.text.emotions import Emotion, emotions

__all__ = ["Emotion", "Paragraph", "TagResult", "Tagger", "Tags", "emotions", "split_tags"]
