"""Chat text to tokens: each as it was typed, and as the plain lower-case word or sign that it stands for."""

import html
import re
import unicodedata
from functools import cache
from itertools import product

import regex

from semcore.data import data_file
from semcore.text.default_tags import emotions
from semcore.text.lexicon import lexicon

HASH = "#"
"""Stands before the words of a hashtag."""
PUNCTUATION = frozenset(".,;:!?()-") | {HASH}
SENTENCE_ENDS = frozenset(".!?")

_MAX_WORD = 40
_MAX_STRETCHES = 4
_UNKNOWN_RARITY = 9.0
_CODE_BLOCK = regex.compile(r"```.*?```", regex.DOTALL)
_NOT_PROSE = regex.compile(
    r"""(?<!\w)`[^`\n]+` | (?:https?://|\bwww\.|\bt\.me/)\S+ | \bRT\ (?=@)
      | (?<![\w.+-])[\w.+-]{0,64}@\w+(?:\.\w+)*:?
      | (?<![\w.-])(?:[\w-]{1,63}\.){1,4}(?:com|org|net|edu|gov|io|ly|co\.uk)\b(?:/\S*)?""",
    regex.VERBOSE,
)
_ENTITY = re.compile(r"&#?\w{1,32};")
_SURPLUS_MARKS = regex.compile(r"(?<=\p{M}{8})\p{M}+")
_MAY_HOLD_NON_PROSE = re.compile(r"[`@/]|\.\w")
_SAME_MARKS = str.maketrans(
    dict.fromkeys("’‘ʼ´`′", "'")
    | dict.fromkeys("—–", " - ")
    | {"。": ". ", "।": ". ", "、": ", ", "؟": "?", "،": ","}
    # Invisible marks, and two ligatures that NFKC would spell out as whole phrases.
    | dict.fromkeys("\u200b\u00ad\ufeff\u2060\ufe0f\ufdfa\ufdfb", "")
)
_EMOJI_VARIANTS = regex.compile(r"[\p{Variation_Selector}\p{Emoji_Modifier}]")
_STRETCH = regex.compile(r"(\p{L})\1{2,}|(?<=\p{L}{2})(\p{L})\2$")
_DRAWN = re.compile(r"^face_|(?:ing|ed|y|mouth)_face|hand(?:s|_|$)|finger|_mark")
_LAUGHTER = regex.compile(r"a?(?:h+[ae]+){2,}h*|(?:ja){2,}j?|lo+l(?:o+l)*z?")
_HASHTAG_PARTS = regex.compile(r"\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{Lu}+(?!\p{Ll})|\d+")
_AUXILIARIES = "ai are ca could did does do had has have is must need should was were wo would"
_BROKEN_CONTRACTION = re.compile(
    rf"""\b({"|".join(_AUXILIARIES.split())})(?: n'?t|n[ ;"]t|'nt|n' t|n 't)\b(?!-)""", re.IGNORECASE
)
_MAY_BREAK_CONTRACTION = re.compile(r"""[ ;"'][nN]?'?[tT]\b""")
_RESPELLINGS = {f"{verb}nt": f"{verb}n't" for verb in _AUXILIARIES.split()} | {
    "cannot": "can't", "dnt": "don't", "im": "i'm", "ive": "i've", "youre": "you're", "theyre": "they're",
    "thats": "that's", "whats": "what's", "hes": "he's", "shes": "she's", "shouldve": "should've",
    "soo": "so", "noo": "no", "nvr": "never", "u": "you", "nt": "not", "dosent": "doesn't",
    "dosen't": "doesn't", "doesent": "doesn't", "dident": "didn't", "wasent": "wasn't", "isent": "isn't",
    "havnt": "haven't", "cudnt": "couldn't", "wudnt": "wouldn't", "cnt": "can't", "ddnt": "didn't",
}  # fmt: skip


def prose_lines(text: str) -> list[tuple[str, str]]:
    """Each line outside code blocks, as typed and without its links, mentions and inline code."""
    lines = (_CODE_BLOCK.sub(" ", text) if "```" in text else text).splitlines()
    return [(line, _prose(line)) for line in map(str.strip, lines) if line]


def tokenize(prose: str) -> tuple[list[str], list[str]]:
    """Two lists of one length: the tokens as typed, and in plain form."""
    typed: list[str] = []
    words: list[str] = []
    plain = _plain_forms()
    for token in _token_pattern(prose.isascii()).findall(prose):
        if word := plain.get(token.lower()):
            typed.append(token)
            words.append(word)
        else:
            parts = _read_unusual(token)
            typed += [token] * len(parts)
            words += parts
    return typed, words


def plain_words(text: str) -> list[str]:
    return [word for _, prose in prose_lines(text) for word in tokenize(prose)[1]]


@cache
def signs() -> dict[str, str]:
    """Each emoji and emoticon that expresses a feeling, in plain form, with its default tag."""
    return {sign.lower(): emotion.tag for emotion in emotions().values() for sign in emotion.signs}


