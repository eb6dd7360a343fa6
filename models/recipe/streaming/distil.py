"""Slims the trained network to under half its size, and trains the result on with the original as its teacher."""

import sys
from pathlib import Path

import torch
from torch import Tensor

from streaming.examples import batch
from streaming.line import Line
from streaming.network import HEAD_WIDTH, HEADS, LATENT_WIDTH, SLIM_FEED, SLIM_FIRST, SLIM_SECOND, WIDTH, Layer, Network
from streaming.pruning import RIDGE, prune, recorded_inputs
from streaming.splice import Speech
from streaming.train import BATCH, random_positions, train

CHECKPOINT = "distilled.pt"
SAMPLE_BATCHES = 12


def _latent_weights(layer: Layer, rows: Tensor) -> dict[str, Tensor]:
    """Keeps the directions of the rows that move the scores and the output most, and folds the rest into the heads."""
    query, key, value = layer.project.weight.reshape(3, HEADS, HEAD_WIDTH, WIDTH)
    query_bias, _, value_bias = layer.project.bias.reshape(3, HEADS, HEAD_WIDTH, 1)
    merge = layer.merge.weight.reshape(WIDTH, HEADS, HEAD_WIDTH).transpose(0, 1)
    mean, root = rows.mean(0), torch.linalg.cholesky(rows.T.cov() + RIDGE * rows.var(0).mean() * torch.eye(WIDTH))
    queries = query @ rows.T + query_bias
    on_scores = (root.T @ key.mT @ (queries @ queries.mT) @ key @ root).sum(0)
    on_output = (root.T @ value.mT @ (merge.mT @ merge) @ value @ root).sum(0)
    kept = torch.linalg.eigh(on_scores / on_scores.trace() + on_output / on_output.trace())[1][:, -LATENT_WIDTH:]
    into, back = kept.T @ root.inverse(), root @ kept
    asking = (key @ back).mT / HEAD_WIDTH**0.5
    return {
        "project.weight": torch.cat([(asking @ query).flatten(0, 1), into]),
        "project.bias": torch.cat([(asking @ query_bias).flatten(), -into @ mean]),
        "merge.weight": (merge @ value @ back).transpose(0, 1).flatten(1),
        "merge.bias": layer.merge.bias + (merge @ (value @ mean[:, None] + value_bias)).sum(0)[:, 0],
    }


@torch.no_grad()
def slimmed(teacher: Network, speech: Speech, line: Line) -> Network:
    student, weights = Network(slim=True), teacher.state_dict()
    with recorded_inputs(teacher) as inputs:
        for _ in range(SAMPLE_BATCHES):
            teacher.encode(batch(speech, line, teacher, BATCH, masked=False).features, random_positions())
    prune(weights, "second", "pair", inputs, SLIM_SECOND)
    prune(weights, "first", "second", inputs, SLIM_FIRST)
    for depth, layer in enumerate(teacher.layers):
        assert isinstance(layer, Layer)
        at = f"layers.{depth}."
        weights |= {
            at + name: tensor for name, tensor in _latent_weights(layer, torch.cat(inputs[at + "project"])).items()
        }
        prune(weights, at + "widen", at + "narrow", inputs, SLIM_FEED)
    student.load_state_dict(weights)
    return student


def distil(work: Path, noise: Path, steps: int) -> None:
    teacher = Network()
    teacher.load_state_dict(torch.load(work / "checkpoint.pt")["average"])
    student = slimmed(teacher, Speech(work, held_out=False, seed=0), Line(noise, seed=0))
    train(student, work / CHECKPOINT, noise, steps, teacher)


if __name__ == "__main__":
    distil(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
