"""/weat."""

from statistics import fmean

from bot.commands.command import Command, Form
from bot.commands.fields import Fields
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.commands.word_replies import word_reply
from bot.content import Block, Bold, Span, Table, Text
from bot.formatting import lines, word_list
from semcore import WeatResult
from semcore.tables import Rows
from semcore.text import counted, p_text, signed
from semcore.words import ALPHA

_ROLES = ("x", "y", "a", "b")
_WORDS_SHOWN = 5
# Cohen's bands.
_SIZES = ((0.8, "a large"), (0.5, "a medium"), (0.2, "a small"), (0, "a negligible"))
_CAVEAT = "This reflects the model's training text, stereotypes included."


def weat(request: Request) -> Reply:
    fields = Fields(request, _ROLES)
    result = fields.engine.weat(*map(fields.words, _ROLES))
    sets: list[list[Span]] = [
        [f"{role} ({len(words):,}): ", word_list(words, _WORDS_SHOWN)]
        for role, words in zip("XYAB", (result.x, result.y, result.a, result.b), strict=True)
    ]
    figures = [
        ["effect size d", signed(result.effect_size, 2)],
        ["p, one-sided", p_text(result.p)],
        ["X: mean A − B", signed(fmean(result.x.values()))],
        ["Y: mean A − B", signed(fmean(result.y.values()))],
    ]
    blocks: list[Block] = [
        lines([[Bold("Association test (WEAT)")], *sets]),
        Table(figures, "lr"),
        Text(*_verdict(result)),
        Text(f"{_method(result)} {_CAVEAT}"),
    ]
    return word_reply("weat", fields, result, blocks, lambda: _csv_rows(result))


def _verdict(result: WeatResult) -> list[Span]:
    size = next(words for least, words in _SIZES if abs(result.effect_size) >= least)
    if result.effect_size < 0:
        return [
            f"X leans to B more than Y does: {size} effect, but ",
            Bold("the reverse of the one tested"),
            ". Swap A and B to test it.",
        ]
    outcome = "significant" if result.p < ALPHA else "not significant"
    return [f"X leans to A more than Y does: {size} effect, and ", Bold(outcome), " at .05."]


def _method(result: WeatResult) -> str:
    splits = counted(result.permutations, "split")
    if not result.exact:
        return f"p is estimated from {splits} of the targets, drawn with a fixed seed."
    too_few = " With so few, it cannot fall under .05: add targets." * (1 / result.permutations >= ALPHA)
    return f"p is exact, over all {splits} of the targets.{too_few}"


def _csv_rows(result: WeatResult) -> Rows:
    yield ("word", "set", "association", "effect_size", "p")
    for role, scores in (("X", result.x), ("Y", result.y)):
        for word, score in scores.items():
            yield (word, role, score, result.effect_size, result.p)
    for role, words in (("A", result.a), ("B", result.b)):
        for word in words:
            yield (word, role, None, result.effect_size, result.p)


def _form(alike: list[str], others: list[str]) -> str:
    half = (len(alike) + 1) // 2
    fields = (alike[:half], alike[half:] or ["people"], others or ["good", "happy"], ["bad", "sad"])
    return " | ".join(map(", ".join, fields))


COMMANDS = (
    Command(
        "weat",
        "Test two groups of words for a bias",
        weat,
        effort="words",
        examples=(
            "/weat rose, tulip, daisy, orchid | wasp, spider, moth, mosquito | love, peace | filth, agony",
        ),
        details=(
            "Fields: x | y | a | b, two sets of targets and then two sets of attributes.\n"
            "Caliskan's test asks whether X leans to A, and away from B, more than Y does.\n"
            "Eight or more words in each set give a steadier answer."
        ),
        form=Form("one group | another | what the first may lean to | what the second may", _form),
    ),
)
