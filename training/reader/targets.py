"""What the network should give for each text, and how far its outputs are from that."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from semcore.tagging.reader import outputs as layout
from semcore.text.default_tags import emotions
from training.reader.examples import NONE, Example

_SECOND_FEELING_SHARE = 0.6
_FAMILY_WEIGHT, _CONCERN_WEIGHT, _INTENT_WEIGHT, _VALENCE_WEIGHT = 0.6, 2.0, 0.4, 4.0
_GUESSED_VALENCE_WEIGHT = 0.25
_LABEL_SHARE, _IMITATION_WEIGHT = 0.5, 0.3
_MEMBERS = functional.one_hot(torch.tensor(layout.FAMILY_OF_TAG)).float()
_VALENCES = torch.tensor([0.0, *(emotion.valence for emotion in emotions().values())])


class Targets(NamedTuple):
    """A row for each text. Of the three distributions, column 0 is "none", and all zeros is "unknown"."""

    tags: Tensor
    concerns: Tensor
    intents: Tensor
    families: Tensor
    valence: Tensor
    valence_weight: Tensor
    weight: Tensor
    taught: Tensor
    """The teacher's own outputs; zeros where there is no teacher."""

    def rows(self, positions: Sequence[int]) -> "Targets":
        return Targets(*(part[positions] for part in self))

    def joined(self, other: "Targets") -> "Targets":
        return Targets(*map(torch.cat, zip(self, other, strict=True)))


def from_labels(examples: Sequence[Example]) -> Targets:
    names = (NONE, *layout.TAGS)
    tags, families = torch.zeros(len(examples), len(names)), torch.zeros(len(examples), len(layout.FAMILIES))
    for row, example in enumerate(examples):
        for rank, feeling in enumerate(example.feelings):
            shares = torch.tensor([feeling.get(name, 0.0) for name in names])
            tags[row] += shares * (_SECOND_FEELING_SHARE if rank else 1)
            families[row] += shares[1:] @ _MEMBERS
    tags = functional.normalize(tags, p=1)
    is_rated = torch.tensor([example.valence is not None for example in examples])
    return Targets(
        tags,
        _one_hot([example.concern for example in examples], layout.CONCERNS),
        _one_hot([example.intent for example in examples], layout.INTENTS),
        families.clamp(max=1),
        torch.tensor([example.valence or 0.0 for example in examples]).where(is_rated, tags @ _VALENCES),
        torch.where(is_rated, 1.0, _GUESSED_VALENCE_WEIGHT),
        torch.tensor([example.weight for example in examples]),
        torch.zeros(len(examples), layout.OUTPUTS),
    )


def with_teacher(labels: Targets, outputs: Tensor) -> Targets:
    """Labels are mixed with the teacher's view. `outputs` has further rows, for texts with no label."""

    def mixed(own: Tensor, taught: Tensor, is_known: Tensor) -> Tensor:
        share = (_LABEL_SHARE * is_known * labels.weight).reshape(-1, *[1] * (own.dim() - 1))
        return torch.cat([share * own + (1 - share) * taught[: len(own)], taught[len(own) :]])

    tags, concerns, intents = (
        mixed(own, taught.exp(), own.sum(1))
        for own, taught in zip(labels, _log_probabilities(outputs), strict=False)
    )
    families = mixed(labels.families, family_log_odds(outputs).sigmoid(), labels.tags.sum(1))
    valence = mixed(labels.valence, outputs[:, layout.VALENCE_COLUMN], labels.valence_weight == 1)
    ones = torch.ones(len(outputs))
    return Targets(tags, concerns, intents, families, valence, ones, ones, outputs)


def family_log_odds(outputs: Tensor) -> Tensor:
    return (outputs[:, layout.TAG_COLUMNS].exp() @ _MEMBERS).log()


def loss(outputs: Tensor, targets: Targets) -> Tensor:
    tags, concerns, intents = (
        -(wanted * given).sum(1) for wanted, given in zip(targets, _log_probabilities(outputs), strict=False)
    )
    families = functional.binary_cross_entropy_with_logits(
        family_log_odds(outputs), targets.families, reduction="none"
    ).sum(1) * targets.tags.sum(1)
    valence = (outputs[:, layout.VALENCE_COLUMN] - targets.valence) ** 2 * targets.valence_weight
    each = (
        tags + _FAMILY_WEIGHT * families + _CONCERN_WEIGHT * concerns + _INTENT_WEIGHT * intents
        + _VALENCE_WEIGHT * valence
    )  # fmt: skip
    # The teacher's unlikely outputs say as much about a text as its likeliest one does.
    imitation = ((outputs - targets.taught) ** 2).mean(1) * targets.taught.any(1)
    return ((each + _IMITATION_WEIGHT * imitation) * targets.weight).sum()


def _log_probabilities(outputs: Tensor) -> list[Tensor]:
    groups = (layout.TAG_COLUMNS, layout.CONCERN_COLUMNS, layout.INTENT_COLUMNS)
    return [functional.pad(outputs[:, columns], (1, 0)).log_softmax(1) for columns in groups]


def _one_hot(labels: Sequence[str | None], names: Sequence[str]) -> Tensor:
    return torch.tensor([[float(label == name) for name in (NONE, *names)] for label in labels])
