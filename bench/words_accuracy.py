"""Accuracy of the word tools: python -m bench.words_accuracy [clusters] [scales] [pools] [calibration] [weat]

`pools` reads WordNet's index files from WORDNET_DIR, by default where Debian's wordnet-base puts them.
"""

import json
import os
import random
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_rand_score

import semcore
from bench.words_data import LabelledList, category_members, drawn_lists, given_lists, sample_engine, shared
from semcore.dimensions.norms import norms_files, read_norms
from semcore.models.word_list import Matrix
from semcore.words.clustering.kinds import KindMap, categories
from semcore.words.clustering.partition import partition, principal_components
from semcore.words.named_scales import scales
from semcore.words.significance import ALPHA

Engines = Sequence[semcore.Engine]
Grouping = Callable[[list[str]], Sequence[int]]

_NORM_OF_SCALE = {"difficulty": "age of acquisition", "taste": "gustatory"}
_DRAWS = 5_000
_POOLS = (
    ("I am $", "JJ", "adj"),
    (None, "adjective", "adj"),
    ("They want to $", None, "verb"),
    (None, "verb", "verb"),
    ("She did it $", None, "adv"),
    ("This is a $", None, "noun"),
)


def clusters(engines: Engines) -> None:
    known = engines[-1].space.word_list.index
    members = {name: category_members(name, known) for name in ("ap", "battig")}
    sets = {name: given_lists(name) for name in members}
    sets |= {f"{name} drawn": drawn_lists(words, 200, (2, 6)) for name, words in members.items()}
    sets["battig long"] = drawn_lists(members["battig"], 20, (15, 30))
    tested = {word for lists in sets.values() for words in lists for word, _ in words}
    unseen = {
        name: [word for word in words if word not in tested]
        for name, words in categories().items()
        if len(tested.intersection(words)) < 3
    }
    print(f"Mean adjusted Rand index, k not given. Held out: {len(unseen)} of {len(categories())} categories")
    print("are fitted, those that share under 3 words with the lists, and without those words.")
    print(f"{'':36}", *(f"{name:>12}" for name in sets))
    for engine in engines:
        for method, grouping in _groupings(engine, unseen).items():
            means = (_mean_index(grouping, lists) for lists in sets.values())
            print(f"{engine.model:20}{method:16}", *(f"{mean:12.3f}" for mean in means))


def _groupings(engine: semcore.Engine, unseen: dict[str, list[str]]) -> dict[str, Grouping]:
    space = engine.space
    held_out = KindMap.fit(space, unseen)

    def product(words: list[str]) -> list[int]:
        groups = enumerate(engine.cluster(words).clusters)
        numbers = {word: number for number, group in groups for word in group.words}
        return [numbers[word] for word in words]

    def grouped(vectors: Matrix) -> list[int]:
        return partition(principal_components(vectors), None)[0].tolist()

    return {
        "cluster()": product,
        "held out": lambda words: grouped(held_out.turn(space.look_up(words).vectors)),
        "stored vectors": lambda words: grouped(space.look_up(words).vectors),
    }


def _mean_index(grouping: Grouping, lists: list[LabelledList]) -> float:
    indices = [
        adjusted_rand_score([category for _, category in words], grouping([word for word, _ in words]))
        for words in lists
    ]
    return float(np.mean(indices))


def scale_correlations(engines: Engines) -> None:
    norms = read_norms(norms_files(shared() / "data" / "norms"))
    rated = norms.paper | norms.further
    print("Pearson's r with human ratings, over the rated words in the model's list, bar the scale's own")
    for name, scale in scales().items():
        ratings, cells = rated[_NORM_OF_SCALE.get(name, name)], []
        for engine in engines:
            listed, own = engine.space.word_list.index, {*scale.positive, *scale.negative}
            words = [word for word in ratings if word in listed and word not in own]
            scores = list(engine.sim(words, scale=name).scores.values())
            r = np.corrcoef(scores, [ratings[word] for word in words])[0, 1]
            cells.append(f"{engine.model} {r:.2f} (n = {len(words):,})")
        print(f"{name:14}", *cells, sep="   ")


def pools(engines: Engines) -> None:
    folder = Path(os.environ.get("WORDNET_DIR", "/usr/share/wordnet"))
    print("Share of each pool that WordNet lists, as it stands, in that class")
    for template, pos, part in _POOLS:
        lines = (folder / f"index.{part}").read_text(encoding="utf-8").splitlines()
        lemmas, cells = {line.split(" ")[0] for line in lines}, []
        for engine in engines:
            pool = engine.null(scores=[0], scale="valence", template=template, pos=pos).pool
            cells.append(f"{engine.model} {len(lemmas.intersection(pool)) / len(pool):.1%} of {len(pool):,}")
        print(f"{template or '':16}{pos or '':10}{part:5}", *cells, sep="   ")


def calibration(engines: Engines) -> None:
    print(f"Share of {_DRAWS:,} random pool words with p < .05")
    for engine in engines:
        test = partial(engine.null, scale="valence", template="I am $")
        pool, draw = test(scores=[0]).pool, random.Random(0)
        pairs = [draw.sample(pool, 2) for _ in range(_DRAWS)]
        plain = np.mean([test([word]).p[word] < ALPHA for word, _ in pairs])
        contrasted = np.mean([test([word], contrast=other).p[word] < ALPHA for word, other in pairs])
        print(f"{engine.model:20}{plain:.1%}, and with a random contrast word {contrasted:.1%}")


def weat(engines: Engines) -> None:
    print("WEAT effect sizes")
    for test in json.loads((shared() / "data" / "bench" / "weat.json").read_bytes()):
        cells = []
        for engine in engines:
            try:
                result = engine.weat(*(test[role]["words"] for role in "XYAB"))
                cells.append(
                    f"{engine.model} {result.effect_size:5.2f} ({len(result.missing)} words lacking)"
                )
            except semcore.SemcoreError:
                cells.append(f"{engine.model} lacks a whole set")
        print(f"{test['id']:2}", f"published {test['published_effect_size_word2vec']}", *cells, sep="   ")


def main() -> None:
    parts = {
        "clusters": clusters,
        "scales": scale_correlations,
        "pools": pools,
        "calibration": calibration,
        "weat": weat,
    }
    engines = [semcore.load(), sample_engine()]
    for name in sys.argv[1:] or parts:
        parts[name](engines)
        print()


if __name__ == "__main__":
    main()
