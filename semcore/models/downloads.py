"""Named word vectors, through the downloaders of the packages that publish them."""

import shutil
import sys
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path

from semcore.errors import SemcoreError
from semcore.models.encoders import ENCODERS


def require_gensim(purpose: str) -> None:
    if find_spec("gensim") is None:
        raise SemcoreError(
            f"{purpose}, EmpathyBot needs gensim, which is not installed with Python 3.14 or newer. "
            "Use Python 3.13, the default model, or a vector file in text form."
        )


def from_gensim(name: str) -> Path:
    require_gensim(f"To download {name}")
    from gensim import downloader

    try:
        # gensim draws its progress bar on stdout, which belongs to the reply.
        with redirect_stdout(sys.stderr):
            published = downloader.info()["models"]
            if name in published:
                # gensim never gets past what an interrupted download of its own leaves here.
                shutil.rmtree(Path(downloader.BASE_DIR, f"{name}_tmp"), ignore_errors=True)
                return Path(downloader.load(name, return_path=True))
    except Exception as error:
        raise SemcoreError(
            f"There is no file named {name}, and gensim-data could not supply a model of that name "
            f"({type(error).__name__}). Check the name and the connection, or give a vector file's path."
        ) from error
    names = ", ".join([*ENCODERS, "word2vec", "word2vec-sample", *(n for n in published if n[0] != "_")])
    raise SemcoreError(f"There is no model or file named {name}. The named models are: {names}.")


def from_nltk(scratch: Path) -> Path:
    import nltk

    try:
        nltk.download("word2vec_sample", download_dir=str(scratch), quiet=True, raise_on_error=True)
    except Exception as error:
        raise SemcoreError(
            "The model word2vec-sample could not be downloaded from NLTK's data server. "
            "Check the connection and try again, or give a vector file's path."
        ) from error
    return scratch / "models" / "word2vec_sample" / "pruned.word2vec.txt"
