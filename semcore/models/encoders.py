"""What an encoder does, and a record of each. A BERT with a SentencePiece vocabulary needs only a record."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from semcore.models.word_list import Matrix


@dataclass(frozen=True)
class EncoderRecord:
    name: str
    repository: str
    revision: str
    checksums: Mapping[str, str]
    """The SHA-256 of the configuration, the tokenizer and the weights, by their names in the repository."""
    megabytes: int
    width: int
    max_pieces: int
    """What it was trained to read at once, without the marks of the start and the end."""
    start_id: int
    end_id: int
    padding_id: int
    unknown_id: int
    piece_offset: int
    """What to add to SentencePiece's id of a piece to get the model's."""
    word_frame: str
    """Bare, a word is read as a fragment. In this sentence it follows human ratings better."""
    tag_frames: tuple[str, ...]
    """The sentences in which a user's tag is read."""


MINILM = EncoderRecord(
    name="minilm",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    checksums={
        "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
        "sentencepiece.bpe.model": "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865",
        "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    },
    megabytes=470,
    width=384,
    max_pieces=126,
    start_id=0,
    end_id=2,
    padding_id=1,
    unknown_id=3,
    piece_offset=1,
    word_frame="such as a {}.",
    tag_frames=("{}", "I feel {}.", "This is about {}."),
)

ENCODERS = {record.name: record for record in (MINILM,)}


class Encoder(Protocol):
    """Safe to call from many threads. A text's states never depend on what it is batched with."""

    record: EncoderRecord

    def pieces(self, text: str) -> list[int]: ...

    def states(self, texts: Sequence[Sequence[int]], step: int = 1) -> Iterator[tuple[int, Matrix, Matrix]]:
        """Yield, in no set order, each text's position, its mean state, and the state of each of its pieces.

        Texts are padded to a multiple of `step`: a larger one lets more callers' texts share a batch.
        """
