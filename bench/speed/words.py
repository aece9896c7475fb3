"""The word tools beside their peers.

WEFE needs an older numpy, so it runs in the interpreter that WEFE_PYTHON names. LARGE_VECTORS names a vector
file of about 343,000 words; without it, that many vectors are mixed from the sample's.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np
from gensim.models import KeyedVectors
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from textblob.en import tag as tag_sentence

import semcore
from bench.speed.ratios import Ratio, median_seconds
from bench.words_data import category_members, sample_engine
from semcore.text.offensive import is_offensive
from semcore.text.parts_of_speech import is_ordinary
from semcore.words.neighbours import spelling
from semcore.words.significance.pool import ordinary_words
from semcore.words.weat import PERMUTATIONS

_ORIGINAL_DRAWS = 500
_LARGE_WORDS = 343_000
_WEAT_SET = 20
# WEFE takes several minutes for 10,000, so it is given a twentieth of the work, and no allowance for that.
_WEFE_PERMUTATIONS = 500

draw = random.Random(0)


def measure() -> Iterator[Ratio]:
    engines = [semcore.load(), sample_engine()]
    for engine in engines:
        engine.prepare()
    words = [word for word in engines[0].space.vocabulary.words if is_ordinary(word)]
    words = [word for word in words if word in engines[1].space.vocabulary.index]
    for engine in engines:
        yield from _null(engine, words)
        yield from _cluster(engine, words)
    yield _near(engines[1], words, "")
    yield _near_large(engines[1], words)
    yield from _weat(engines, words)


def _keyed(engine: semcore.Engine) -> KeyedVectors:
    listed = engine.space.word_list
    keyed = KeyedVectors(listed.matrix.shape[1])
    keyed.add_vectors(list(listed.words), np.array(listed.matrix))
    return keyed


def _null(engine: semcore.Engine, words: list[str]) -> Iterator[Ratio]:
    keyed = _keyed(engine)

    def questions(templates: list[str]) -> list[tuple]:
        picks = (draw.sample(words, 8) for _ in templates)
        return [(w[:3], w[3:6], w[6:], template) for w, template in zip(picks, templates, strict=True)]

    def ours(question: tuple) -> object:
        return engine.null(*question[:3], template=question[3], pos="JJ")

    def ours_afresh(question: tuple) -> object:
        # Templates of one class share a pool, which a new template must not find ready.
        ordinary_words(engine.space).pool.cache_clear()
        return ours(question)

    def plain(question: tuple) -> object:
        targets, positive, negative, template = question
        at = template.split().index("$")

        def score(word: str) -> float:
            high = np.mean([np.dot(keyed[word], keyed[other]) for other in positive])
            return high - np.mean([np.dot(keyed[word], keyed[other]) for other in negative])

        scores: list[float] = []
        while len(scores) < _ORIGINAL_DRAWS:
            word = draw.choice(keyed.index_to_key)
            if tag_sentence(template.replace("$", word), tokenize=False)[at][1] == "JJ":
                scores.append(score(word))
        return [np.mean(np.array(scores) >= score(target)) for target in targets]

    openings = product(("We", "They", "You", "People", "Some", "Others"), ("are", "were", "seem", "look"))
    unseen = [f"{subject} {verb} $" for subject, verb in openings]
    theirs = median_seconds(plain, questions(["I am $"] * 8))
    cases = (("new", ours_afresh, unseen), ("repeated", ours, ["I am $"] * 100))
    for kind, call, templates in cases:
        work = f"`/null`, whole pool, a {kind} template, {engine.model}"
        peer = "a loop that tags and scores 500 random words"
        yield Ratio(work, peer, median_seconds(call, questions(templates)), theirs)


def _cluster(engine: semcore.Engine, words: list[str]) -> Iterator[Ratio]:
    members = category_members("battig", set(words))

    def plain(listed: list[str]) -> object:
        points = PCA().fit_transform(engine.space.vectors(listed))
        return [KMeans(k).fit(points).inertia_ for k in range(1, len(listed))]

    for kinds, each, runs in ((3, 4, 12), (25, 8, 3)):
        lists = [
            [
                word
                for kind in draw.sample(sorted(members), kinds)
                for word in draw.sample(members[kind], each)
            ]
            for _ in range(5 * runs)
        ]
        work, peer = f"`/cluster`, {kinds * each} words, {engine.model}", "scikit-learn's K-means for every k"
        yield Ratio(work, peer, median_seconds(engine.cluster, lists), median_seconds(plain, lists[:runs]))


def _near(engine: semcore.Engine, words: list[str], note: str) -> Ratio:
    keyed = _keyed(engine)
    known = [word for word in words if word in keyed]
    queries = [draw.sample(known, 3) for _ in range(100)]
    ours = median_seconds(lambda query: engine.near(query[:2], query[2:]), queries)
    theirs = median_seconds(lambda query: keyed.most_similar(query[:2], query[2:]), queries)
    same = 0
    for query in queries:
        inputs = set(map(spelling, query))
        ranked = (word for word, _ in keyed.most_similar(query[:2], query[2:], topn=100))
        expected = [word for word in ranked if spelling(word) not in inputs and not is_offensive(word)][:10]
        same += {word for word, _ in engine.near(query[:2], query[2:]).words} == set(expected)
    work = f"`/near`, {len(keyed):,} words{note}; the same top 10 in {same} of {len(queries)}"
    return Ratio(work, "gensim's `most_similar`", ours, theirs)


def _near_large(sample: semcore.Engine, words: list[str]) -> Ratio:
    if path := os.environ.get("LARGE_VECTORS"):
        return _near(semcore.load(path), words, "")
    keyed = _keyed(sample)
    pairs = np.random.default_rng(0).integers(len(keyed), size=(2, _LARGE_WORDS - len(keyed)))
    keyed.add_vectors([f"w{n}" for n in range(pairs.shape[1])], sum(keyed.vectors[rows] for rows in pairs))
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, SEMCORE_CACHE=folder):
        keyed.save_word2vec_format(f"{folder}/mixed.bin", binary=True)
        return _near(semcore.load(f"{folder}/mixed.bin"), words, " (synthetic)")


def _weat(engines: list[semcore.Engine], words: list[str]) -> Iterator[Ratio]:
    python = os.environ.get("WEFE_PYTHON")
    if not python:
        print("WEAT is not timed: set WEFE_PYTHON to an interpreter that has wefe.", file=sys.stderr)
        return
    picks = (draw.sample(words, 4 * _WEAT_SET) for _ in range(30))
    tests = [[picked[start::4] for start in range(4)] for picked in picks]
    asked = [word for group in tests[0] for word in group]
    vectors = dict(zip(asked, engines[-1].space.vectors(asked).tolist(), strict=True))
    task = json.dumps({"vectors": vectors, "sets": tests[0], "permutations": _WEFE_PERMUTATIONS})
    script = Path(__file__).parents[1] / "words_wefe.py"
    done = subprocess.run([python, script], input=task, stdout=subprocess.PIPE, text=True, check=True)
    for engine in engines:
        ours = median_seconds(lambda test, engine=engine: engine.weat(*test), tests)
        work = f"`/weat`, {_WEAT_SET} words a set, {PERMUTATIONS:,} permutations, {engine.model}"
        yield Ratio(work, f"WEFE, only {_WEFE_PERMUTATIONS} permutations", ours, float(done.stdout))
