"""Convert a user's vector file to the stored form. Damage is refused with its place."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from io import TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import IO, cast

import numpy as np

from semcore.errors import SemcoreError
from semcore.models.downloads import require_gensim
from semcore.models.word_list import VECTORS_FILE, Matrix, save_words
from semcore.progress import report

Entry = tuple[str, Matrix]

_GZIP_MARK = b"\x1f\x8b"
_PICKLE_MARK = b"\x80"
_FASTTEXT_MARK = (793712314).to_bytes(4, "little")
_CONTROL_BYTES = frozenset(range(32)) - frozenset(b"\t\n\r")
_SAMPLE_BYTES = 1 << 16
_WORDS_PER_REPORT = 5_000


class _DamageError(Exception):
    pass


def convert(path: Path, folder: Path, limit: int | None) -> None:
    """Store the first `limit` words of the file. Of a repeated word the first vector counts, as in gensim."""
    words: dict[str, None] = {}
    try:
        with (folder / VECTORS_FILE).open("wb") as stored:
            for number, (word, vector) in enumerate(islice(_entries(path, limit), limit)):
                if number % _WORDS_PER_REPORT == 0:
                    report(f"Reading the model's vectors: {number:,} words")
                if word not in words:
                    words[word] = None
                    stored.write(vector.astype("<f4", copy=False).tobytes())
        if not words:
            raise _DamageError("it holds no vectors")
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise SemcoreError(
            f"{path.name} cannot be read: its compressed data is damaged or cut off after word {len(words)}."
        ) from error
    except _DamageError as damage:
        raise SemcoreError(f"{path.name} cannot be read: {damage}.") from damage
    save_words(folder, list(words))


def _open(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path)) if path.suffix == ".gz" else path.open("rb")


def _entries(path: Path, limit: int | None) -> Iterator[Entry]:
    with _open(path) as stream:
        sample = stream.read(_SAMPLE_BYTES)
        stream.seek(0)
        first_line, _, rest = sample.partition(b"\n")
        header = _header(first_line.decode("utf-8-sig", "replace"))
        if sample.startswith(_GZIP_MARK):
            raise _DamageError("it is compressed, so its name must end in .gz")
        if sample.startswith(_FASTTEXT_MARK):
            raise _DamageError("it is a whole fastText model; use the .vec file that comes with it")
        if sample.startswith(b"PK\x03\x04"):
            raise _DamageError("it is a zip archive; unpack it and name the vector file inside")
        if sample.startswith(_PICKLE_MARK):
            yield from _checked(_saved_by_gensim(path))
        elif header and _is_binary(rest, width=header[1]):
            yield from _checked(_word2vec_binary(path, *header, limit))
        else:
            yield from _text_rows(TextIOWrapper(stream, encoding="utf-8-sig", errors="replace"))


def _header(line: str) -> tuple[int, int] | None:
    fields = line.split()
    if len(fields) == 2 and all(field.isascii() and field.isdigit() for field in fields):
        return int(fields[0]), int(fields[1])
    return None


def _is_binary(after_header: bytes, width: int) -> bool:
    first_vector = after_header.partition(b" ")[2][: 4 * width]
    first_row = after_header.partition(b"\n")[0].decode("utf-8", "replace").split()
    if _trailing_numbers(first_row[1:]) >= min(width, 2):
        return False
    return not (first_vector.isascii() and _CONTROL_BYTES.isdisjoint(after_header))


def _saved_by_gensim(path: Path) -> Iterator[Entry]:
    require_gensim(f"To read {path.name}")
    from gensim.utils import SaveLoad

    try:
        saved = SaveLoad.load(str(path), mmap=None if path.suffix == ".gz" else "r")
        vectors = getattr(saved, "wv", saved)
        return zip(map(str, vectors.index_to_key), vectors.vectors, strict=False)
    except FileNotFoundError as error:
        raise _DamageError(f"its companion file {Path(error.filename).name} is missing") from error
    except Exception as error:
        raise _DamageError(f"gensim could not open it as saved vectors ({error})") from error


def _word2vec_binary(path: Path, count: int, width: int, limit: int | None) -> Iterator[Entry]:
    require_gensim(f"To read {path.name}")
    from gensim.models import KeyedVectors

    try:
        vectors = KeyedVectors.load_word2vec_format(
            str(path.resolve()), binary=True, limit=limit, unicode_errors="replace"
        )
    except (EOFError, MemoryError) as error:
        whole = _count_whole_records(path, width)
        if whole >= count:
            raise _DamageError("it does not fit in memory; set a word limit") from error
        raise _DamageError(f"it ends at word {whole + 1} of the {count} that its header gives") from error
    # gensim leaves an empty slot for each repeated word.
    return (pair for pair in zip(vectors.index_to_key, vectors.vectors, strict=True) if pair[0] is not None)


def _count_whole_records(path: Path, width: int) -> int:
    records = 0
    with _open(path) as stream:
        stream.readline()
        while byte := stream.read(1):
            if byte == b" ":
                records += len(stream.read(4 * width)) == 4 * width
    return records


def _checked(entries: Iterable[Entry]) -> Iterator[Entry]:
    for number, (word, vector) in enumerate(entries, 1):
        if not np.isfinite(vector).all():
            raise _DamageError(f"word {number} has a value that is not a finite number")
        yield word, vector


def _text_rows(lines: Iterable[str]) -> Iterator[Entry]:
    """gensim's text reader gives no line numbers, and fails on a token that holds a space."""
    promised, width, rows, number = None, 0, 0, 0
    for number, raw in enumerate(lines, 1):
        line = raw.replace("\t", " ").strip(" \n")
        if not line:
            continue
        fields = list(filter(None, line.split(" ")))
        if not width:
            if header := _header(line):
                promised, width = header
                continue
            width = _trailing_numbers(fields[1:])
            if not width:
                raise _DamageError(
                    f"line {number} is not a word followed by numbers, in UTF-8 with spaces or tabs between"
                )
        rows += 1
        yield _text_row(fields, width, number)
    if promised is not None and rows < promised:
        raise _DamageError(f"it ends at line {number}, with {rows} of the {promised} words in its header")


def _text_row(fields: list[str], width: int, number: int) -> Entry:
    word = fields[:-width]
    try:
        vector = np.array(fields[-width:], dtype=np.float32)
    except ValueError:
        vector = None
    # A token may hold spaces and digits ("route 66"), but a decimal at its end is one value too many.
    surplus = len(word) > 1 and "." in word[-1] and _is_number(word[-1])
    if vector is None or not word or surplus:
        found = _trailing_numbers(fields[1:])
        if vector is None and len(fields) == width + 1:
            raise _DamageError(f"line {number} has a value that is not a number")
        raise _DamageError(f"line {number} has {found} numbers where the first line calls for {width}")
    if not np.isfinite(vector).all():
        raise _DamageError(f"line {number} has a value that is not a finite number")
    return " ".join(word), vector


def _trailing_numbers(fields: list[str]) -> int:
    return next((n for n, field in enumerate(reversed(fields)) if not _is_number(field)), len(fields))


def _is_number(field: str) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True
