"""Trains the network, resuming from the checkpoint in the work folder."""

import copy
import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from streaming.examples import STEPS, Batch, batch
from streaming.line import Line
from streaming.network import NUMBER_LAGS, NUMBER_WIDTH, PHONE_LAG_STEPS, POSITIONS, Network, from_whisper
from streaming.phones import STATES
from streaming.splice import Speech

BATCH = 8
WARM_UP_STEPS = 200
DECAY_SHARE = 0.5
CHECKPOINT_STEPS = 500
AVERAGE_EVERY, AVERAGE_WEIGHT = 10, 0.03
LOSS_WEIGHTS = torch.tensor([1.0, 2.0, 1.5])
Encoder = Callable[[Tensor, Tensor], Tensor]


def random_positions() -> Tensor:
    return (torch.randint(POSITIONS, (BATCH, 1)) + torch.arange(STEPS)) % POSITIONS


def _losses(network: Network, encode: Encoder, teach: Encoder | None, examples: Batch, memory: Tensor) -> Tensor:
    """Phone, number and imitation loss. `memory` runs on from batch to batch, as it does through a long call."""
    positions = random_positions()
    with torch.autocast("cpu", torch.bfloat16):
        rows = encode(examples.features, positions).float()
        taught = rows.detach() if teach is None else teach(examples.features, positions).float()
    phones = network.phone_head(rows[:, PHONE_LAG_STEPS:]).reshape(-1, STATES)
    remembered, last = network.number_memory(rows, memory.clone())
    memory.copy_(last.detach() * (torch.rand(BATCH, 1) < 0.8))
    recent = functional.pad(examples.numbers, (NUMBER_LAGS - 1, 0)).unfold(1, NUMBER_LAGS, 1).flip(2)
    return torch.stack(
        [
            functional.cross_entropy(phones, examples.states[:, : -2 * PHONE_LAG_STEPS].flatten()),
            functional.binary_cross_entropy_with_logits(network.number_head(remembered), recent),
            functional.mse_loss(rows, taught) / taught.var(),
        ]
    )


def _optimiser(network: Network, pace: float) -> torch.optim.AdamW:
    named = list(network.named_parameters())
    heads = [weight for name, weight in named if name.startswith(("phone", "number"))]
    body = [weight for name, weight in named if not name.startswith(("phone", "number"))]
    groups = [{"params": body, "peak": 6e-4 * pace}, {"params": heads, "peak": 2e-3 * pace}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)


def train(network: Network, checkpoint: Path, noise: Path, steps: int, teacher: Network | None = None) -> None:
    """With a teacher the network starts out nearly trained, so it learns at a lower rate, and from other examples."""
    work, average, done = checkpoint.parent, copy.deepcopy(network), 0
    optimiser = _optimiser(network, 1 if teacher is None else 0.5)
    teach = None if teacher is None else torch.compile(teacher.requires_grad_(False).encode)
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        average.load_state_dict(saved["average"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]
    unheard, line = Speech(work, held_out=True, seed=0), Line(noise, seed=0)
    held_out = [batch(unheard, line, network, BATCH, masked=False) for _ in range(12)]
    seed = done + (teacher is not None)
    speech, line = Speech(work, held_out=False, seed=seed), Line(noise, seed=seed)
    encode = torch.compile(network.encode)
    memory, total, began = torch.zeros(1, BATCH, NUMBER_WIDTH), torch.zeros(3), time.monotonic()
    for step in range(done + 1, steps + 1):
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min(step / WARM_UP_STEPS, 1, 0.02 + (1 - step / steps) / DECAY_SHARE)
        losses = _losses(network, encode, teach, batch(speech, line, network, BATCH, masked=True), memory)
        optimiser.zero_grad()
        torch.autograd.backward(losses @ LOSS_WEIGHTS)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2, foreach=True)
        optimiser.step()
        with torch.no_grad():
            total += losses
            if step % AVERAGE_EVERY == 0:
                for mean, weight in zip(average.parameters(), network.parameters(), strict=True):
                    mean.lerp_(weight, max(AVERAGE_WEIGHT, AVERAGE_EVERY / step))
            if step % CHECKPOINT_STEPS == 0 or step == steps:
                parts = {"network": network, "average": average}
                state = {name: part.state_dict() for name, part in parts.items()}
                torch.save(state | {"optimiser": optimiser.state_dict(), "step": step}, work / "partial.pt")
                (work / "partial.pt").rename(checkpoint)
                tests = [_losses(average, average.encode, None, each, memory * 0) for each in held_out]
                unseen = torch.stack(tests).mean(0)
                seconds = time.monotonic() - began
                print(f"step {step}, {seconds:.0f} s: loss {total / CHECKPOINT_STEPS}, held out {unseen}", flush=True)
                total.zero_()


if __name__ == "__main__":
    train(from_whisper(), Path(sys.argv[1]) / "checkpoint.pt", Path(sys.argv[2]), int(sys.argv[3]))
