"""Fetch an encoder and write it in CTranslate2's format, without torch."""

import hashlib
import json
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from ctranslate2.specs import common_spec
from ctranslate2.specs.model_spec import NumpyVariable
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from semcore.errors import SemcoreError
from semcore.models.encoders import EncoderRecord
from semcore.models.int8_encoder import TOKENIZER_FILE
from semcore.models.word_list import Matrix
from semcore.progress import report

_ROWS_PER_SLICE = 10_000
_TOKENS = "embeddings.word_embeddings"


def convert(record: EncoderRecord, folder: Path, adapters: Mapping[str, np.ndarray] | None = None) -> None:
    """A layer with `adapters` has `NAME.up @ NAME.down` added to its weights.

    The table of tokens has that added to its `NAME.rows` alone.
    """
    config = json.loads(_fetch(record, "config.json").read_bytes())
    shutil.copyfile(_fetch(record, TOKENIZER_FILE), folder / TOKENIZER_FILE)
    path = _fetch(record, "model.safetensors")

    def tensor(name: str) -> Matrix:
        report(f"Preparing {record.name}")
        layer = name.removesuffix(".weight")
        if adapters and f"{layer}.up" in adapters:
            return weights.get_tensor(name) + adapters[f"{layer}.up"] @ adapters[f"{layer}.down"]
        return weights.get_tensor(name)

    with safe_open(path, framework="numpy") as weights:
        model = specs.TransformerEncoderModelSpec(_fill_encoder(config, tensor))
    # The encoder is fed ids, and a name for each would only take memory.
    model.register_vocabulary(["<unk>"])
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    model.validate()
    model.optimize(quantization="int8")
    table = model.encoder.embeddings[0]
    shape = config["vocab_size"], record.width
    table.weight, table.weight_scale = map(NumpyVariable, _int8_token_table(path, *shape, adapters or {}))
    model.save(str(folder))


def _int8_token_table(
    path: Path, rows: int, width: int, adapters: Mapping[str, np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """Quantised a slice at a time, as the whole of it in floats would take the process past a gigabyte."""
    table, scales = np.empty((rows, width), np.int8), np.empty(rows, np.float32)
    for start in range(0, rows, _ROWS_PER_SLICE):
        part = slice(start, min(start + _ROWS_PER_SLICE, rows))
        with safe_open(path, framework="numpy") as weights:
            floats = weights.get_slice(f"{_TOKENS}.weight")[part]
        if (adapted := adapters.get(f"{_TOKENS}.rows")) is not None:
            here = (part.start <= adapted) & (adapted < part.stop)
            floats[adapted[here] - start] += adapters[f"{_TOKENS}.up"][1:][here] @ adapters[f"{_TOKENS}.down"]
        scales[part] = 127 / np.abs(floats).max(axis=1)
        table[part] = np.rint(floats * scales[part, None])
    return table, scales


def _fetch(record: EncoderRecord, name: str) -> Path:
    """A copy that was damaged in the hub's own cache is downloaded again."""
    report(f"Fetching {record.name}")
    cause = "a damaged download"
    for anew in (False, True):
        try:
            path = Path(
                hf_hub_download(record.repository, name, revision=record.revision, force_download=anew)
            )
        except Exception as error:
            cause = type(error).__name__
            break
        with path.open("rb") as stream:
            if hashlib.file_digest(stream, "sha256").hexdigest() == record.checksums[name]:
                return path
    raise SemcoreError(
        f"The model {record.name} could not be downloaded from huggingface.co ({cause}). Check the "
        f"connection and the disk, then run “empathybot prepare” again; it needs {record.megabytes} MB once."
    )


def _fill_encoder(config: dict[str, Any], tensor: Callable[[str], Matrix]) -> Any:
    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([tensor(f"{name}.weight") for name in names])
        spec.bias = np.concatenate([tensor(f"{name}.bias") for name in names])

    def layer_norm(spec: Any, owner: str) -> None:
        spec.gamma = tensor(f"{owner}.LayerNorm.weight")
        spec.beta = tensor(f"{owner}.LayerNorm.bias")

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    # A stand-in, until the rest has been quantised.
    encoder.embeddings[0].weight = np.ones((1, 1), np.float32)
    # Every token is of the first type, so that type's embedding is folded into the positions.
    encoder.position_encodings.encodings = (
        tensor("embeddings.position_embeddings.weight") + tensor("embeddings.token_type_embeddings.weight")[0]
    )
    layer_norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        at = f"encoder.layer.{number}"
        attention = layer.self_attention
        linear(attention.linear[0], *(f"{at}.attention.self.{part}" for part in ("query", "key", "value")))
        linear(attention.linear[1], f"{at}.attention.output.dense")
        layer_norm(attention.layer_norm, f"{at}.attention.output")
        linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{at}.output.dense")
        layer_norm(layer.ffn.layer_norm, f"{at}.output")
    return encoder
