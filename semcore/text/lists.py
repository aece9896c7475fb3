"""The marks that people put around and between the items of a list."""

import re

QUOTES = "\"“”„«»‘’'`"
QUOTED_OR_WORD = re.compile(r"[\"“„«][^\"“”„«»]+[\"“”»]\S*|\S+")
COMMAS = ",，、،\t"
