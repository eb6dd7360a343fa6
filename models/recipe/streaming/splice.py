"""Joins aligned speech into stretches of talk, with digit strings cut from real people's words."""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
import soxr

from streaming.align import HOP, RATE, Utterance, load
from streaming.line import Audio, rms
from streaming.phones import DIGITS, NUMBER_WORDS, first_state

_SOUNDS_LIKE = {"too": "two", "for": "four", "won": "one", "ate": "eight", "owe": "oh", "o": "oh"}
TRAINING_SHARES = {"read": 27, "read number": 6, "kokoro": 21, "other voices": 15, "digits": 26, "words": 5}
_MIN_CUT_HOPS = 20  # a shorter word in running speech is too reduced to stand alone
_FADE = np.linspace(0, 1, HOP // 2, dtype=np.float32)


@dataclass(frozen=True)
class Cut:
    """Words `first` up to `end` of an utterance, with `margin` hops of what surrounds them."""

    utterance: Utterance
    first: int
    end: int
    margin: int = 1


@dataclass
class Talk:
    audio: Audio
    states: np.ndarray
    words: list[tuple[str, int, int]]


def join(cuts: list[tuple[int, Cut]], pitch: float) -> Talk:
    """Each cut follows its number of silent hops, and has unit level; `pitch` above 1 is also faster."""
    audio, states, words, hops = [], [], [], 0
    for gap, cut in cuts:
        spoken = cut.utterance.words[cut.first : cut.end]
        start, end = max(0, spoken[0][1] - cut.margin), min(len(cut.utterance.states), spoken[-1][2] + cut.margin)
        samples = cut.utterance.audio[start * HOP : end * HOP].astype(np.float32)
        samples /= rms(samples[(spoken[0][1] - start) * HOP : (spoken[-1][2] - start) * HOP])
        samples[: len(_FADE)] *= _FADE
        samples[-len(_FADE) :] *= _FADE[::-1]
        audio += [np.zeros(gap * HOP, np.float32), samples]
        states += [np.zeros(gap, np.int8), cut.utterance.states[start:end]]
        shift = hops + gap - start
        words += [(text, int((first + shift) / pitch), int((last + shift) / pitch)) for text, first, last in spoken]
        hops += gap + end - start
    shifted = soxr.resample(np.concatenate(audio), RATE * pitch, RATE, "LQ")
    source_hops = ((np.arange(len(shifted) // HOP) + 0.5) * pitch).astype(int).clip(max=hops - 1)
    return Talk(shifted[: len(source_hops) * HOP], np.concatenate(states)[source_hops], words)


def _vowel_as_oh(utterance: Utterance) -> Cut | None:
    """No digit corpus has "oh", so it is cut from the end of "go" and "no"."""
    vowel = np.flatnonzero(np.isin(utterance.states, [first_state("OW"), first_state("OW") + 1]))
    if len(vowel) < _MIN_CUT_HOPS:
        return None
    return Cut(replace(utterance, words=[("oh", int(vowel[0]) + 3, int(vowel[-1]) + 1)]), 0, 1, margin=1)


class Speech:
    """The aligned corpora, indexed for splicing. Speakers are either all held out or all for training."""

    def __init__(self, work: Path, held_out: bool, seed: int, shares: dict[str, int] = TRAINING_SHARES) -> None:
        def corpora(*names: str) -> list[Utterance]:
            return [utterance for name in names for utterance in load(work, name) if utterance.held_out == held_out]

        self.random, self.shares, self.longest_pause = Random(seed), shares, 300
        self.read = corpora("librispeech", "commonvoice", "speechocean762")
        self.kokoro, self.plain_voices = corpora("kokoro"), corpora("piper", "flite")
        self.digits: dict[str, dict[str, list[Cut]]] = defaultdict(lambda: defaultdict(list))
        self.commands: list[Cut] = []
        self.read_numbers: list[Cut] = []
        for corpus in ("fsdd", "audiomnist", "speechcommands"):
            for utterance in corpora(corpus):
                word, cut = utterance.words[0][0], Cut(utterance, 0, 1, margin=2)
                (self.digits[corpus][word] if word in DIGITS else self.commands).append(cut)
                if word in ("go", "no") and (oh := _vowel_as_oh(utterance)):
                    self.digits[corpus]["oh"].append(oh)
        for utterance in self.read:
            self._index_numbers(utterance)

    def _index_numbers(self, utterance: Utterance) -> None:
        for i, (text, start, end) in enumerate(utterance.words):
            word = _SOUNDS_LIKE.get(text, text)
            if word in NUMBER_WORDS:
                self.read_numbers.append(Cut(utterance, max(0, i - 4), i + 5))
                if end - start >= _MIN_CUT_HOPS and word not in ("may", "march"):
                    alone = replace(utterance, words=[(word, start, end)])
                    self.digits["read"][word].append(Cut(alone, 0, 1))

    def _pause(self) -> int:
        """Some are long, so that the network learns noise with no speech beside it to compare."""
        hops = self.random.randint(*self.random.choices([(3, 25), (15, 70), (120, 300)], [11, 7, 2])[0])
        return min(hops, self.longest_pause)

    def _stretch(self, utterances: list[Utterance], most_words: int) -> Cut:
        utterance = self.random.choice(utterances)
        count = self.random.randint(1, most_words)
        first = self.random.randint(0, max(0, len(utterance.words) - count))
        return Cut(utterance, first, first + count, margin=2)

    def _string(self, words: list[Cut]) -> list[tuple[int, Cut]]:
        spacing = self.random.choice([0, 0, 4, 12, 30])
        return [(self.random.randint(0, spacing) if i else self._pause(), cut) for i, cut in enumerate(words)]

    def _digit(self, corpus: str) -> Cut:
        word = self.random.choice([*DIGITS, "oh", "oh"])
        if self.random.random() < 0.05:
            word = self.random.choice(list(self.digits["read"]))
        takes = self.digits[corpus].get(word) or self.digits["read"].get(word)
        return self.random.choice(takes) if takes else self._digit(corpus)

    def phrase(self) -> list[tuple[int, Cut]]:
        random = self.random
        kind = random.choices(list(self.shares), list(self.shares.values()))[0]
        if kind == "digits":
            sizes = {"fsdd": 2, "audiomnist": 2, "speechcommands": 3, "read": 3}
            corpus = random.choices(list(self.digits), [sizes[name] for name in self.digits])[0]
            return self._string([self._digit(corpus) for _ in range(random.randint(1, 5))])
        if kind == "words":  # spliced like the digits, so that a splice is no sign of a number
            word = [random.choice(self.commands), self._stretch(self.read, 2)]
            return self._string(random.sample(word, random.randint(1, 2)))
        if kind == "read":
            return [(self._pause(), self._stretch(self.read, 24))]
        if kind == "read number":
            return [(self._pause(), random.choice(self.read_numbers))]
        utterance = random.choice(self.kokoro if kind == "kokoro" else self.plain_voices)
        return [(self._pause(), Cut(utterance, 0, len(utterance.words), margin=4))]

    def talk(self, hops: int) -> Talk:
        """At least `hops` long."""
        pitch, length = self.random.uniform(0.87, 1.15), 0
        cuts: list[tuple[int, Cut]] = []
        while length < hops * pitch + 4:
            for gap, cut in self.phrase():
                spoken = cut.utterance.words[cut.first : cut.end]
                length += gap + spoken[-1][2] - spoken[0][1]
                cuts.append((gap, cut))
        return join(cuts, pitch)
