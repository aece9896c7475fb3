"""One pass of an encoder gives a passage's vector and, from the same states, each word's in its context."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from semcore.models.encoders import Encoder
from semcore.models.word_list import Matrix
from semcore.progress import still_working

_PADDING_STEP = 8


def word_states(
    encoder: Encoder, passages: Sequence[Sequence[tuple[int, str]]]
) -> Iterator[tuple[int, Matrix, Matrix, list[int]]]:
    """In no set order: each passage's position, its mean state, its words' states, and their positions."""
    pieces = [{at: own for at, text in words if (own := encoder.pieces(text))} for words in passages]
    for at, whole, states in encoder.states([[*chain(*own.values())] for own in pieces], _PADDING_STEP):
        still_working()
        lengths = np.array([*map(len, pieces[at].values())], np.intp)
        sums = np.add.reduceat(states, lengths.cumsum() - lengths) if len(states) else states
        yield at, whole, np.divide(sums, lengths[:, None], dtype=np.float32), list(pieces[at])
