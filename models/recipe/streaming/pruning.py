"""Removes the neurons that a trained network can best do without."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn

RIDGE = 1e-3


@contextmanager
def recorded_inputs(network: nn.Module) -> Iterator[dict[str, list[Tensor]]]:
    """The rows that each linear layer is given meanwhile, by its name."""
    names = {module: name for name, module in network.named_modules() if isinstance(module, nn.Linear)}
    seen: dict[str, list[Tensor]] = defaultdict(list)
    hooks = [
        module.register_forward_pre_hook(lambda layer, given: seen[names[layer]].append(given[0].flatten(0, 1)))
        for module in names
    ]
    yield seen
    for hook in hooks:
        hook.remove()


def _most_telling(covariance: Tensor, reader: Tensor, count: int) -> list[int]:
    """Neurons, chosen one at a time for how much more of the reader's output they explain."""
    left, explained, floor = covariance.clone(), reader @ covariance, RIDGE * covariance.diag().mean()
    chosen: list[int] = []
    for _ in range(count):
        gains = explained.square().sum(0) / (left.diag() + floor)
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
        shared = left[chosen[-1]] / (left[chosen[-1], chosen[-1]] + floor)
        explained -= explained[:, chosen[-1], None] * shared
        left -= left[:, chosen[-1], None] * shared
    return chosen


def prune(weights: dict[str, Tensor], writer: str, reader: str, inputs: dict[str, list[Tensor]], count: int) -> None:
    """Keeps `count` of the writer's neurons, and refits the reader, which may see several rows of them side by side."""
    neurons, outputs = len(weights[f"{writer}.bias"]), len(weights[f"{reader}.bias"])
    rows, taps = (
        torch.cat(inputs[reader]).reshape(-1, neurons).double(),
        weights[f"{reader}.weight"].reshape(-1, neurons).double(),
    )
    mean, covariance = rows.mean(0), rows.T.cov()
    kept = _most_telling(covariance, taps, count)
    among_kept = covariance[kept][:, kept] + RIDGE * covariance.diag().mean() * torch.eye(count)
    refitted = taps @ torch.linalg.solve(among_kept, covariance[kept]).T
    lost = (taps @ mean - refitted @ mean[kept]).reshape(outputs, -1).sum(1)
    weights |= {f"{writer}.{part}": weights[f"{writer}.{part}"][kept] for part in ("weight", "bias")}
    weights[f"{reader}.weight"] = refitted.reshape(outputs, -1)
    weights[f"{reader}.bias"] = weights[f"{reader}.bias"] + lost
