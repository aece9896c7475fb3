"""An encoder with low-rank adapters (Hu et al. 2022), mean pooling and a linear head."""

from collections import Counter
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from semcore.tagging.reader.outputs import OUTPUTS
from semcore.text.spoken import with_signs_glossed
from semcore.text.tokens import plain_words

Ids = list[int]

_MAX_TOKENS = 96
_TABLE_RANK, _LEAST_SIGHTINGS = 16, 3
_TOKENS_PER_READING = 2_048
# Where the processor lacks bfloat16, torch emulates it far more slowly than it computes in float32.
_FLOAT = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


class Adapted(nn.Module):
    """A frozen linear layer, plus `up @ down`."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(rank, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, states: Tensor) -> Tensor:
        flat = states.flatten(0, 1)
        adapted = self.frozen(flat).addmm_(flat @ self.down.to(_FLOAT).T, self.up.to(_FLOAT).T)
        return adapted.unflatten(0, states.shape[:2])


class AdaptedTable(nn.Module):
    """Frozen token embeddings, plus a row of `up @ down` for each of the `rows` that training meets."""

    def __init__(self, frozen: nn.Embedding, rows: Sequence[int]) -> None:
        super().__init__()
        self.frozen = frozen
        self.rows = nn.Buffer(torch.tensor(rows))
        # Place 0 stays zero, for all other tokens.
        self.places = torch.zeros(frozen.num_embeddings, dtype=torch.long)
        self.places[self.rows] = torch.arange(1, len(rows) + 1)
        self.up = nn.Parameter(torch.zeros(len(rows) + 1, _TABLE_RANK))
        self.down = nn.Parameter(
            torch.randn(_TABLE_RANK, frozen.embedding_dim) * frozen.weight[self.rows].float().std()
        )

    def forward(self, ids: Tensor) -> Tensor:
        return self.frozen(ids) + (nn.functional.embedding(self.places[ids], self.up, 0) @ self.down).to(
            _FLOAT
        )


class Network(nn.Module):
    def __init__(self, repository: str, revision: str, rank: int) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(repository, revision=revision)
        # On a processor, dropout and the fused attention each cost more than the matrix products.
        self.base = AutoModel.from_pretrained(
            repository, revision=revision, dtype=_FLOAT, attn_implementation="eager", add_pooling_layer=False,
            hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0,
        ).requires_grad_(False)  # fmt: skip
        for name, layer in list(self.base.named_modules()):
            if isinstance(layer, nn.Linear):
                self.base.set_submodule(name, Adapted(layer, rank))
        self.head = nn.Linear(self.base.config.hidden_size, OUTPUTS)
        nn.init.constant_(self.head.bias, -2.0)
        nn.init.zeros_(self.head.bias[-1:])

    def adapt_tokens_of(self, texts: Sequence[str]) -> None:
        """The base model has barely seen slang, emoji, or Hindi in Latin letters."""
        seen = Counter(token for ids in self.ids(texts) for token in set(ids))
        rows = sorted(token for token, count in seen.items() if count >= _LEAST_SIGHTINGS)
        self.base.embeddings.word_embeddings = AdaptedTable(self.base.embeddings.word_embeddings, rows)

    def ids(self, texts: Sequence[str]) -> list[Ids]:
        spoken = [" ".join(part for _, part in with_signs_glossed(plain_words(text))) for text in texts]
        return self.tokenizer(spoken, truncation=True, max_length=_MAX_TOKENS)["input_ids"]

    def forward(self, texts: Sequence[Ids]) -> Tensor:
        length, padding = max(map(len, texts)), self.tokenizer.pad_token_id
        ids = torch.tensor([text + [padding] * (length - len(text)) for text in texts])
        mask = ids != padding
        states = self.base(ids, attention_mask=mask).last_hidden_state.float()
        return self.head((states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))

    @torch.no_grad()
    def read(self, texts: Sequence[str]) -> Tensor:
        ids, outputs = self.ids(texts), torch.empty(len(texts), OUTPUTS)
        for batch in by_length(ids, range(len(ids)), _TOKENS_PER_READING):
            outputs[batch] = self([ids[at] for at in batch])
        return outputs

    def learned(self) -> dict[str, Tensor]:
        """By the layers' names in the base model's own file."""
        state = self.state_dict()
        return {name.removeprefix("base."): state[name] for name in self._learnable()}

    def restore(self, learned: dict[str, Tensor]) -> None:
        self.load_state_dict(
            {name: learned[name.removeprefix("base.")] for name in self._learnable()}, strict=False
        )

    def _learnable(self) -> list[str]:
        names = [name for name, weights in self.named_parameters() if weights.requires_grad]
        return [*names, "base.embeddings.word_embeddings.rows"]


def by_length(ids: Sequence[Ids], positions: Sequence[int], tokens: int) -> Iterator[list[int]]:
    """Batches of about so many tokens, with little padding."""
    batch: list[int] = []
    for at in sorted(positions, key=lambda at: len(ids[at])):
        if batch and (len(batch) + 1) * len(ids[at]) > tokens:
            yield batch
            batch = []
        batch.append(at)
    yield batch
