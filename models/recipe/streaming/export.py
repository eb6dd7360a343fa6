"""Writes one 40 ms step of the slim network as int8 ONNX."""

import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional

from streaming.distil import CHECKPOINT
from streaming.network import (
    BINS,
    CONTEXT_HOPS,
    HEADS,
    HOPS_PER_STEP,
    LATENT_WIDTH,
    LAYERS,
    MEMORY_STEPS,
    NUMBER_WIDTH,
    WIDTH,
    Layer,
    Network,
)
from streaming.phones import PHONES, STATES
from streaming.splice import Speech

FORMAT = "1"
CACHES = [f"latents{layer}" for layer in range(LAYERS)]
INPUTS = ["power", "position", "unseen", "memory", *CACHES]
OUTPUTS = ["phones", "numbers", "next_memory", "new_rows"]


class Step(nn.Module):
    """The caches are rings in any order; `unseen` is very negative at their unfilled places."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(
        self, power: Tensor, position: Tensor, unseen: Tensor, memory: Tensor, *caches: Tensor
    ) -> tuple[Tensor, ...]:
        network, new_rows = self.network, []
        rows = network.embed(network.features(power), position[:, None]).reshape(-1, WIDTH)
        hidden = functional.pad(unseen.reshape(-1, 1, MEMORY_STEPS), (0, 1))
        for layer, cache in zip(network.layers, caches, strict=True):
            assert isinstance(layer, Layer)
            projected = layer.project(layer.attention_norm(rows)).reshape(-1, HEADS + 1, LATENT_WIDTH)
            queries, latent = projected.split([HEADS, 1], 1)
            known = torch.cat([cache.reshape(-1, MEMORY_STEPS, LATENT_WIDTH), latent], 1)
            attended = (queries @ known.transpose(1, 2) + hidden).softmax(-1) @ known
            rows = layer.finish(rows, attended.reshape(-1, HEADS * LATENT_WIDTH))
            new_rows.append(latent)
        rows = network.norm(rows)
        next_memory = network.number_memory(rows[:, None], memory[None])[1][0]
        phones = network.phone_head(rows).reshape(-1, 2, STATES).log_softmax(-1)
        return phones, network.number_head(next_memory).sigmoid(), next_memory, torch.stack(new_rows, 1)


def empty_inputs(size: int) -> tuple[Tensor, ...]:
    return (
        torch.ones(size, CONTEXT_HOPS + HOPS_PER_STEP, BINS),
        torch.zeros(size, dtype=torch.long),
        torch.full((size, 1, 1, MEMORY_STEPS), -1e9),
        torch.zeros(size, NUMBER_WIDTH),
        *(torch.zeros(size, 1, MEMORY_STEPS, LATENT_WIDTH) for _ in CACHES),
    )


def _log_priors(work: Path) -> str:
    speech = Speech(work, held_out=True, seed=0)
    counts = 1 + np.bincount(np.concatenate([speech.talk(1000).states for _ in range(300)]), minlength=STATES)
    return " ".join(f"{prior:.3f}" for prior in np.log(counts / counts.sum()))


def _as_matrix_products(model: onnx.ModelProto) -> list[str]:
    """The nodes worth quantising: all products with weights, except the mel filters and the heads."""
    return [node.name + suffix for node in model.graph.node for suffix in ("", "_MatMul") if _is_body(node.name)]


def _is_body(name: str) -> bool:
    return any(f"/{part}" in name for part in ("second", "pair", "project", "merge", "widen", "narrow"))


def quantise(model: onnx.ModelProto, out: Path) -> None:
    """Seven-bit weights, because eight can overflow on processors without VNNI."""
    quantize_dynamic(model, out, per_channel=True, reduce_range=True, nodes_to_quantize=_as_matrix_products(model))


def export(work: Path, out: Path) -> None:
    network, unquantised = Network(slim=True), work / "float.onnx"
    network.load_state_dict(torch.load(work / CHECKPOINT)["average"])
    torch.onnx.export(
        Step(network).eval(),
        empty_inputs(2),
        unquantised,
        input_names=INPUTS,
        output_names=OUTPUTS,
        dynamic_axes={name: {0: "batch"} for name in INPUTS + OUTPUTS},
        opset_version=20,
        dynamo=False,
    )
    model = onnx.load(unquantised)
    onnx.helper.set_model_props(model, {"format": FORMAT, "phones": " ".join(PHONES), "log_priors": _log_priors(work)})
    quantise(model, out)


if __name__ == "__main__":
    export(Path(sys.argv[1]), Path(sys.argv[2]))
