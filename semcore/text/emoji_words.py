"""What an emoji stands for, since a model reads all that it lacks as the same unknown sign."""


def emoji_meaning(item: str) -> str:
    """The feeling or the thing, for an item of nothing but emoji or emoticons; otherwise empty."""
    if any(map(str.isalnum, item)):
        return ""
    from semcore.text.tokens import plain_words, signs

    names = (signs().get(word, word) for word in dict.fromkeys(plain_words(item)))
    return " ".join(name.removesuffix("_face").replace("_", " ") for name in names if name[0].isalnum())
