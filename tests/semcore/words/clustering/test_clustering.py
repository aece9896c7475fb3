import json
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, silhouette_samples
from threadpoolctl import threadpool_info, threadpool_limits

from semcore import SemcoreError
from semcore.words.clustering.partition import partition, principal_components
from semcore.words.word_sets import MAX_WORDS

OBVIOUS = ("dog cat hamster rabbit", "skyscraper house building bungalow", "happy joyful glad")
NINE = ("otter badger fox", "violin cello flute", "envy dread glee")


def groups(result):
    return {frozenset(cluster.words) for cluster in result.clusters}


@pytest.mark.parametrize("kinds", [OBVIOUS, NINE])
def test_obvious_groups_are_found(engine, kinds):
    result = engine.cluster(" ".join(kinds).split())
    assert groups(result) == {frozenset(kind.split()) - set(result.missing) for kind in kinds}


def test_labels_name_the_group(engine):
    words = "lion rabbit horse monkey plum apple banana lemon piano violin trumpet flute"
    labels = {cluster.label for cluster in engine.cluster(words.split()).clusters}
    assert labels == {"animals", "fruit", "musical instruments"}


def test_a_mixed_cluster_takes_the_broader_name(engine):
    result = engine.cluster(
        ["eagle", "owl", "sparrow", "crow", "tiger", "lion", "wolf", "red", "blue", "green"], k=2
    )
    assert [cluster.label for cluster in result.clusters] == ["animals", "colours"]


def test_without_a_category_the_label_is_a_clean_neighbour_and_no_form_of_a_member(tiny):
    close = dict.fromkeys(["connect", "connected", "connection", "Connects", "shit"], (1, 0, 0))
    engine = tiny({**close, "link": (1, 0.2, 0), "red": (0, 0, 1), "blue": (0, 0.1, 1), "hue": (0, 0.3, 1)})
    result = engine.cluster(["connect", "connected", "red", "blue"])
    assert {cluster.label for cluster in result.clusters} == {"link", "hue"}


def test_shuffled_words_in_fresh_processes_give_the_same_answer(minilm):
    words = " ".join(NINE).split()
    code = "import semcore, sys; print(semcore.load().cluster(sys.argv[1:]).clusters)"
    expected = str(minilm.cluster(words).clusters)
    for seed in (1, 2):
        random.Random(seed).shuffle(words)
        environment = {**os.environ, "PYTHONHASHSEED": str(seed)}
        printed = subprocess.check_output([sys.executable, "-c", code, *words], env=environment, text=True)
        assert printed.strip() == expected


@pytest.mark.parametrize("k", range(1, 7))
def test_k_is_obeyed_even_among_equal_vectors(tiny, k):
    engine = tiny({"a": (1, 0), "b": (1, 0), "c": (1, 0), "d": (0, 1), "e": (0, 1), "f": (0, 1)})
    result = engine.cluster(list("abcdef"), k)
    assert len(result.clusters) == k
    assert sorted(word for cluster in result.clusters for word in cluster.words) == list("abcdef")


def test_three_words_get_an_answer(engine):
    assert groups(engine.cluster(["dog", "cat", "house"])) == {
        frozenset(["dog", "cat"]),
        frozenset(["house"]),
    }


def test_a_word_that_fits_badly_is_marked(engine):
    result = engine.cluster(["dog", "cat", "horse", "cow", "red", "green", "blue", "inflation"], k=2)
    assert [word for cluster in result.clusters for word in cluster.loose] == ["inflation"]


def test_phrases_are_clustered(minilm):
    sweets, places = ["ice cream", "apple pie", "carrot cake"], ["New York", "Los Angeles", "Hong Kong"]
    assert groups(minilm.cluster(sweets + places)) == {frozenset(sweets), frozenset(places)}


def test_the_longest_list_is_clustered(minilm):
    words = minilm.space.vocabulary.words[1000 : 1000 + MAX_WORDS]
    result = minilm.cluster(words)
    assert sorted(word for cluster in result.clusters for word in cluster.words) == sorted(words)
    assert len({cluster.label for cluster in result.clusters}) == len(result.clusters)


@pytest.mark.parametrize(
    ("words", "k", "cause"),
    [
        (["oak", "oak", "Oak", "elm"], None, "Too few words.*there are 2"),
        (["oak", "elm", "pine"], 4, "from 1 to 3"),
        (["oak", "elm", "pine"], 0, "from 1 to 3"),
        (["oak"] * (MAX_WORDS + 1), None, "limit is 2,000"),
    ],
)
def test_refusals_name_the_cause(engine, words, k, cause):
    with pytest.raises(SemcoreError, match=cause):
        engine.cluster(words, k)


@pytest.mark.parametrize(("name", "floors"), [("ap", (0.60, 0.56)), ("battig", (0.62, 0.68))])
def test_labelled_lists_are_clustered_well(engine, shared, name, floors):
    indices = []
    for listed in json.loads((shared / "data" / "bench" / f"word_lists_{name}.json").read_bytes()):
        words, categories = zip(*listed, strict=True)
        numbers = {w: n for n, cluster in enumerate(engine.cluster(words).clusters) for w in cluster.words}
        indices.append(adjusted_rand_score(categories, [numbers[word] for word in words]))
    assert np.mean(indices) >= floors[engine.model != "minilm"]


def test_planted_groups_are_found_with_their_number_and_silhouettes():
    random = np.random.default_rng(0)
    vectors = (np.repeat(9 * np.eye(5, 8), 20, axis=0) + random.normal(size=(100, 8))).astype("f4")
    points = principal_components(vectors)
    labels, widths = partition(points, None)
    assert adjusted_rand_score(np.repeat(range(5), 20), labels) == 1
    assert widths == pytest.approx(silhouette_samples(points, labels, metric="cosine"), abs=1e-4)


def test_clustering_on_several_threads_gives_blas_its_threads_back(minilm):
    with threadpool_limits(2, "blas"), ThreadPoolExecutor(4) as threads:
        before = threadpool_info()
        list(threads.map(minilm.cluster, [["dog", "cat", "hut", "house"]] * 40))
        assert threadpool_info()[: len(before)] == before
