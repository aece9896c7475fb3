"""/sim with two words and nothing else."""

from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.content import Bold, Code, Text
from bot.formatting import footer

_YARDSTICK_WORDS, _COMMON_WORDS = 200, 20_000
_ALMOST_THE_SAME = 0.75
_BANDS = ((0.99, "closely related"), (0.93, "related"), (0.75, "loosely related"), (0, "not really related"))


def pair_reply(request: Request, first: str, second: str) -> Reply:
    """How high a cosine is depends on the model, so it is set beside those of other words."""
    engine = request.engine()
    result = engine.sim([first], [second], metric="cosine")
    (cosine,) = result.scores.values()
    listed = engine.space.vocabulary.words[:_COMMON_WORDS]
    others = [word for word in listed[:: len(listed) // _YARDSTICK_WORDS + 1] if word not in (first, second)]
    cosines = engine.sim(others, [second], metric="cosine").scores.values() if others else ()
    share = sum(other < cosine for other in cosines) / max(len(cosines), 1)
    band = next(words for least, words in _BANDS if share >= least)
    verdict = Bold("very close in meaning" if cosine >= _ALMOST_THE_SAME else band)
    return Reply(
        [
            Text(Code(first), " and ", Code(second), " are ", verdict, f": similarity {cosine:.2f}."),
            Text(
                "1 is the same meaning, and 0 is no relation. ",
                *(Code(first), " is nearer to ", Code(second), f" than {min(share, 0.99):.0%} of words are."),
            ),
            footer(result),
        ],
        data=result,
    )
