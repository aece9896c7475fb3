"""From a model's name, or a vector file's path, to its prepared Space."""

import hashlib
import os
import re
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from semcore.cache import cache_folder, prepared
from semcore.errors import SemcoreError
from semcore.models import downloads
from semcore.models.encoders import ENCODERS, MINILM, EncoderRecord
from semcore.models.space import Space

DEFAULT_MODEL = MINILM.name
GOOGLE_NEWS_WORDS = 200_000
"""The cut that the Semantic Vector Tools use."""

_MODEL_NAME = re.compile(r"[a-z0-9][a-z0-9-]*")
_FORMAT_ENDING = re.compile(r"(\.(bin|txt|vec|kv|model|w2v))?(\.gz)?$", re.IGNORECASE)


def model_name(model: str | os.PathLike[str]) -> str:
    """What replies call a model: its name, or its file's name without the folder and the format."""
    return "-".join(_FORMAT_ENDING.sub("", Path(model).name).split())


def open_space(model: str | os.PathLike[str], limit: int | None = None) -> Space:
    if limit is not None and limit < 1:
        raise SemcoreError(f"The word limit must be at least 1, not {limit}.")
    if record := ENCODERS.get(str(model)):
        from semcore.models.embedded_space import EmbeddedSpace

        return EmbeddedSpace(record, prepared(cache_folder() / f"{record.name}-1", partial(_convert, record)))
    if model == "word2vec":
        source = "word2vec-google-news-300"
        return _vector_space(
            "word2vec", source, limit or GOOGLE_NEWS_WORDS, lambda _: downloads.from_gensim(source)
        )
    if model == "word2vec-sample":
        return _vector_space("word2vec-sample", "nltk", limit, downloads.from_nltk)
    path = Path(model).expanduser()
    if path.is_file():
        if not os.access(path, os.R_OK):
            raise SemcoreError(f"There is no permission to read {model}.")
        status = path.stat()
        version = f"{path.resolve()} {status.st_size} {status.st_mtime_ns}"
        return _vector_space(model_name(path), version, limit, lambda _: path)
    if path.is_dir():
        raise SemcoreError(f"{model} is a folder. Name the vector file inside it.")
    if isinstance(model, str) and _MODEL_NAME.fullmatch(model):
        return _vector_space(model, model, limit, lambda _: downloads.from_gensim(model))
    raise SemcoreError(f"There is no vector file at {model}.")


def _convert(record: EncoderRecord, folder: Path) -> None:
    from semcore.models.encoder_conversion import convert

    convert(record, folder)


def _vector_space(name: str, source: str, limit: int | None, fetch: Callable[[Path], Path]) -> Space:
    def build(folder: Path) -> None:
        from semcore.models.vector_files import convert

        with tempfile.TemporaryDirectory() as scratch:
            convert(fetch(Path(scratch)), folder, limit)

    digest = hashlib.sha256(os.fsencode(f"{source} {limit}")).hexdigest()[:16]
    return Space(name, prepared(cache_folder() / f"vectors-1-{digest}", build))
