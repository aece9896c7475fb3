import threading

import numpy as np
import pytest

from semcore.models.encoder_queue import TOKENS_PER_BATCH, BatchQueue
from semcore.models.encoders import MINILM


@pytest.fixture
def encode(minilm):
    def vectors(texts):
        encoder = minilm.space.encoder
        means = {at: mean for at, mean, _ in encoder.states([encoder.pieces(text) for text in texts])}
        return np.array([means[at] for at in range(len(texts))])

    return vectors


def test_a_vector_is_the_same_alone_and_in_a_batch(encode):
    texts = ["a dog", "a cat", "The train leaves at nine.", "Мне так одиноко", ""]
    assert np.array_equal(encode(texts), np.concatenate([encode([text]) for text in texts]))


def test_a_translation_is_nearer_than_another_subject(encode):
    vectors = encode(["The cat is asleep.", "Die Katze schläft.", "Taxes rose."])
    english, german, other = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    assert english @ german > 0.9 > 0.3 > english @ other


def test_the_end_of_a_long_text_is_read(encode):
    start = "word " * 2 * MINILM.max_pieces
    first, second = encode([f"{start} a violin", f"{start} a tiger"])
    assert not np.allclose(first, second)


@pytest.fixture
def held():
    """A queue whose one replica is busy until `release` is called, and the batches that it then runs."""
    started, released, batches = threading.Event(), threading.Event(), []

    def forward(texts, length):
        started.set()
        released.wait()
        batches.append([text[0] for text in texts])
        if [-1] in texts:
            raise RuntimeError("broken")
        return [np.array(text) for text in texts]

    queue = BatchQueue(forward, replicas=1)
    queue.submit([[0]], 8)
    started.wait()
    yield queue, released.set, batches
    released.set()


def test_waiting_texts_of_one_length_share_a_batch_and_get_their_own_states(held):
    queue, release, batches = held
    futures = [queue.submit([[number]], length) for number, length in [(1, 8), (2, 16), (3, 8)]]
    release()
    assert [future.result()[0].item() for future in futures] == [1, 2, 3]
    assert sorted(batches) == [[0], [1, 3], [2]]


def test_a_short_text_goes_ahead_of_a_long_jobs_batch(held, monkeypatch):
    queue, release, batches = held
    monkeypatch.setattr("semcore.models.encoder_queue._PATIENCE_PER_TOKEN", 60)
    futures = [queue.submit([[1]] * (TOKENS_PER_BATCH // 8), 8), queue.submit([[2]], 8)]
    release()
    futures[0].result()
    assert [batch[0] for batch in batches] == [0, 2, 1]


def test_a_failure_reaches_its_callers_and_the_queue_goes_on(held):
    queue, release, _ = held
    broken, sound = queue.submit([[-1]], 8), queue.submit([[5]], 16)
    release()
    with pytest.raises(RuntimeError, match="broken"):
        broken.result()
    assert sound.result()[0].item() == 5
