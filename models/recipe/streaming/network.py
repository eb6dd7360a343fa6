"""Whisper-tiny's encoder made causal, at one step per 40 ms, with a phone head and a number head."""

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from streaming.phones import STATES

WINDOW, HOP, BINS = 200, 80, 101
HOPS_PER_STEP = 4
CONTEXT_HOPS = 3  # what the two convolutions need from before a step
MELS = 62  # Whisper's filters that lie below 4 kHz
WIDTH, HEAD_WIDTH, LAYERS = 384, 64, 4
HEADS = WIDTH // HEAD_WIDTH
LATENT_WIDTH = 64
SLIM_FIRST, SLIM_SECOND, SLIM_FEED = 192, 256, 640  # the neurons that the shipped network keeps
MEMORY_STEPS = 20
POSITIONS = 750
PHONE_LAG_STEPS = 3
NUMBER_LAGS = 20
NUMBER_WIDTH = 128


def spectra(audio: Tensor) -> Tensor:
    """Power spectra of the windows that end at each hop, after CONTEXT_HOPS of silence."""
    padded = functional.pad(audio, (WINDOW - HOP + CONTEXT_HOPS * HOP, 0))
    spectrum = torch.fft.rfft(padded.unfold(-1, WINDOW, HOP) * torch.hann_window(WINDOW))
    return torch.view_as_real(spectrum).square().sum(-1)


def mel_filters() -> Tensor:
    """Slaney's scale, as Whisper has it: linear below 1 kHz, logarithmic above."""
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(8) / log_step, 82)[: MELS + 2]
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * log_step))
    low, centre, high, hz = edges[:-2], edges[1:-1], edges[2:], np.arange(BINS)[:, None] * 40
    triangles = np.minimum((hz - low) / (centre - low), (high - hz) / (high - centre)).clip(0)
    return torch.tensor(4 * triangles * 2 / (high - low), dtype=torch.float32)


def stacked(rows: Tensor, size: int, stride: int) -> Tensor:
    """Neighbouring rows side by side, so that a convolution is a matrix product and quantises as one."""
    end = rows.shape[1] - size + 1
    return torch.cat([rows[:, i : end + i : stride] for i in range(size)], -1)


class Layer(nn.Module):
    def __init__(self, width: int, feed: int) -> None:
        super().__init__()
        self.heads = width // HEAD_WIDTH
        self.attention_norm, self.feed_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.project, self.merge = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.widen, self.narrow = nn.Linear(width, feed), nn.Linear(feed, width)

    def finish(self, rows: Tensor, attended: Tensor) -> Tensor:
        rows = rows + self.merge(attended)
        fed: Tensor = self.narrow(functional.gelu(self.widen(self.feed_norm(rows))))
        return rows + fed

    def forward(self, rows: Tensor, visible: Tensor | None = None) -> Tensor:
        projected = self.project(self.attention_norm(rows)).reshape(rows.shape[0], -1, 3, self.heads, HEAD_WIDTH)
        query, key, value = projected.permute(2, 0, 3, 1, 4).unbind()
        # Written out, because the fused kernel is slower on a CPU at this length.
        scores = query @ key.transpose(2, 3) / HEAD_WIDTH**0.5
        attended = (scores if visible is None else scores.masked_fill(~visible, -1e9)).softmax(-1) @ value
        return self.finish(rows, attended.transpose(1, 2).flatten(2))


class LatentLayer(Layer):
    """One short vector serves every head as both key and value, so a call has a twelfth as much to remember."""

    def __init__(self) -> None:
        super().__init__(WIDTH, SLIM_FEED)
        self.project = nn.Linear(WIDTH, (HEADS + 1) * LATENT_WIDTH)
        self.merge = nn.Linear(HEADS * LATENT_WIDTH, WIDTH)

    def forward(self, rows: Tensor, visible: Tensor | None = None) -> Tensor:
        queries, latent = self.project(self.attention_norm(rows)).split([HEADS * LATENT_WIDTH, LATENT_WIDTH], -1)
        scores = queries.reshape(len(rows), -1, LATENT_WIDTH) @ latent.transpose(1, 2)
        if visible is not None:
            scores = scores.masked_fill(~visible.repeat_interleave(HEADS, 0), -1e9)
        return self.finish(rows, (scores.softmax(-1) @ latent).reshape(queries.shape))


