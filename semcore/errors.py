class SemcoreError(Exception):
    """A refusal of bad input. Its text names the cause and is fit to show a user."""


class NotAnalysedError(SemcoreError):
    """`profile` was asked for before `dimensions` had run."""
