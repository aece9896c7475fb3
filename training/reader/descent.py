"""The training loop."""

import random
from collections.abc import Sequence

import torch
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from training.reader.network import Network, by_length
from training.reader.targets import Targets, loss

_TOKENS_PER_PART, _PARTS_PER_STEP = 384, 2
"""A step takes texts of more than one length, as length goes with the source and the label."""
_WARM_UP_SHARE = 0.06
_SPEEDS = {"head.weight": 3, "head.bias": 3, "base.embeddings.word_embeddings.up": 3}


def train(
    network: Network,
    texts: Sequence[str],
    targets: Targets,
    passes: Sequence[Sequence[int]],
    rate: float,
    chance: random.Random,
) -> None:
    """Each of the `passes` lists the positions of the texts that it goes through."""
    ids, parts = network.ids(texts), []
    for positions in passes:
        batches = list(by_length(ids, chance.sample(positions, len(positions)), _TOKENS_PER_PART))
        parts += chance.sample(batches, len(batches))
    steps = [parts[start : start + _PARTS_PER_STEP] for start in range(0, len(parts), _PARTS_PER_STEP)]
    adapters = [weights for weights in network.parameters() if weights.requires_grad]
    groups = [
        {"params": [weights], "lr": rate * _SPEEDS.get(name, 1)}
        for name, weights in network.named_parameters()
        if weights.requires_grad
    ]
    optimiser = torch.optim.AdamW(groups, rate, weight_decay=0.05, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, int(_WARM_UP_SHARE * len(steps)), len(steps))
    texts_per_step = sum(map(len, parts)) / len(steps)
    for step in tqdm(steps, "Training", mininterval=30):
        for part in step:
            (loss(network([ids[at] for at in part]), targets.rows(part)) / texts_per_step).backward()
        torch.nn.utils.clip_grad_norm_(adapters, 2.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
