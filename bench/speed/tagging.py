"""Tagging beside sentence-transformers, which only encodes, and beside a plain loop over word vectors."""

import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator

import numpy as np
from gensim.models import KeyedVectors

import semcore
from bench.speed.ratios import Ratio, median_seconds, seconds
from bench.tagging_data import labelled
from bench.words_data import sample_engine, shared
from semcore.models.encoders import MINILM
from semcore.tagging import emotions

MANY = 10_000
_SINGLES = 300
_TIMES_LONGER = 10
_LONG_TEXTS = 100
_CHAT_SETS = ("emotion_goemotions", "valence_tweets", "emotion_tweeteval", "emotion_carer", "emotion_isear")
_LOOP = "a dot product for each word and tag"
_PEER = "sentence-transformers, encoding only"


def measure() -> Iterator[Ratio]:
    messages = list(dict.fromkeys(text for name in _CHAT_SETS for text in labelled(name)[1]))
    short, many = messages[:_SINGLES], messages[_SINGLES : _SINGLES + MANY]
    yield from _on_the_encoder(short, many)
    yield from _on_word_vectors(short, many)


def _on_the_encoder(short: list[str], many: list[str]) -> Iterator[Ratio]:
    engine = semcore.load()
    one, all_of_them = median_seconds(engine.tag, short), seconds(lambda: engine.tag_many(many))
    command, job = (
        [sys.executable, "-m", "bench.speed.encoder_peer"],
        [MINILM.repository, MINILM.revision, short, many],
    )
    theirs = json.loads(subprocess.check_output(command, input=json.dumps(job).encode()))
    yield Ratio("`/tag`, one short message", _PEER, one, theirs[0])
    yield Ratio(f"`tag_many`, {len(many):,} messages", _PEER, all_of_them, theirs[1])


def _on_word_vectors(short: list[str], many: list[str]) -> Iterator[Ratio]:
    engine, loop = sample_engine(), _plain_loop()
    long = [
        " ".join(many[at : at + _TIMES_LONGER]) for at in range(0, _LONG_TEXTS * _TIMES_LONGER, _TIMES_LONGER)
    ]
    for size, texts in (("one short message", short), (f"a text {_TIMES_LONGER} times as long", long)):
        ours = median_seconds(lambda text: engine.tag_many([text], concerns=False), texts)
        theirs = median_seconds(loop, texts)
        yield Ratio(f"Tags on word vectors, without concerns, {size}", _LOOP, ours, theirs)


def _plain_loop() -> Callable[[str], object]:
    vectors = KeyedVectors.load_word2vec_format(
        shared() / "models" / "google-news-sample.bin.gz", binary=True
    )
    tags = [tag for tag in emotions() if tag in vectors]

    def best_tags(text: str) -> list[str]:
        words = [word for word in re.findall(r"[\w']+", text.lower()) if word in vectors]
        scores = {
            tag: max([np.dot(vectors[word], vectors[tag]) for word in words], default=0) for tag in tags
        }
        return sorted(scores, key=scores.__getitem__)[-3:]

    return best_tags
