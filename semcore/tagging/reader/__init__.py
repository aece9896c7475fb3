"""The trained reader: what the writer of a passage feels, and whether it is serious."""
