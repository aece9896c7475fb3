"""Time sentence-transformers in a process of its own: beside the engine's libraries it runs slower.

Reads the model and the texts as JSON, and prints the seconds for one short text and for all the many.
"""

import json
import sys

from sentence_transformers import SentenceTransformer

from bench.speed.ratios import median_seconds, seconds

repository, revision, short, many = json.load(sys.stdin)
peer = SentenceTransformer(repository, revision=revision, device="cpu")
print(json.dumps([median_seconds(peer.encode, short), seconds(lambda: peer.encode(many))]))
