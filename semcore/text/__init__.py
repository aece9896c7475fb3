"""From chat text to paragraphs, passages and plain words, with the reach of each negation."""
