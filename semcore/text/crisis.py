"""Whether a text says, in the first person, that the writer may end their life.

A safety net of set phrases, not an assessment. Where a phrase could go either way, it counts.
"""

import re
from functools import cache

from semcore.data import data_file
from semcore.text.tokens import HASH, prose_lines, tokenize

_LOOK_BACK = 200
_CLAUSE_END = re.compile(r" (?:[.,;:!?]|but|and|so|because) ")
# Chat runs clauses together, so an earlier word only bears on a phrase that it leads straight into.
_LINKS = (
    r"(?: (?:really|ever|actually|even|just|still|also|often|always|sometimes|going|gonna|want|wants|wanted|"
    r"to|would|will|might|may|be|been|is|was|are|were|has|had|have|keeps?|feels?|feeling|try|trying|tried|"
    r"plan|plans|planning|thinking|thought|about|of))* $"
)
_DENIAL = re.compile(rf"(?:n't|\bnot|\bnever|\bno longer){_LINKS}")
_FOREIGN_DENIAL = re.compile(r"\b(?:no|no me|não|non|не) $")
_MAY_BE_OBJECT = r"(?:you|it|people|someone|(?:my|his|her|your|the|this|that) \w+(?: friend)?)"
_SOMEONE_ELSE = re.compile(
    rf"(?:\b(?:he|she|they|who)|\b{_MAY_BE_OBJECT} (?:is|was|are|were|has|keeps)"
    rf"|(?:^|\b(?:think|know|said|says|heard|that|if|when|why|do|did|are|have)) {_MAY_BE_OBJECT})"
    rf"(?:'\w+)?{_LINKS}"
)
_OF_THE_WRITER = re.compile(r"\b(?:i|me|my|myself)\b")
_WAY_OF_LIVING = re.compile(
    r" (?:in|at|with|on|near|next|there|here|abroad|alone|out|off|a|an|my|under|together)\b"
    r"(?! this (?:world|earth|planet|pain)| (?:own )?life| (?:this|it|myself)(?: any| [.!]|$))"
)


def speaks_of_suicide(text: str) -> bool:
    for _, prose in prose_lines(text):
        line = " ".join([word for word in tokenize(prose)[1] if word != HASH])
        if any(_is_meant(line, match) for match in _pattern("english").finditer(line)):
            return True
        lower = prose.lower()
        for match in _pattern("other_languages").finditer(lower):
            if not _FOREIGN_DENIAL.search(_before(lower, match)):
                return True
    return False


@cache
def _pattern(name: str) -> re.Pattern[str]:
    phrases = data_file("crisis")
    pattern = re.sub(r"<(\w+)>", lambda part: phrases["parts"][part[1]], "|".join(phrases[name]))
    # Groups that capture nothing are matched faster. Chinese and Japanese have no word boundaries.
    pattern = re.sub(r"\((?!\?)", "(?:", pattern)
    return re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])")


def _before(line: str, match: re.Match[str]) -> str:
    return line[max(match.start() - _LOOK_BACK, 0) : match.start()]


def _is_meant(line: str, match: re.Match[str]) -> bool:
    clause = " " + _CLAUSE_END.split(f" {_before(line, match)}")[-1].lstrip()
    if _DENIAL.search(clause) or _pattern("figurative").match(line, match.end() + 1):
        return False
    if match[0].endswith(("live", "living")) and _WAY_OF_LIVING.match(line, match.end()):
        return False
    # Chat leaves out "I", so a statement with no subject is the writer's.
    return bool(_OF_THE_WRITER.search(match[0]) or not _SOMEONE_ELSE.search(clause))