def _prose(line: str) -> str:
    line = _ENTITY.sub(lambda entity: html.unescape(entity[0]), line)
    if _MAY_HOLD_NON_PROSE.search(line):
        line = _NOT_PROSE.sub(" ", line)
    if not line.isascii() or "`" in line:
        # Normalising takes quadratic time in a pile of combining marks.
        line = unicodedata.normalize("NFKC", _SURPLUS_MARKS.sub("", line.translate(_SAME_MARKS)))
    return _BROKEN_CONTRACTION.sub(r"\1n't", line) if _MAY_BREAK_CONTRACTION.search(line) else line


@cache
def _token_pattern(for_ascii: bool) -> re.Pattern[str] | regex.Pattern[str]:
    """Only `regex` knows Unicode's classes, but `re` is twice as fast."""
    emoticons = [sign for emotion in emotions().values() for sign in emotion.signs if sign.isascii()]
    # "(see above):" holds no frown, so only an emoticon that starts with its eyes may touch a word.
    faces = "|".join(
        ("" if face[0] in ":;<" else r"(?<!\S)") + re.escape(face) + "+"
        for face in sorted(emoticons, key=len, reverse=True)
    )
    letter, digit, mark = ("a-zA-Z", "0-9", "") if for_ascii else (r"\p{L}", r"\p{N}", r"\p{M}")
    pattern = rf"""(?x)(?=\S)(?:
            [a-zA-Z]{{1,{_MAX_WORD}}}+(?=[ ,!?]|$|\.[ .]|\.$)
          | (?:{faces})(?!\w)
          | \#\w{{1,{2 * _MAX_WORD}}}
          | \d{{1,9}}(?:[.,:]\d{{1,9}}){{1,4}}
          | [{letter}{digit}][{letter}{digit}{mark}]{{0,{_MAX_WORD}}}(?:'[{letter}]{{1,9}}){{0,2}}
          | \.+ | [,;:!?()] | (?<!\w)-+ | -+(?!\w))"""
    if for_ascii:
        return re.compile(pattern)
    return regex.compile(rf"{pattern} | \p{{Regional_Indicator}}{{1,2}} | (?=\p{{Extended_Pictographic}})\X")


@cache
def _plain_forms() -> dict[str, str]:
    usual = (word for word in lexicon().rarity if not _LAUGHTER.fullmatch(word) and not _is_stretched(word))
    mended = {typed: word for word, slips in data_file("misspellings").items() for typed in slips.split()}
    return {word: word for word in (*usual, *signs(), *PUNCTUATION)} | _RESPELLINGS | mended


def _is_stretched(word: str) -> bool:
    return any(match[1] for match in _STRETCH.finditer(word))


def _read_unusual(token: str) -> list[str]:
    if token[0] == HASH:
        parts = (word for part in _HASHTAG_PARTS.findall(token) for word in _split_run(part.lower()))
        return [HASH, *parts]
    word = token.lower()
    if word[0].isalnum() and word.rstrip(word[-1]) + word[-1] not in signs():
        return [_unstretch(word)]
    if word.isascii():
        return [word.rstrip(word[-1]) + word[-1]]
    return _read_emoji(word)


def _unstretch(word: str) -> str:
    """Of all ways to shorten the stretched letters to one or two, the commonest word."""
    if _LAUGHTER.fullmatch(word):
        return "lol" if word[0] == "l" else "haha"
    stretches = list(_STRETCH.finditer(word))[:_MAX_STRETCHES]
    if not stretches:
        return word
    candidates = []
    for lengths in product((2, 1), repeat=len(stretches)):
        candidate = word
        for stretch, length in reversed(list(zip(stretches, lengths, strict=True))):
            candidate = candidate[: stretch.start() + length] + candidate[stretch.end() :]
        candidates.append(_RESPELLINGS.get(candidate, candidate))
    return min(candidates, key=lambda candidate: lexicon().rarity.get(candidate, _UNKNOWN_RARITY))


def _split_run(run: str) -> list[str]:
    """The likeliest words in letters typed without spaces; the run itself if it is likelier a name."""
    plain, rarity = _plain_forms(), lexicon().rarity
    whole = plain.get(run) or _unstretch(run)
    if whole in plain:
        return [whole]
    best: list[tuple[float, list[str]]] = [(0.0, [])]
    for end in range(1, len(run) + 1):
        splits = [
            (best[start][0] + rarity.get(word, _UNKNOWN_RARITY), [*best[start][1], word])
            for start in range(end)
            if (word := plain.get(run[start:end])) and (end - start > 1 or word in "ai")
        ]
        best.append(min(splits, default=(float("inf"), [])))
    cost, words = best[-1]
    return words if cost < 1.3 * len(run) else [whole]


def _read_emoji(token: str) -> list[str]:
    """A feeling's sign stays a sign. Any other emoji stands for the thing that it shows."""
    bare = _EMOJI_VARIANTS.sub("", token)
    for form in (bare, bare[0]):
        if form in signs():
            return [form]
    import emoji

    known = emoji.EMOJI_DATA.get(bare) or emoji.EMOJI_DATA.get(token)
    name = known["en"].strip(":").lower() if known and bare not in "©®™" else ""
    # The name of a face or a gesture says how it is drawn, and not what it means.
    return [name] if name and not _DRAWN.search(name) else []
