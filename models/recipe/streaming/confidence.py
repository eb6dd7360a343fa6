"""Trains the word-confidence network on what the second look made of held-out speech."""

import json
import sys
import zlib
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from streaming.phones import PHONES

# The layout of WordFeatures.java.
MEASURES, RIVALS, RIVAL_WIDTH, PHONE_SLOTS = 10, 3, 3, 8
POSTERIOR, IS_NUMBER = 0, 4
WIDTH = 24
EPOCHS, BATCH = 25, 64
Utterances = list[tuple[Tensor, Tensor]]


class Confidence(nn.Module):
    def __init__(self, attend_to_rivals: bool, encode_phones: bool) -> None:
        super().__init__()
        self.attend_to_rivals, self.encode_phones = attend_to_rivals, encode_phones
        self.own = nn.Linear(MEASURES + RIVAL_WIDTH, WIDTH)
        self.rival = nn.Linear(RIVAL_WIDTH, WIDTH)
        self.phone, self.phone_score = nn.Embedding(len(PHONES) + 1, WIDTH), nn.Linear(1, WIDTH)
        self.context = nn.GRU(WIDTH, WIDTH, batch_first=True, bidirectional=True)
        self.verdict = nn.Linear(3 * WIDTH, 1)
        self.temperature = 1.0

    def embed(self, words: Tensor) -> Tensor:
        rows: Tensor = self.own(words[..., : MEASURES + RIVAL_WIDTH] / 2)
        if self.attend_to_rivals:
            arcs = words[..., MEASURES : -2 * PHONE_SLOTS].reshape(words.shape[0], -1, RIVALS, RIVAL_WIDTH)
            rivals = self.rival(arcs / 4).tanh()
            rows = rows + ((rivals * rows[:, :, None]).mean(-1, keepdim=True).softmax(-2) * rivals).sum(-2)
        if self.encode_phones:
            ids, scores = words[..., -2 * PHONE_SLOTS : -PHONE_SLOTS].long(), words[..., -PHONE_SLOTS:, None]
            phones = (self.phone(ids) / 3 + self.phone_score(scores)).tanh() * (ids > 0)[..., None]
            rows = rows + phones.sum(-2) / 3
        return functional.dropout(rows.relu(), 0.1, self.training)

    def logits(self, utterances: list[Tensor]) -> Tensor:
        rows, lengths = self.embed(pad_sequence(utterances, True)), torch.tensor([len(each) for each in utterances])
        context, _ = pad_packed_sequence(self.context(pack_padded_sequence(rows, lengths, True, False))[0], True)
        scores: Tensor = self.verdict(torch.cat([rows, context], -1))[..., 0]
        return scores[torch.arange(rows.shape[1]) < lengths[:, None]]

    def forward(self, words: Tensor) -> Tensor:
        rows = self.embed(words)
        return torch.sigmoid(self.verdict(torch.cat([rows, self.context(rows)[0]], -1))[..., 0] / self.temperature)


def _scored(network: Confidence, utterances: Utterances) -> tuple[Tensor, Tensor]:
    return network.logits([words for words, _ in utterances]), torch.cat([right for _, right in utterances])


def fit(network: Confidence, training: Utterances, calibration: Utterances) -> float:
    """Trains, then sets the temperature; returns the loss on the calibration part."""
    optimiser = torch.optim.AdamW(network.parameters(), 5e-3, weight_decay=0.05)
    for epoch in range(EPOCHS):
        optimiser.param_groups[0]["lr"] = 5e-3 * (1 - epoch / EPOCHS)
        for picks in torch.randperm(len(training)).split(BATCH):
            optimiser.zero_grad()
            loss = functional.binary_cross_entropy_with_logits(*_scored(network, [training[i] for i in picks]))
            torch.autograd.backward(loss)
            optimiser.step()
    logits, right = _scored(network.eval().requires_grad_(False), calibration)
    losses = {t / 20: float(functional.binary_cross_entropy_with_logits(logits * 20 / t, right)) for t in range(14, 40)}
    network.temperature = min(losses, key=losses.__getitem__)
    return losses[network.temperature]


def report(name: str, confidence: Tensor, utterances: Utterances) -> None:
    """Over number words: normalised cross-entropy, and the precision-recall area for finding the wrong ones."""
    numbers = torch.cat([words[:, IS_NUMBER] for words, _ in utterances]) > 0
    right, confidence = (
        torch.cat([right for _, right in utterances])[numbers],
        confidence[numbers].clamp(1e-4, 1 - 1e-4),
    )
    blind = functional.binary_cross_entropy(right.mean().expand_as(right), right)
    gain = 1 - functional.binary_cross_entropy(confidence, right) / blind
    wrong = (1 - right)[confidence.argsort()].numpy()
    area = (wrong * wrong.cumsum() / np.arange(1, len(wrong) + 1)).sum() / wrong.sum()
    print(f"{name:32} NCE {gain:.3f}  PR area {area:.3f}  ({len(right)} number words, {wrong.sum():.0f} wrong)")


def main(examples: Path, out: Path) -> None:
    parts: list[Utterances] = [[], [], []]
    for row in map(json.loads, examples.read_text().splitlines()):
        part = max(0, zlib.crc32(row["call"].encode()) % 6 - 3)
        parts[part].append((torch.tensor(row["features"]), torch.tensor(row["right"]).float()))
    training, calibration, test = parts
    report("raw posterior", torch.cat([words[:, POSTERIOR] for words, _ in test]), test)
    variants = {"recurrent": (False, False), "+ attention over rivals": (True, False)}
    variants |= {"+ phone encoder": (False, True), "+ both": (True, True)}
    fitted = []
    for name, options in variants.items():
        torch.manual_seed(0)
        network = Confidence(*options)
        fitted.append((fit(network, training, calibration), name, network))
        report(name, (_scored(network, test)[0] / network.temperature).sigmoid(), test)
    _, name, best = min(fitted)
    print(f"kept: {name}")
    sample, axes = (training[0][0][None],), {"words": {1: "count"}}
    torch.onnx.export(best, sample, out, input_names=["words"], dynamic_axes=axes, opset_version=20, dynamo=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
