"""Writes one 40 ms step of the trained network as int8 ONNX."""

import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from streaming.network import (
    BINS,
    CONTEXT_HOPS,
    HEAD_WIDTH,
    HEADS,
    HOPS_PER_STEP,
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
CACHES = [f"{kind}{layer}" for layer in range(LAYERS) for kind in ("keys", "values")]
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
        for layer, keys, values in zip(network.layers, caches[::2], caches[1::2], strict=True):
            assert isinstance(layer, Layer)
            projected = layer.project(layer.attention_norm(rows))
            query, key, value = (part.reshape(-1, HEADS, 1, HEAD_WIDTH) for part in projected.split(WIDTH, 1))
            earlier = (keys @ query.reshape(-1, HEADS, HEAD_WIDTH, 1)).reshape(-1, HEADS, 1, MEMORY_STEPS) + unseen
            scores = torch.cat([earlier, (query * key).sum(-1, keepdim=True)], -1) / HEAD_WIDTH**0.5
            on_earlier, on_itself = scores.softmax(-1).split([MEMORY_STEPS, 1], -1)
            rows = layer.finish(rows, (on_earlier @ values + on_itself * value).reshape(-1, WIDTH))
            new_rows += [key, value]
        rows = network.norm(rows)
        next_memory = network.number_memory(rows[:, None], memory[None])[1][0]
        phones = network.phone_head(rows).reshape(-1, 2, STATES).log_softmax(-1)
        return phones, network.number_head(next_memory).sigmoid(), next_memory, torch.cat(new_rows, 1)


def empty_inputs(size: int) -> tuple[Tensor, ...]:
    return (
        torch.ones(size, CONTEXT_HOPS + HOPS_PER_STEP, BINS),
        torch.zeros(size, dtype=torch.long),
        torch.full((size, 1, 1, MEMORY_STEPS), -1e9),
        torch.zeros(size, NUMBER_WIDTH),
        *(torch.zeros(size, HEADS, MEMORY_STEPS, HEAD_WIDTH) for _ in CACHES),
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
    network, unquantised = Network(), work / "float.onnx"
    network.load_state_dict(torch.load(work / "checkpoint.pt")["average"])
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
