"""Fetch the default encoder and write it in CTranslate2's format, without torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from ctranslate2.specs import common_spec
from ctranslate2.specs.model_spec import NumpyVariable
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from semcore.errors import SemcoreError
from semcore.spaces.encoder import TOKENIZER_FILE, WIDTH

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
_ROWS_PER_SLICE = 10_000


def convert(folder: Path) -> None:
    config = json.loads(_fetch("config.json").read_bytes())
    shutil.copyfile(_fetch(TOKENIZER_FILE), folder / TOKENIZER_FILE)
    with safe_open(_fetch("model.safetensors"), framework="numpy") as weights:
        model = specs.TransformerEncoderModelSpec(_fill_encoder(config, weights))
    # The encoder is fed ids, so the names only have to be distinct.
    model.register_vocabulary(["<unk>", *map(str, range(1, config["vocab_size"]))])
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    model.validate()
    model.optimize(quantization="int8")
    table = model.encoder.embeddings[0]
    table.weight, table.weight_scale = map(NumpyVariable, _int8_token_table(config["vocab_size"]))
    model.save(str(folder))


def _int8_token_table(rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Quantised a slice at a time, as the whole of it in floats would take the process past a gigabyte."""
    table, scales = np.empty((rows, WIDTH), np.int8), np.empty(rows, np.float32)
    path = _fetch("model.safetensors")
    for start in range(0, rows, _ROWS_PER_SLICE):
        part = slice(start, min(start + _ROWS_PER_SLICE, rows))
        with safe_open(path, framework="numpy") as weights:
            floats = weights.get_slice("embeddings.word_embeddings.weight")[part]
        scales[part] = 127 / np.abs(floats).max(axis=1)
        table[part] = np.rint(floats * scales[part, None])
    return table, scales


def _fetch(name: str) -> Path:
    try:
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))
    except Exception as error:
        raise SemcoreError(
            f"The model minilm could not be downloaded from huggingface.co ({type(error).__name__}). "
            "Check the connection and the disk, then run “empathybot prepare” again; it needs 470 MB once."
        ) from error


def _fill_encoder(config: dict[str, Any], weights: Any) -> Any:
    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights.get_tensor(f"{name}.weight") for name in names])
        spec.bias = np.concatenate([weights.get_tensor(f"{name}.bias") for name in names])

    def layer_norm(spec: Any, owner: str) -> None:
        spec.gamma = weights.get_tensor(f"{owner}.LayerNorm.weight")
        spec.beta = weights.get_tensor(f"{owner}.LayerNorm.bias")

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    # A stand-in, until the rest has been quantised.
    encoder.embeddings[0].weight = np.ones((config["vocab_size"], 1), np.float32)
    # Every token is of the first type, so that type's embedding is folded into the positions.
    encoder.position_encodings.encodings = (
        weights.get_tensor("embeddings.position_embeddings.weight")
        + weights.get_tensor("embeddings.token_type_embeddings.weight")[0]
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
