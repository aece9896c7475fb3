"""Figures and verdicts in words, the same in the report and in a chat."""

from semcore.dimensions.results import ALPHA, Match
from semcore.text.figures import decimal

# Scales whose name does not say which end is high.
_HIGH_END = {"gender": "masculine", "size": "big"}


def with_direction(variable: str) -> str:
    return f"{variable} (high is {_HIGH_END[variable]})" if variable in _HIGH_END else variable


def verdict(match: Match, prefix: str = "PC") -> str:
    """Why the variable does not name its best dimension, as words to follow that dimension and its r."""
    dimensions, variables = match.over_dimensions, match.over_variables
    if not match.is_reliable:
        return "could be chance"
    if variables and not variables.won:
        how = "is stronger there" if variables.p < ALPHA else "is about as strong there"
        return f"{variables.rival} {how} ({decimal(abs(variables.r))})"
    if dimensions and not dimensions.won:
        return f"{prefix}{dimensions.rival} is about as strong ({decimal(abs(dimensions.r))})"
    return "meets both criteria"