class Network(nn.Module):
    filters: Tensor
    positions: Tensor

    def __init__(self, slim: bool = False) -> None:
        super().__init__()
        self.register_buffer("filters", mel_filters())
        self.register_buffer("positions", torch.zeros(POSITIONS, WIDTH))
        first, second = (SLIM_FIRST, SLIM_SECOND) if slim else (WIDTH, WIDTH)
        self.first, self.second = nn.Linear(3 * MELS, first), nn.Linear(3 * first, second)
        self.pair = nn.Linear(2 * second, WIDTH)
        self.layers = nn.ModuleList(LatentLayer() if slim else Layer(WIDTH, 4 * WIDTH) for _ in range(LAYERS))
        self.norm = nn.LayerNorm(WIDTH)
        self.phone_head = nn.Linear(WIDTH, 2 * STATES)  # two frames of 20 ms a step
        self.number_memory = nn.GRU(WIDTH, NUMBER_WIDTH, batch_first=True)
        self.number_head = nn.Linear(NUMBER_WIDTH, NUMBER_LAGS)

    def features(self, power: Tensor) -> Tensor:
        return (torch.log10((power @ self.filters).clamp(min=1e-7)) + 4) / 4

    def embed(self, features: Tensor, positions: Tensor) -> Tensor:
        rows = functional.gelu(self.first(stacked(features, 3, 1)))
        rows = functional.gelu(self.second(stacked(rows, 3, 2)))
        paired: Tensor = self.pair(stacked(rows, 2, 2))
        return paired + self.positions[positions]

    def encode(self, features: Tensor, positions: Tensor) -> Tensor:
        rows = self.embed(features, positions)
        steps = torch.arange(rows.shape[1])
        age = steps[:, None] - steps
        for layer in self.layers:
            rows = layer(rows, (age >= 0) & (age <= MEMORY_STEPS))
        normed: Tensor = self.norm(rows)
        return normed


def whisper_weights(size: str, layers: int) -> dict[str, Tensor]:
    """The encoder of one of Whisper's sizes, under the names used here."""
    source = load_file(hf_hub_download(f"openai/whisper-{size}", "model.safetensors"))
    whisper = {name.removeprefix("model.encoder."): tensor for name, tensor in source.items()}
    width, silent_mel = len(whisper["conv1.bias"]), -0.75
    weights = {
        "positions": whisper["embed_positions.weight"],
        "first.weight": whisper["conv1.weight"][:, :MELS].transpose(1, 2).flatten(1),
        "first.bias": whisper["conv1.bias"] + silent_mel * whisper["conv1.weight"][:, MELS:].sum((1, 2)),
        "second.weight": whisper["conv2.weight"].transpose(1, 2).flatten(1),
        "second.bias": whisper["conv2.bias"],
    }
    names = {
        "attention_norm": ["self_attn_layer_norm"],
        "project": ["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"],
        "merge": ["self_attn.out_proj"],
        "feed_norm": ["final_layer_norm"],
        "widen": ["fc1"],
        "narrow": ["fc2"],
    }
    for layer in range(layers):
        whisper[f"layers.{layer}.self_attn.k_proj.bias"] = torch.zeros(width)
        for ours, theirs in names.items():
            for part in ("weight", "bias"):
                parts = [whisper[f"layers.{layer}.{name}.{part}"] for name in theirs]
                weights[f"layers.{layer}.{ours}.{part}"] = torch.cat(parts)
    return weights


def from_whisper() -> Network:
    network, weights = Network(), whisper_weights("tiny", LAYERS)
    weights["positions"] = weights["positions"][::2]
    weights |= {"pair.weight": torch.eye(WIDTH).repeat(1, 2) / 2, "pair.bias": torch.zeros(WIDTH)}
    network.load_state_dict(weights, strict=False)
    return network
