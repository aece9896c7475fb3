"""/sim and /scales."""

from bot.commands.command import Command, Form
from bot.commands.fields import Fields
from bot.commands.guesses import guessed_words
from bot.commands.null import reads_like_sim
from bot.commands.reply import Button, Reply
from bot.commands.request import Request
from bot.commands.word_pair import pair_reply
from bot.commands.word_replies import MAX_ROWS, SCORE_OPTIONS, compared_with, score_arguments, word_reply
from bot.content import Bar, Block, Bold, Code, Note, Row, Span, Table, Text
from bot.formatting import lines
from semcore import SimResult
from semcore.text import counted, signed
from semcore.words import Scale, scales

_EXTREMES = 10


def sim(request: Request) -> Reply:
    if len(pair := guessed_words(request)) == 2 and "scale" not in map(str.lower, pair):
        return pair_reply(request, *pair)
    fields = Fields(request, ("targets", "positive", "negative"), SCORE_OPTIONS)
    result = fields.engine.sim(fields.words("targets"), **score_arguments(fields))
    is_cut = len(result.scores) > MAX_ROWS
    title = result.scale.name.capitalize() if result.scale else "Similarity"
    blocks: list[Block] = [
        Text(Bold(title), "\n", *compared_with(result).spans),
        _table(result, is_cut),
        Text(*_meaning(result)),
    ]
    return word_reply(
        "sim",
        fields,
        result,
        blocks,
        lambda: [("word", "score"), *result.scores.items()],
        is_cut=is_cut,
        buttons=[Button("🎲 Test significance", "null")] if reads_like_sim(request.text) else [],
    )


def _table(result: SimResult, is_cut: bool) -> Table:
    scores = list(result.scores.items())
    longest = max(abs(score) for _, score in scores)
    if is_cut:
        scores.sort(key=lambda pair: -pair[1])
        del scores[_EXTREMES:-_EXTREMES]
    rows: list[Row] = [[word, signed(score), Bar(score / (longest or 1))] for word, score in scores]
    if is_cut:
        rows.insert(_EXTREMES, Note(f"… {counted(len(result.scores) - len(scores), 'word')} in the file …"))
    return Table(rows, "lrl")


def _meaning(result: SimResult) -> list[Span]:
    scale = result.scale
    if result.contrast:
        leaning = f"leans further to “{scale.high}”" if scale else _leaning(result)
        return [f"Above 0, a word {leaning} than ", Code(result.contrast), "; below 0, the reverse."]
    if scale:
        return [f"High scores mean {scale.high}; low ones, {scale.low}. {_agreement(scale, result.model)}"]
    if result.positive and result.negative:
        return ["Above 0, a word is more like the ➕ words; below 0, more like the ➖ words."]
    if result.positive:
        return ["The higher the score, the more a word is like the ➕ words."]
    return ["The lower the score, the more a word is like the ➖ words."]


def _leaning(result: SimResult) -> str:
    return "leans further to the ➕ words" if result.positive else "is less like the ➖ words"


def _agreement(scale: Scale, model: str) -> str:
    measured = {model: scale.r[model]} if model in scale.r else scale.r
    figures = ", ".join(f"{r:.2f} on {name}".removeprefix("0") for name, r in measured.items())
    return f"Against human ratings ({scale.norms}), r = {figures}."


def list_scales(_: Request) -> Reply:
    rows: list[list[Span]] = [
        [Code(name), f": {scale.low} to {scale.high}"] for name, scale in scales().items()
    ]
    example = Text("Use one in /sim or /null:\n", Code(_SCALE_EXAMPLE))
    return Reply([Text(Bold("Named scales")), lines(rows), example], data=list(scales().values()))


_SCALE_EXAMPLE = "/sim birthday, funeral, rainbow, war scale: valence"

COMMANDS = (
    Command(
        "sim",
        "Compare two words, or score words between two sets",
        sim,
        effort="words",
        examples=(
            "/sim angry, furious, satisfied, joyous | good, happy | bad, sad",
            "/sim cat dog",
            _SCALE_EXAMPLE,
            "/sim beer, wine | party, fun | work, duty | contrast: water",
        ),
        details=(
            "Fields: targets | positive | negative. Either set may be empty.\n"
            "scale: a ready-made pair of sets; /scales lists them.\n"
            "contrast: a word to compare each target with.\n"
            "metric: dot (the default) or cosine.\n"
            "Send a file with the command as its caption to score its words; column: picks a table's column."
        ),
        form=Form(
            "words to score | what a high score means | what a low one means",
            lambda alike, others: f"{', '.join(alike)} | {', '.join(others) or 'good, happy | bad, sad'}",
        ),
        reads_files=True,
    ),
    Command("scales", "List the named scales", list_scales, examples=("/scales",), needs_input=False),
)
