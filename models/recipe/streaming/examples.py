"""Training batches: features, and a phone state and a number flag for each frame."""

from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from torch import Tensor

from streaming.line import Audio, Line
from streaming.network import CONTEXT_HOPS, HOP, HOPS_PER_STEP, MELS, Network, spectra
from streaming.phones import NUMBER_WORDS
from streaming.splice import Speech, Talk

STEPS = 160
_HOPS = STEPS * HOPS_PER_STEP
_PHRASE_GAP_HOPS = 15
_EVERYDAY = ("oh", "may", "march")  # no number when they stand alone
_JOINERS = ("of", "slash", "and")  # part of the number when they stand inside one
_LEAD_INS = ("is", "it's", "that's", "says", "be", "number")


@dataclass
class Batch:
    features: Tensor
    states: Tensor  # per 20 ms
    numbers: Tensor  # per step


def number_hops(talk: Talk) -> np.ndarray:
    """A number word counts beside another, or alone before a pause; "one moment" and "oh good" do not."""
    flags = np.zeros(len(talk.states), np.float32)
    words = [("", -_HOPS, -_HOPS), *talk.words, ("", 9 * _HOPS, 9 * _HOPS)]
    for i in range(1, len(words) - 1):
        if words[i][0] in _JOINERS and words[i - 1][0] in NUMBER_WORDS and words[i + 1][0] in NUMBER_WORDS:
            words[i] = ("zero", *words[i][1:])
    for before, (text, start, end), after in zip(words, words[1:], words[2:], strict=False):
        opens, closes = start - before[2] > _PHRASE_GAP_HOPS, after[1] - end > _PHRASE_GAP_HOPS
        follows = before[0] in NUMBER_WORDS and (closes or not opens)
        precedes = after[0] in NUMBER_WORDS and (opens or not closes)
        alone = closes and (opens or before[0] in _LEAD_INS) and text not in _EVERYDAY
        if text in NUMBER_WORDS and (follows or precedes or alone):
            flags[start:end] = 1
    return flags


def paced(speech: Speech, count: int) -> np.ndarray:
    """Which hop of a talk each of `count` feature rows is taken from."""
    tempo = speech.random.uniform(0.85, 1.35)  # words recorded alone are slower than in a string
    return (np.arange(count) * tempo).astype(int)


def heard(audio: Audio, hops: np.ndarray, line: Line) -> Tensor:
    power = spectra(torch.from_numpy(line.carry(audio[: (hops[-1] + 1) * HOP])))
    return power[np.concatenate([np.arange(CONTEXT_HOPS), hops + CONTEXT_HOPS])]


def blot(features: Tensor, random: Random) -> None:
    """Hides two bands and a few moments, so that the network relies on no single one."""
    for _ in range(2):
        low = random.randrange(MELS)
        features[:, low : low + random.randint(0, 7)] = features.mean()
    for start in random.sample(range(len(features)), len(features) // 128):
        features[start : start + random.randint(0, 6)] = features.mean()


def _example(speech: Speech, line: Line, network: Network, masked: bool) -> tuple[Tensor, Tensor, Tensor]:
    hops = paced(speech, _HOPS)
    talk = speech.talk(hops[-1] + 1)
    features = network.features(heard(talk.audio, hops, line))
    if masked:
        blot(features, speech.random)
    states = torch.from_numpy(talk.states[hops[::2]]).long()
    return features, states, torch.from_numpy(number_hops(talk)[hops[HOPS_PER_STEP // 2 :: HOPS_PER_STEP]])


def batch(speech: Speech, line: Line, network: Network, size: int, masked: bool) -> Batch:
    examples = [_example(speech, line, network, masked) for _ in range(size)]
    return Batch(*(torch.stack(column) for column in zip(*examples, strict=True)))
