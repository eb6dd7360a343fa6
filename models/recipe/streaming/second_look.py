"""Trains and exports the second look: Whisper-base's encoder, hearing a whole utterance, with a phone head for CTC."""

import sys
import time
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from streaming.align import HOP
from streaming.examples import blot, heard, paced
from streaming.export import quantise
from streaming.line import Line
from streaming.network import BINS, CONTEXT_HOPS, MELS, Layer, mel_filters, stacked, whisper_weights
from streaming.phones import PHONES
from streaming.splice import Speech

WIDTH, LAYERS = 512, 6
FROZEN_LAYERS = 2  # these run at Whisper's own 20 ms, and the rest at 40 ms
LOUDEST = 1.2  # where Whisper's features of well-recorded speech peak
SHARES = {"read": 18, "read number": 12, "kokoro": 25, "other voices": 13, "digits": 30, "words": 2}
LONGEST_PAUSE_HOPS = 22  # a longer pause ends an utterance
BATCH_HOPS = 3200
LENGTHS_HOPS = (128, 200, 320, 400, 640)
WARM_UP_STEPS, CHECKPOINT_STEPS = 60, 100


class SecondLook(nn.Module):
    filters: Tensor
    positions: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("filters", mel_filters())
        self.register_buffer("positions", torch.zeros(1500, WIDTH))
        self.first, self.second = nn.Linear(3 * MELS, WIDTH), nn.Linear(3 * WIDTH, WIDTH)
        self.layers = nn.ModuleList(Layer(WIDTH, 4 * WIDTH) for _ in range(LAYERS))
        self.norm, self.head = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 1 + len(PHONES))  # the blank comes first
        self.load_state_dict(whisper_weights("base", LAYERS), strict=False)
        for part in (self.first, self.second, self.layers[:FROZEN_LAYERS]):
            part.requires_grad_(False)

    def features(self, power: Tensor) -> Tensor:
        decades = torch.log10((power @ self.filters).clamp(min=1e-10))
        return (decades - decades.max()).clamp(min=-8) / 4 + LOUDEST

    def encode(self, features: Tensor) -> Tensor:
        rows = functional.gelu(self.first(stacked(features, 3, 1)))
        rows = functional.gelu(self.second(stacked(rows, 3, 2)))
        rows = rows + self.positions[: rows.shape[1]]
        for depth, layer in enumerate(self.layers):
            rows = layer((rows[:, ::2] + rows[:, 1::2]) / 2 if depth == FROZEN_LAYERS else rows)
        return functional.log_softmax(self.head(self.norm(rows)).float(), -1)

    def forward(self, power: Tensor) -> Tensor:
        return self.encode(self.features(power)[None])[0]


def _pronunciations(dictionary: Path) -> dict[str, list[int]]:
    entries = (line.split() for line in dictionary.read_text().splitlines())
    return {word: [1 + PHONES.index(phone) for phone in phones] for word, *phones in entries}


def _example(speech: Speech, line: Line, network: SecondLook, length: int) -> tuple[Tensor, list[str]]:
    hops = paced(speech, length)
    talk = speech.talk(hops[-1] + 1)
    whole = [word for word in talk.words if word[2] <= hops[-1]]
    for _, start, _ in talk.words[len(whole) :][:1]:
        talk.audio[start * HOP :] = 0
    if not whole:
        return _example(speech, line, network, length)
    features = network.features(heard(talk.audio, hops, line))
    blot(features, speech.random)
    return features, [text for text, _, _ in whole]


def _loss(network: SecondLook, examples: list[tuple[Tensor, list[str]]], phones: dict[str, list[int]]) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16):
        scores = network.encode(torch.stack([features for features, _ in examples])).transpose(0, 1)
    targets = [[phone for word in words for phone in phones[word]] for _, words in examples]
    joined, lengths = torch.tensor([phone for each in targets for phone in each]), [len(each) for each in targets]
    total = functional.ctc_loss(scores, joined, [len(scores)] * len(targets), lengths, 0, "sum", zero_infinity=True)
    return total / len(joined)


def train(work: Path, noise: Path, steps: int) -> SecondLook:
    network, checkpoint, done = SecondLook(), work / "second_look.pt", 0
    body = [weight for weight in network.layers.parameters() if weight.requires_grad]
    head = [*network.norm.parameters(), *network.head.parameters()]
    groups = [{"params": body, "peak": 2e-4}, {"params": head, "peak": 3e-3}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]
    speech, line = Speech(work, held_out=False, seed=done, shares=SHARES), Line(noise, seed=done)
    speech.longest_pause = LONGEST_PAUSE_HOPS
    phones, total, began = _pronunciations(work / "dictionary.txt"), 0.0, time.monotonic()
    for step in range(done + 1, steps + 1):
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min(step / WARM_UP_STEPS, 1, 0.02 + 1.5 * (1 - step / steps))
        length = speech.random.choice(LENGTHS_HOPS)
        loss = _loss(network, [_example(speech, line, network, length) for _ in range(BATCH_HOPS // length)], phones)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(body + head, 1, foreach=True)
        optimiser.step()
        total += loss.item()
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "step": step}
            torch.save(state, work / "second_look.partial")
            (work / "second_look.partial").rename(checkpoint)
            print(f"step {step}, {time.monotonic() - began:.0f} s: loss {total / CHECKPOINT_STEPS:.3f}", flush=True)
            total = 0
    return network


def export(network: SecondLook, work: Path, out: Path) -> None:
    sample, unquantised = (torch.ones(CONTEXT_HOPS + 100, BINS),), work / "second_look.onnx"
    axes = {"power": {0: "hops"}}
    torch.onnx.export(
        network.eval(), sample, unquantised, input_names=["power"], dynamic_axes=axes, opset_version=20, dynamo=False
    )
    model = onnx.load(unquantised)
    onnx.helper.set_model_props(model, {"format": "1", "phones": " ".join(PHONES)})
    quantise(model, out)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    export(train(folder, Path(sys.argv[2]), int(sys.argv[3])), folder, Path(sys.argv[4]))
