"""Variables from installed packages, for when their files are not at hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from semcore.dimensions.ratings import Ratings
from semcore.dimensions.sources import FREQUENCY, LENGTH, NEIGHBOURS, VALENCE

ORIGINS = {
    VALENCE: "the ratings in VADER's lexicon (Hutto & Gilbert 2014), from -4 to 4",
    FREQUENCY: "the Zipf scale of the wordfreq package",
    NEIGHBOURS: "words one letter apart among wordfreq's 40,000 commonest",
    LENGTH: "the number of letters",
}
# About the size of the English Lexicon Project, in which the paper's neighbours were counted.
_LEXICON_SIZE = 40_000
_RAREST_ZIPF = 1.0


class StandIns:
    @cached_property
    def valence(self) -> Ratings:
        from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

        lexicon = SentimentIntensityAnalyzer().lexicon
        return {word: rating for word, rating in lexicon.items() if word.isalpha()}

    @cached_property
    def lexicon(self) -> list[str]:
        """Common words, the commonest first."""
        from wordfreq import top_n_list

        return [word for word in top_n_list("en", _LEXICON_SIZE) if word.isascii() and word.isalpha()]

    def ratings(self, variable: str, words: Sequence[str]) -> Ratings:
        from wordfreq import zipf_frequency

        if variable == VALENCE:
            return self.valence
        if variable == FREQUENCY:
            return {word: zipf_frequency(word, "en", minimum=_RAREST_ZIPF) for word in words}
        if variable == NEIGHBOURS:
            return neighbour_counts(words, self.lexicon)
        return {word: len(word) for word in words}


def neighbour_counts(words: Sequence[str], lexicon: Sequence[str]) -> Ratings:
    """Coltheart's N: how many words of the lexicon differ from each word in exactly one letter."""
    listed = set(lexicon)
    counts = Counter(pattern for word in listed for pattern in _patterns(word))
    return {
        word: sum(counts[pattern] for pattern in _patterns(word.lower()))
        - len(word) * (word.lower() in listed)
        for word in words
    }


def _patterns(word: str) -> Iterator[str]:
    return (f"{word[:at]}*{word[at + 1 :]}" for at in range(len(word)))
