"""Whether a text says, in the first person, that the writer may end their life.

A safety net of set phrases, not an assessment. Where a phrase could go either way it counts.
"""

import re

from semcore.text.tokens import prose_lines, tokenize

_WISH = (
    r"(?:want(?:ed|ing)? to|wanna|wish i could|ready to|like to|need to|deserve to|rather|should(?: just)?)"
)
_MYSELF = r"my ?self"
_STATEMENTS = rf"""
    (?:kill(?:ing)?|hang(?:ing)?|drown(?:ing)?|shoot(?:ing)?|off(?:ing)?|top|unaliv\w+|poison) {_MYSELF}
    (?:end(?:ing)?|tak(?:e|ing)) my (?:own )?life
    (?:slit(?:ting)?|cut(?:ting)?|slash(?:ing)?) my wrists?
    (?:{_WISH}|going to|gonna|i'll|i will|to|about|of) (?:just )?end(?:ing)? (?:it all|everything|{_MYSELF})
    (?:{_WISH}|going to|gonna|i'll|i will) (?:just )?end it(?= tonight| [.!]|$| for good)
    {_WISH} (?:just |fucking |go )?(?:die|be dead|stop living|stop existing|kms|never wake up|not wake up)
    (?:going to|gonna|i'll|might|about to) kms
    (?:{_WISH}|going to|gonna|i'll|i will|about|of) (?:overdos\w+|(?:jump(?:ing)?|throw(?:ing)? {_MYSELF}) (?:off|from|in front of|under) (?:a|the|my|this) (?:bridge|roof|building|balcony|train))
    wish i (?:was|were) (?:dead|never born)
    wish i(?:'d| had) never been born
    (?:hope|wish) i (?:die|(?:never|don't|wouldn't) wake up)
    better off (?:if i (?:was|were) (?:dead|gone)|if i died|without me|dead)
    (?:don't|do not|no longer) (?:want to|wanna) (?:live|be alive|exist|go on living|keep living|(?:be here|wake up|go on) (?:any ?more|again))
    (?:no|any) (?:reason|point|will) (?:to|in) (?:live|living|being alive|staying alive)
    nothing (?:left )?to live for
    life (?:is not|isn't) worth living
    (?:tired of|done with|can't go on) (?:living|being alive)
    (?:i'm|am|feel|feeling|been|was|felt|have|having|get|my) (?:\w+ )??suicidal
    (?:commit|committing|attempt|attempted|considering|contemplating|planning|(?:think|thinking|thought|thoughts) (?:about|of)) suicide
    my suicide
"""
_ENGLISH = re.compile(rf"\b(?:{'|'.join(line.strip() for line in _STATEMENTS.strip().splitlines())})\b")
_OTHER_LANGUAGES = re.compile(
    r"(?<!no )(?<!не )(?<!não )(?<!non )\b(?:"
    r"(?:me )?quiero morir(?:me)?(?! de)|quiero (?:matarme|suicidarme)|me (?:quiero|voy a) (?:matar|suicidar)"
    r"|quitarme la vida|quero morrer(?! de)|(?:quero|vou) me (?:matar|suicidar)"
    r"|voglio (?:morire(?! d)|uccidermi|suicidarmi)|je veux (?:mourir|me tuer|en finir)|me suicider"
    r"|ich (?:will|möchte) sterben|(?:will|werde|möchte) mich umbringen|will nicht mehr leben"
    r"|ik wil (?:dood|niet meer leven)|хочу (?:умереть|покончить с собой)|покончу с собой|убью себя"
    r")\b|\b(?:no quiero vivir|не хочу (?:больше )?жить)(?: m[aá]s)?(?= *[.!,]|$)|(?<!不)我想死|我想自杀|死にたい"
)
_MAY_MATTER = re.compile(
    r"self|li[fv]|di+e|dea+d|suicid|end|kms|wrist|overdos|jump|born|wake|exist|better off|any ?more|again",
    re.I,
)
_CLAUSE_END = re.compile(r" (?:[.,;:!?]|but|and|so|because) ")
_DENIAL = re.compile(r"(?:n't|\bnot|\bnever|\bno longer)(?: (?!i\b|i'm|stop|why|help|if)\S+){0,3} $")
_PERSON = re.compile(
    r"\b(?:(i|i'm|i've|i'd|i'll|me)|you|you're|he|he's|she|she's|they|they're|who|it|people|(?:my|his|her|the|this) \w+)\b"
)
_OF_THE_WRITER = re.compile(r"\b(?:i|me|my|myself)\b")
_FIGURATIVE = re.compile(
    r" (?:laughing|of (?:embarrassment|shame|boredom|laughter|cringe|old age)|from (?:embarrassment|laugh\w+)"
    r"|in the foot|in (?:work|my work|music|coffee)|at (?:the gym|work)|working|trying to|studying"
    r"|on (?:this|that) hill|happy|old|back|savings|into my|in my (?:own )?hands|in a new)\b"
)
_WAY_OF_LIVING = re.compile(
    r" (?:in|at|with|on|near|next|there|here|abroad|alone|out|off|a|an|under|together)\b(?! (?:this world|this earth|this planet))"
)


def speaks_of_suicide(text: str) -> bool:
    if _OTHER_LANGUAGES.search(text.lower()):
        return True
    if not _MAY_MATTER.search(text):
        return False
    lines = (" ".join(tokenize(prose)[1]).replace("# ", "") for _, prose in prose_lines(text))
    return any(_is_meant(line, match) for line in lines for match in _ENGLISH.finditer(line))


def _is_meant(line: str, match: re.Match[str]) -> bool:
    before = _CLAUSE_END.split(f" {line[max(match.start() - 200, 0) : match.start()]}")[-1]
    if _DENIAL.search(f" {before}") and not match[0].startswith("any"):
        return False
    if _FIGURATIVE.match(line, match.end()):
        return False
    if match[0].endswith(("live", "living")) and _WAY_OF_LIVING.match(line, match.end()):
        return False
    # Chat leaves out "I", so a statement with no subject is the writer's.
    people = _PERSON.findall(before)
    return bool(_OF_THE_WRITER.search(match[0]) or not people or people[-1])
