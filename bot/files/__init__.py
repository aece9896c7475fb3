"""Users’ files, as rows of text."""
