"""A tagged text, said back in one sentence."""

import tomllib
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from bot.commands.reply import Button, Reply, say
from bot.content import Code, Span, Text
from semcore import TagResult
from semcore.tagging import emotions

OTHERS, NO_FEELING = "others", "none"
"""The choices of the "Not quite" buttons, beside the tags."""
LIKELY = 0.5

_OTHERS_OFFERED = 5
_PLEASANT = 0.2
_WHY = Button("🔍 Why?", "tag")
# With a chat's own tags, a request may well be a text to tag.
_TALK_BESIDE_OWN_TAGS = ("bot-hello", "bot-what", "bot-who", "bot-data")


def small_talk(result: TagResult, text: str) -> Reply | None:
    """The answer to a greeting, or to a question about the bot."""
    answers = _phrases()["talk"].get(result.intent)
    is_answered = answers and (result.families or result.intent in _TALK_BESIDE_OWN_TAGS)
    return say(_one_of(answers, text)) if is_answered else None


def said_back(result: TagResult, text: str, is_forwarded: bool) -> Reply:
    if not result.families:
        best: list[Span] = ["That sounds most like ", Code(result.top[0][0]), "."]
        return Reply(
            [Text(*best) if result.clear else Text("None of these tags fits that.")],
            buttons=[_WHY],
            data=result,
        )
    sentence = _one_of(_sentences(result, is_forwarded), text).format(*map(_state, result.feelings))
    if result.clear and is_good_news(result) and _chance(result, result.feelings[0]) >= LIKELY:
        sentence += f" {emotions()[result.feelings[0]].emoji}"
    buttons = [_WHY] if is_forwarded else [Button("Not quite", "tag", choice=OTHERS), _WHY]
    return Reply([Text(sentence)], buttons=buttons, data=result)


def is_good_news(result: TagResult) -> bool:
    return result.valence > _PLEASANT and all(emotions()[tag].valence > 0 for tag in result.feelings)


def other_feelings(result: TagResult) -> Reply:
    said = result.feelings[:1] if len(result.feelings) == 1 else ()
    ranked = [tag for tag in sorted(result.scores, key=lambda tag: -result.scores[tag]) if tag not in said]
    choices = [Button(tag, "tag", choice=tag) for tag in ranked[:_OTHERS_OFFERED]]
    buttons = [*choices, Button("none of these", "tag", choice=NO_FEELING)]
    return Reply([Text("Thanks for saying so. Is one of these closer?")], buttons=buttons, replaces=True)


def corrected(tag: str | None, is_in_diary: bool) -> Reply:
    sentence = (
        f"Thank you for putting me right: you're {_state(tag)}."
        if tag
        else "Thank you. You know best how you feel."
    )
    diary = " Your diary has it that way now." if tag else " I have left it out of your diary."
    return Reply([Text(sentence + diary * is_in_diary)], replaces=True)


def _sentences(result: TagResult, is_forwarded: bool) -> Sequence[str]:
    phrases = _phrases()
    if not result.feelings:
        return phrases["unclear"]["forwarded" if is_forwarded else "own"]
    first, is_two = result.feelings[0], len(result.feelings) > 1
    is_likely = max(_chance(result, tag) for tag in result.feelings) >= LIKELY
    if is_forwarded:
        frame = "forwarded-both" if is_two else "forwarded" if is_likely else "forwarded-unsure"
    elif is_two:
        frame = "both" if is_likely else "both-unsure"
    elif result.is_probability and result.scores[first] >= LIKELY:
        return phrases["feelings"][first]["sure"]
    else:
        frame = "likely" if is_likely else "unsure"
    return phrases["frames"][frame]


def _chance(result: TagResult, tag: str) -> float:
    return result.families[emotions()[tag].family]


def _state(tag: str) -> str:
    return _phrases()["feelings"][tag].get("state", tag)


def _one_of(sentences: Sequence[str], text: str) -> str:
    """By the text, so that an answer which is repeated after a crash is the same."""
    return sentences[zlib.crc32(text.encode(errors="replace")) % len(sentences)]


@cache
def _phrases() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
