"""Train the reader and write its two files in semcore/data/reader.

A larger teacher learns from the labelled texts. The small encoder that ships then learns from the labels and
from the teacher, on many more texts. Each finished stage is saved in build/reader, and is not run again.
"""

import random
from collections.abc import Callable
from pathlib import Path
from statistics import correlation

import torch
from safetensors.numpy import save_file
from safetensors.torch import load_file as load_tensors
from safetensors.torch import save_file as save_tensors
from torch import Tensor

from semcore.tagging.reader.model import ADAPTERS_FILE, BASE, HEADS_FILE, Reader, adapted_encoder
from semcore.text.tokens import plain_words
from training.reader import examples, targets
from training.reader.calibration import calibrate
from training.reader.corpus import Corpus, gather
from training.reader.descent import train
from training.reader.evidence import fit_evidence
from training.reader.network import Network

SEED = 2027
TEACHER = (
    "sentence-transformers/paraphrase-multilingual-mpnet-base-v2",
    "4328cf26390c98c5e3c738b4460a05b95f4911f5",
)
STAGES = Path("build", "reader")

_TEACHER_RANK, _TEACHER_PASSES, _TEACHER_RATE = 32, 2, 1e-3
_RANK, _PASSES, _RATE = 48, 4, 1.2e-3
_CORRECTION_PASSES, _REHEARSED_PER_PASS, _CORRECTION_RATE = 5, 2_400, 3e-4
_TEXTS_FOR_EVIDENCE = 5_000


def main() -> None:
    corpus = gather(random.Random(SEED))
    teacher = _stage("teacher", lambda: _teach(corpus))
    taught = _stage("taught", lambda: _label(corpus, teacher))["outputs"]
    student = _stage("student", lambda: _learn(corpus, taught))
    learned = _stage("corrected", lambda: _correct(corpus, taught, student))
    heads = {name: learned.pop(name).numpy() for name in ("head.weight", "head.bias")}
    ADAPTERS_FILE.parent.mkdir(exist_ok=True)
    halves = {name: part.half() if part.is_floating_point() else part.int() for name, part in learned.items()}
    save_tensors(halves, ADAPTERS_FILE)
    reader = Reader(adapted_encoder(ADAPTERS_FILE, STAGES), heads)
    heads |= fit_evidence(reader, random.Random(SEED).sample(corpus.texts, _TEXTS_FOR_EVIDENCE), SEED)
    heads |= calibrate(reader, corpus.held_back)
    save_file(heads, HEADS_FILE)
    rated = corpus.held_back.ratings
    read = [reading.valence for reading in reader.read([plain_words(row.text) for row in rated])]
    print(f"Valence on held-back ratings: r = {correlation(read, [row.valence or 0 for row in rated]):.2f}")


def _stage(name: str, run: Callable[[], dict[str, Tensor]]) -> dict[str, Tensor]:
    file = STAGES / f"{name}.safetensors"
    if not file.exists():
        torch.manual_seed(SEED)
        STAGES.mkdir(parents=True, exist_ok=True)
        save_tensors(run(), file)
    return load_tensors(file)


def _teach(corpus: Corpus) -> dict[str, Tensor]:
    teacher, texts = Network(*TEACHER, _TEACHER_RANK), corpus.texts[: len(corpus.labelled)]
    teacher.adapt_tokens_of(texts)
    passes = [range(len(texts))] * _TEACHER_PASSES
    train(teacher, texts, targets.from_labels(corpus.labelled), passes, _TEACHER_RATE, random.Random(SEED))
    return teacher.learned()


def _label(corpus: Corpus, learned: dict[str, Tensor]) -> dict[str, Tensor]:
    teacher = Network(*TEACHER, _TEACHER_RANK)
    teacher.adapt_tokens_of(corpus.texts[: len(corpus.labelled)])
    teacher.restore(learned)
    return {"outputs": teacher.read(corpus.texts)}


def _learn(corpus: Corpus, taught: Tensor) -> dict[str, Tensor]:
    """Each pass has all the labelled texts, and its own share of the others."""
    student, labelled = Network(BASE.repository, BASE.revision, _RANK), len(corpus.labelled)
    student.adapt_tokens_of(corpus.texts[:labelled])
    passes = [[*range(labelled), *range(labelled + at, len(taught), _PASSES)] for at in range(_PASSES)]
    wanted = targets.with_teacher(targets.from_labels(corpus.labelled), taught)
    train(student, corpus.texts, wanted, passes, _RATE, random.Random(SEED))
    return student.learned()


def _correct(corpus: Corpus, taught: Tensor, learned: dict[str, Tensor]) -> dict[str, Tensor]:
    """A short round on the kinds of text that the student got wrong, among others so that it keeps those."""
    student, labelled = Network(BASE.repository, BASE.revision, _RANK), len(corpus.labelled)
    student.adapt_tokens_of(corpus.texts[:labelled])
    student.restore(learned)
    new, chance = examples.corrections(), random.Random(SEED)
    rehearsed = targets.with_teacher(targets.from_labels(corpus.labelled), taught)
    wanted = rehearsed.joined(targets.from_labels(new))
    texts = [*corpus.texts, *(example.text for example in new)]
    passes = [
        [*chance.sample(range(len(taught)), _REHEARSED_PER_PASS), *range(len(taught), len(texts))]
        for _ in range(_CORRECTION_PASSES)
    ]
    train(student, texts, wanted, passes, _CORRECTION_RATE, chance)
    return student.learned()


if __name__ == "__main__":
    main()
