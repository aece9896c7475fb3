"""The classes of English words that the rules of negation speak of."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


AUXILIARIES = _words("am are is was were be do does did have has had can could will would should must")
CONTRACTIONS = frozenset(f"{verb}n't" for verb in AUXILIARIES) | _words("ain't can't won't shan't needn't")
NEAR_NEGATORS = _words("hardly scarcely barely rarely seldom")
NEGATORS = (
    CONTRACTIONS
    | NEAR_NEGATORS
    | _words("not no nope never nobody noone none nothing neither nor nowhere without")
)
PAIRED_NEGATORS = {
    "far": "from", "anything": "but", "fails": "to", "failed": "to", "lack": "of", "free": "of",
    "less": "than",
}  # fmt: skip
UNTRUTHS = _words("wrong lie lying untrue false stretch exaggeration")
TRIGGERS = (
    NEGATORS
    | set(PAIRED_NEGATORS)
    | _words("doubt wrong mistaken disagree wish supposed now today")
    | UNTRUTHS
)
SUBJECTS = _words("i i'm i've i'd i'll he he's she she's we we're they they're it's that's you're there's")
PRONOUNS = SUBJECTS | _words("it you that this")
CONTRASTS = _words("but however yet although though")
CONJUNCTIONS = CONTRASTS | _words("because cause cos cuz since while whereas until unless except instead")
SUBORDINATORS = _words("and when if who which why how what after before just only")
REPORTING = _words(
    "think thinking say saying said believe call consider describe claim suppose imagine reckon find found "
    "pretend mean true case sure convinced agree thought expect expected"
)
NAMING = _words("say said call describe claim")
DISPUTING = _words("deny denying doubt lie")
EXPECTING = _words(
    "thought think thinks expected expect expecting hoped hoping feared afraid worried assumed figured said "
    "say says told heard supposed meant wanted tried should would could might seemed seems looked looks "
    "sounded sounds promised claim claims claimed imagined predicted warned call calls called sure"
)
UNSTOPPABLE = _words("stop help quit")
FIXED_PHRASES = {
    "not": _words("only just"), "no": _words("wonder matter"), "nothing": _words("but short"),
    "can't": _words("wait believe"), "couldn't": _words("wait believe"),
}  # fmt: skip
COMPARATIVES = _words("more better worse happier prouder sadder angrier luckier nicer easier")
FILLERS = _words("at all really actually so one bit in the end either to be") | _words(
    "anymore think agree case true what i we got happened"
)
"""What may follow the "not" of a reply that takes something back."""
COPULAS = _words("am is are was were be been i'm it's that's he's she's we're they're you're")
PAST = _words("was were felt used")
RETRACTIONS = ("i was wrong", "we were wrong", "they were wrong", "i was mistaken", "i disagree")
