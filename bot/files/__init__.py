"""Whole files: tagging every row of one, and reading a list of words from one."""

from bot.files.tagging import tag_file
from bot.files.words import words_in

__all__ = ["tag_file", "words_in"]
