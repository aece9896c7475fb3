"""Which words of an English passage are denied."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from semcore.text.lexicon import lexicon
from semcore.text.negation_words import (
    AUXILIARIES,
    COMPARATIVES,
    CONJUNCTIONS,
    CONTRACTIONS,
    CONTRASTS,
    COPULAS,
    DISPUTING,
    EXPECTING,
    FILLERS,
    FIXED_PHRASES,
    NAMING,
    NEAR_NEGATORS,
    NEGATORS,
    PAIRED_NEGATORS,
    PAST,
    PRONOUNS,
    REPORTING,
    RETRACTIONS,
    SUBJECTS,
    SUBORDINATORS,
    TRIGGERS,
    UNSTOPPABLE,
    UNTRUTHS,
)
from semcore.text.tokens import PUNCTUATION, SENTENCE_ENDS, signs

_LOOK_AHEAD = 4
_MAX_SCOPE = 7
_MAX_CLAUSE = 25


@dataclass
class Negation:
    denied: set[int] = field(default_factory=set)
    """The positions of the words that are denied."""
    rewording: dict[int, str] = field(default_factory=dict)
    """What to put at these positions to say the same with a plain "not", which an encoder can read."""

    def only_frames(self, at: int) -> bool:
        """Whether this word only frames what is said, as those of "I wouldn't say" do."""
        return self.rewording.get(at) == ""


def find_negation(words: Sequence[str]) -> Negation:
    found = Negation()
    if TRIGGERS.isdisjoint(words):
        return found
    for at, word in enumerate(words):
        if word in TRIGGERS:
            _read_trigger(words, at, found)
    return found


def _read_trigger(words: Sequence[str], at: int, found: Negation) -> None:
    word, after = words[at], words[at + 1] if at + 1 < len(words) else "."
    if word in NEGATORS:
        _read_negator(words, at, after, found)
    elif word in PAIRED_NEGATORS:
        if after == PAIRED_NEGATORS[word]:
            found.denied ^= set(_plain_scope(words, at + 2))
            if word in ("far", "anything"):
                found.rewording |= {at: "not", at + 1: ""}
    elif word == "doubt":
        if at and words[at - 1] in ("i", "seriously", "really", "highly") and at not in found.rewording:
            _deny_indirectly(words, _clause_from(words, at + 1), range(at, at + 1), found)
    elif word in ("now", "today"):
        _drop_the_past(words, at, found)
    elif word in ("wish", "supposed"):
        _deny_unfulfilled(words, at, found)
    elif " ".join(words[max(at - 2, 0) : at + 1]).endswith(RETRACTIONS):
        _take_back(words, at, found)
    elif word in UNTRUTHS and after in ("to", "if") and at not in found.denied:
        # "It would be wrong to say…", "I'd be lying if I said…"
        verb = next((verb for verb in _clause_from(words, at)[:_LOOK_AHEAD] if words[verb] in NAMING), None)
        if verb:
            claim = _clause_from(words, verb + 1)
            _deny_indirectly(words, claim, range(_clause_start(words, at), claim.start), found)


def _read_negator(words: Sequence[str], at: int, after: str, found: Negation) -> None:
    rest = _clause_from(words, at + 1)
    if _is_emphasis(words, at):
        found.rewording |= {at: "keep", at + 1: ""} if after in UNSTOPPABLE else {at: "very"}
    elif after in FIXED_PHRASES.get(words[at], ()) or _opens_a_question(words, at):
        return
    elif frame := _affirming_frame(words, at, rest):
        found.rewording |= dict.fromkeys(frame, "")
    elif reported := _reported_clause(words, at):
        _deny_indirectly(words, reported, range(_clause_start(words, at), reported.start), found)
    elif FILLERS.issuperset(words[rest.start : rest.stop]) and _take_back(words, at, found):
        return
    elif not _is_affirmed_later(words, scope := _plain_scope(words, _past_aside(words, at))):
        found.denied ^= set(scope)
        if words[at] in NEAR_NEGATORS:
            found.rewording.setdefault(at, "not")


def _affirming_frame(words: Sequence[str], at: int, rest: range) -> range:
    """ "I can't deny…", "no doubt…" and "not gonna lie…" only say that what follows is so."""
    for verb in rest[:3]:
        if words[verb] in DISPUTING and (words[verb] != "lie" or words[verb - 1] in ("gonna", "to")):
            return range(at, verb + 1)
    return range(0)


def _is_break(word: str) -> bool:
    return word in PUNCTUATION or word in CONJUNCTIONS or word in signs()


def _clause_from(words: Sequence[str], start: int) -> range:
    limit = min(start + _MAX_CLAUSE, len(words))
    return range(start, next((at for at in range(start, limit) if _is_break(words[at])), limit))


def _clause_start(words: Sequence[str], at: int) -> int:
    limit = max(at - _MAX_CLAUSE, 0)
    return next((start for start in range(at, limit, -1) if _is_break(words[start - 1])), limit)


def _plain_scope(words: Sequence[str], start: int) -> range:
    """To the end of the clause, which in chat is often marked only by the next subject."""
    clause = _clause_from(words, start)[:_MAX_SCOPE]
    for at in clause:
        word = words[at]
        if word in SUBJECTS or word == "nor" or (at > start and word in SUBORDINATORS):
            return range(start, at)
    return clause


def _past_aside(words: Sequence[str], at: int) -> int:
    """The position after `at`, or after an aside that follows it: "not, to be honest, happy"."""
    ahead = list(words[at + 1 : at + _MAX_CLAUSE])
    if len(ahead) < 3 or ahead[0] not in (",", "-", "(") or ahead[1] in CONTRASTS | SUBJECTS:
        return at + 1
    if words[at] in ("no", "nope", "never", "nothing"):
        return at + 1
    closer = ")" if ahead[0] == "(" else ahead[0]
    for offset, word in enumerate(ahead[1:], start=1):
        if word in SENTENCE_ENDS:
            break
        if word == closer:
            return at + offset + 2
    return at + 1


def _is_emphasis(words: Sequence[str], at: int) -> bool:
    """ "Couldn't be happier", "never felt so alive", "can't stop crying", "can't thank you enough"."""
    word, clause = words[at], [words[position] for position in _clause_from(words, at + 1)]
    near = clause[:_LOOK_AHEAD]
    unable = word in ("can't", "couldn't") or (word == "not" and at > 0 and words[at - 1] in ("can", "could"))
    if near and near[0] in UNSTOPPABLE and (unable or word in ("won't", "never")):
        return near[0] != "help" or (len(near) > 1 and (near[1] == "but" or near[1].endswith("ing")))
    if unable:
        if near[:1] == ["feel"] or "less" in near:
            return False
        return not COMPARATIVES.isdisjoint(near[1:]) or (clause[-1:] == ["enough"] and near[0] != "be")
    if word in ("never", "haven't", "nothing"):
        degree = not COMPARATIVES.isdisjoint(near) or not {"so", "such"}.isdisjoint(clause)
        return degree or (word != "nothing" and near[:2] in (["been", "this"], ["felt", "this"]))
    return False


def _opens_a_question(words: Sequence[str], at: int) -> bool:
    """ "Isn't it lovely?" says that it is."""
    inverted = words[at] in CONTRACTIONS and _clause_start(words, at) == at
    return inverted and words[at] != "don't" and not PRONOUNS.isdisjoint(words[at + 1 : at + 2])


def _reported_clause(words: Sequence[str], at: int) -> range:
    """What "I wouldn't say that…" or "I don't think…" goes on to deny; empty for other negations."""
    start = _past_aside(words, at)
    # "…not what I would call…", "…not go so far as to say…"
    hedged = [
        verb
        for verb in _clause_from(words, start)[: 2 * _LOOK_AHEAD]
        if words[verb] in NAMING and words[verb - 1] in ("would", "i'd", "you'd", "to")
    ]
    for verb in (*_plain_scope(words, start)[: _LOOK_AHEAD - 1], *hedged):
        likened = verb == start and words[verb] == "like" and words[at] not in CONTRACTIONS - {"isn't"}
        likened |= verb == start and words[verb] == "that"
        if words[verb] in REPORTING or (likened and not SUBJECTS.isdisjoint(words[verb + 1 : verb + 2])):
            clause = _clause_from(words, _past_aside(words, verb))
            # With no sentiment in it, "I can't find my keys" is plain negation and needs no rewording.
            is_clause = not COPULAS.isdisjoint(words[clause.start : clause.stop])
            if is_clause or any(words[position] in lexicon().valence for position in clause):
                return range(0) if _is_affirmed_later(words, clause) else clause
    return range(0)


def _is_affirmed_later(words: Sequence[str], scope: range) -> bool:
    """ "I didn't expect to like it, but I did"."""
    rest = [word for word in words[scope.stop : scope.stop + 6] if word not in (",", "really")]
    return (
        len(rest) >= 3
        and rest[0] in CONTRASTS
        and rest[1] in PRONOUNS
        and rest[2] in AUXILIARIES
        and (len(rest) == 3 or _is_break(rest[3]))
    )


def _drop_the_past(words: Sequence[str], at: int, found: Negation) -> None:
    """ "I was sad, but now I'm fine" tells of the second feeling."""
    start = _clause_start(words, at)
    end = start - 1 - (start > 1 and words[start - 2] == ",")
    if end < 1 or words[start - 1] != "but":
        return
    past, present = range(_clause_start(words, end - 1), start), _clause_from(words, start)
    before, after = (words[clause.start : clause.stop] for clause in (past, present))
    valence = lexicon().valence
    then, now = (sum(valence.get(word, 0) for word in clause) for clause in (before, after))
    if then * now < 0 and not PAST.isdisjoint(before) and NEGATORS.isdisjoint([*before, *after]):
        found.rewording |= dict.fromkeys(past, "")


def _deny_unfulfilled(words: Sequence[str], at: int, found: Negation) -> None:
    """ "I wish I were happy" and "it was supposed to be fun" say that something good is not so."""
    clause = _clause_from(words, at + 1)
    ahead = words[clause.start : clause.stop]
    if words[at] == "wish":
        unreal = len(ahead) > 2 and ahead[0] in PRONOUNS and ahead[1] in ("was", "were", "felt", "could")
    else:
        unreal = at > 0 and words[at - 1] in ("was", "were") and list(ahead[:2]) == ["to", "be"]
    # "…and it was" and "…but it wasn't" speak for themselves.
    is_last = all(word in PUNCTUATION or word in signs() for word in words[clause.stop :])
    if unreal and is_last and "and" not in ahead and NEGATORS.isdisjoint(ahead):
        valence = lexicon().valence
        if any(valence.get(word, 0) > 0 for word in ahead):
            _deny_indirectly(words, clause, range(at, at + 1), found)


def _take_back(words: Sequence[str], at: int, found: Negation) -> bool:
    """Deny the clause before a bare "but it wasn't" or "… not!", or a question answered "No"."""
    start = end = _clause_start(words, at)
    while end > 0 and _is_break(words[end - 1]):
        end -= 1
    if end == 0 or at - start > _LOOK_AHEAD:
        return False
    earlier = range(_clause_start(words, end - 1), end)
    reply = range(end, _clause_from(words, at + 1).stop)
    if "?" in words[end:start]:
        claim = earlier[1:] or earlier
    elif words[at] == "not" and len(_clause_from(words, start)) == 1 and "." in words[end:start]:
        claim = earlier
    elif words[at] in CONTRACTIONS or words[at] not in NEGATORS - {"not"} or "but" in words[end:start]:
        verb = next((position for position in earlier if words[position] in EXPECTING), None)
        if verb is None:
            return False
        claim = range(verb + 1, end)
    else:
        return False
    _deny_indirectly(words, claim, [*range(earlier.start, claim.start), *reply], found)
    return True


def _deny_indirectly(words: Sequence[str], claim: range, frame: Sequence[int], found: Negation) -> None:
    if not claim:
        return
    found.denied ^= set(claim)
    found.rewording |= dict.fromkeys(frame, "")
    inner = next((at for at in claim if words[at] in NEGATORS), None)
    if inner is not None:
        found.rewording[inner] = ""
        return
    after_copula = (at + 1 for at in claim[:-1] if words[at] in COPULAS)
    sentiment = (at for at in claim if words[at] in lexicon().valence)
    place = next(after_copula, None) or next(sentiment, claim[-1])
    found.rewording[place] = f"not {words[place]}"
