"""/null."""

import re
from typing import Any

from bot.commands.command import Command, Form
from bot.commands.fields import Fields
from bot.commands.grammar import SLOT
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.commands.word_replies import MAX_ROWS, SCORE_OPTIONS, compared_with, score_arguments, word_reply
from bot.content import Block, Bold, Code, Note, Row, Span, Table, Text
from bot.formatting import lines, word_list
from semcore import NullResult
from semcore.tables import Rows
from semcore.text import counted, p_text, signed
from semcore.words import ALPHA, is_part_of_speech

_LATER_FIELDS = ("positive", "negative", "template", "pos")
_STARTS_WITH_SCORES = re.compile(r"\s*(scores? ?[:=]|[-+−]?(\d*\.|0,)\d+\.?(?![^\s,，|;]))", re.IGNORECASE)
_LOWEST_SHOWN = 20
_TARGETS_NAMED = 10


def null(request: Request) -> Reply:
    # Ready-made scores at the start take the targets' place, so that the sets still come second and third.
    scores_first = _STARTS_WITH_SCORES.match(request.text) and not request.attachment
    first, other = ("scores", "targets") if scores_first else ("targets", "scores")
    fields = Fields(request, (first, *_LATER_FIELDS), (other, "tail", *SCORE_OPTIONS))
    scores = fields.numbers("scores")
    template, pos = fields.text("template"), fields.choice("pos")
    if (
        not pos
        and (typed := fields.choice("template"))
        and not SLOT.search(typed)
        and is_part_of_speech(typed)
    ):
        template, pos = None, typed
    result = fields.engine.null(
        fields.words("targets"),
        template=template,
        pos=pos,
        scores=scores,
        tail=fields.choice("tail") or "positive",
        **score_arguments(fields),
    )
    fields.notes += _cautions(result, bool(scores))
    is_cut = len(result.p) > MAX_ROWS
    title = f"Significance: {result.scale.name}" if result.scale else "Significance"
    blocks: list[Block] = [
        Text(Bold(title), "\n", *compared_with(result).spans),
        _table(result, is_cut),
        _verdict(result),
        _method(result),
    ]
    return word_reply("null", fields, result, blocks, lambda: _csv_rows(result), is_cut=is_cut)


def reads_like_sim(text: str) -> bool:
    """Whether the text of a /sim has the same fields here, where a lone $ or a leading decimal is no word."""
    return not SLOT.search(text) and not _STARTS_WITH_SCORES.match(text)


def _name(target: Any) -> str:
    return target if isinstance(target, str) else f"{target:g}"


def _table(result: NullResult, is_cut: bool) -> Table:
    shown = sorted(result.p, key=result.p.__getitem__)[:_LOWEST_SHOWN] if is_cut else list(result.p)
    columns = 5 if len(result.p) > 1 else 4
    rows: list[Row] = [
        [
            _name(target),
            signed(result.scores[target]),
            signed(result.z[target], 1),
            p_text(result.p[target]),
            p_text(result.p_holm[target]),
        ][:columns]
        for target in shown
    ]
    if is_cut:
        rows.append(Note(f"… {len(result.p) - len(shown):,} more in the file"))
    return Table(rows, "lrrrr"[:columns], ("", "score", "z", "p", "Holm")[:columns])


def _verdict(result: NullResult) -> Text:
    firm = [target for target, p in result.p_holm.items() if p < ALPHA]
    weak = [target for target, p in result.p.items() if p < ALPHA <= result.p_holm[target]]
    others = [target for target, p in result.p.items() if p >= ALPHA]
    tests = counted(result.tests, "test")
    groups = (
        (firm, "Significant", " (p < .05)" if result.tests == 1 else f", even allowing for {tests} (Holm)"),
        (weak, "Only the plain p is under .05", f", not the one that allows for {tests} (Holm)"),
        (others, "Not significant", ""),
    )
    return lines(
        [Bold(verdict), f"{detail}: ", word_list(map(_name, targets), _TARGETS_NAMED)]
        for targets, verdict, detail in groups
        if targets
    )


def _method(result: NullResult) -> Text:
    high, low = (result.scale.high, result.scale.low) if result.scale else ("the ➕ words", "the ➖ words")
    toward = {
        "positive": f"at least as high (one tail, toward {high})",
        "negative": f"at least as low (one tail, toward {low})",
        "both": "at least as far out, doubled (both tails)",
    }[result.tail]
    pool: list[Span] = [f"N = {result.pool_size:,} {result.word_class}"]
    if result.template not in (None, "$") and result.fits_template and result.pos:
        pool += [" that fit ", Code(result.template or "")]
    compared = (
        f"{result.distribution.size:,} differences between two of them" if result.contrast else "their scores"
    )
    return Text(
        *pool, ", such as ", word_list(result.examples), f". p is the share of {compared} that are {toward}."
    )


def _cautions(result: NullResult, has_scores: bool) -> list[list[Span]]:
    notes: list[list[Span]] = []
    if not result.fits_template:
        notes.append(
            ["The $ in ", Code(result.template or ""), f" does not seem to take {result.word_class}."]
        )
    in_sets = set(map(str.lower, result.positive + result.negative))
    if circular := [name for name in map(_name, result.p) if name.lower() in in_sets]:
        named = word_list(circular, _TARGETS_NAMED)
        notes.append(
            ["Also among the ➕ or ➖ words, which inflates the score and its significance: ", named]
        )
    if result.other_class:
        named = word_list(result.other_class, _TARGETS_NAMED)
        notes.append([f"Not {result.word_class}, so the pool is a rough yardstick for: ", named])
    if result.tail == "positive":
        opposite = [_name(target) for target, p in result.p.items() if p > 1 - ALPHA / 2]
        if opposite:
            named = word_list(opposite, _TARGETS_NAMED)
            notes.append(
                ["Far out in the other tail: ", named, ". To test either way, add ", Code("tail: both")]
            )
    if has_scores:
        notes.append(
            ["Ready-made scores are only meaningful if they come from the same word sets and model."]
        )
    return notes


def _csv_rows(result: NullResult) -> Rows:
    setting = (result.tail, result.pool_size, result.word_class, result.template, result.contrast)
    yield ("target", "score", "z", "p", "p_holm", "tail", "pool_size", "pool", "template", "contrast")
    for target, score in result.scores.items():
        yield (target, score, result.z[target], result.p[target], result.p_holm[target], *setting)


COMMANDS = (
    Command(
        "null",
        "Test whether a word's score is unusual",
        null,
        effort="words",
        examples=(
            "/null beer, coffee, wine | hungover, tired, drunk | awake, alert",
            "/null tipsy, sleepy, tall | hungover, tired, drunk | awake, alert | I am $",
            "/null celebrate, steal scale: valence tail: both template: They want to $",
            "/null scores: 0.21 | tired, drunk | awake, alert | I am $",
        ),
        details=(
            "Fields: targets | positive | negative | template | pos. The last two are optional.\n"
            "template: a sentence with one $ where the word goes; $ alone means any word.\n"
            "pos: noun, adjective, verb, adverb or a Penn tag; else the template or the targets decide.\n"
            "scores: ready-made scores to test.\n"
            "tail: positive (the default), negative or both.\n"
            "scale:, contrast:, metric: and column: work as in /sim."
        ),
        form=Form(
            "words to test | what a high score means | what a low one means",
            lambda alike, others: f"{', '.join(alike)} | {', '.join(others) or 'good, happy | bad, sad'}",
        ),
        reads_files=True,
    ),
)
