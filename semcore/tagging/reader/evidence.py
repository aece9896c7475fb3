"""The words without which a reading would likely be much weaker."""

from semcore.tagging.cues import Span, is_telling, quoted
from semcore.tagging.reader.model import Reading
from semcore.tagging.reader.outputs import FAMILY_OF_TAG
from semcore.text.passages import Passage

_LIKELY, _POSSIBLE = 0.5, 0.2
"""A run of words is quoted if one of them likely matters, and reaches as far as they possibly do."""
_PARTICLES = frozenset({"off", "out", "up", "down", "away", "over"})


def evidence_for(passage: Passage, reading: Reading, tag: int) -> tuple[str, ...]:
    if FAMILY_OF_TAG[tag] != FAMILY_OF_TAG[reading.log_odds.argmax()]:
        return ()
    effects = dict(zip(reading.positions, reading.effects.tolist(), strict=True))
    terms = {at: (term.start, term.stop) for term in passage.terms for at in range(term.start, term.stop)}
    runs: list[Span] = []
    for at in (at for at, effect in effects.items() if effect > _POSSIBLE):
        start, stop = terms.get(at, (at, at + 1))
        runs.append((runs.pop()[0] if runs and runs[-1][1] >= start else start, stop))
    weights = {}
    for run in runs:
        # It starts and ends on words that say something: "furious", and not "I am furious at".
        if telling := [at for at in range(*run) if is_telling(passage.words[at])]:
            start, stop = terms.get(telling[0], telling)[0], terms.get(telling[-1], (0, telling[-1] + 1))[1]
            stop += stop < run[1] and passage.words[stop] in _PARTICLES
            weights[start, stop] = max(effects.get(at, 0) for at in range(start, stop))
    return quoted(
        passage, sorted((run for run in weights if weights[run] > _LIKELY), key=lambda run: -weights[run])
    )
