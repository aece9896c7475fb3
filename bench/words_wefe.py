"""Time WEFE's WEAT, in an environment of its own: a task as JSON on stdin, the seconds on stdout."""

import json
import sys
import time

import numpy as np
from gensim.models import KeyedVectors
from wefe.metrics import WEAT
from wefe.query import Query
from wefe.word_embedding_model import WordEmbeddingModel

task = json.load(sys.stdin)
matrix = np.array(list(task["vectors"].values()), np.float32)
keyed = KeyedVectors(matrix.shape[1])
keyed.add_vectors(list(task["vectors"]), matrix)
model = WordEmbeddingModel(keyed)
x, y, a, b = task["sets"]
started = time.perf_counter()
WEAT().run_query(
    Query([x, y], [a, b]), model, calculate_p_value=True, p_value_iterations=task["permutations"]
)
print(time.perf_counter() - started)
