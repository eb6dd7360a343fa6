"""What a room, a handset and a telephone network do to speech."""

import io
from pathlib import Path
from random import Random
from typing import TypeAlias

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray
from scipy import fft

from streaming.align import RATE

Audio: TypeAlias = NDArray[np.float32]
_TAIL = 4000  # room for reverberation, so that it does not wrap around


def rms(audio: Audio) -> float:
    return float(np.sqrt(np.mean(np.square(audio)))) + 1e-6


def through_codec(audio: Audio, codec: str) -> Audio:
    coded = io.BytesIO()
    soundfile.write(coded, audio.clip(-1, 1), RATE, codec, format="WAV")
    coded.seek(0)
    return np.asarray(soundfile.read(coded, len(audio), dtype="float32")[0])


def _recordings(folder: Path) -> list[Audio]:
    paths = sorted(path for path in folder.rglob("*") if path.suffix in (".wav", ".flac", ".ogg"))
    clips = (soundfile.read(path, dtype="float32", always_2d=True) for path in paths)
    return [soxr.resample(samples[: 60 * rate, 0], rate, RATE) for samples, rate in clips]


class Line:
    """Each folder in `noise_folder` is one kind of noise, and the kinds are drawn evenly."""

    def __init__(self, noise_folder: Path, seed: int) -> None:
        self.random, self.rng = Random(seed), np.random.default_rng(seed)
        recorded = [_recordings(kind) for kind in sorted(noise_folder.iterdir()) if kind.is_dir()]
        made = [[make(8 * RATE) for _ in range(40)] for make in (self._music, self._clatter, self._hum)]
        self.noise_kinds = [*recorded, *made, made[1]]

    def _white(self, length: int) -> Audio:
        return self.rng.standard_normal(length, np.float32)

    def _music(self, length: int) -> Audio:
        audio, beat = np.zeros(length + RATE, np.float32), self.random.randint(1000, 3500)
        seconds, key = np.arange(RATE, dtype=np.float32) / RATE, self.random.uniform(80, 200)
        timbre = self.rng.random(6) ** 3
        for start in range(0, length, beat):
            for _ in range(self.random.randint(0, 3)):
                hz = key * 2 ** (self.random.choice([0, 2, 4, 7, 9]) / 12 + self.random.randint(0, 2))
                note = sum(gain * np.sin(2 * np.pi * hz * n * seconds) for n, gain in enumerate(timbre, 1))
                audio[start : start + RATE] += note * np.exp(-seconds * self.random.uniform(2, 12))
            audio[start : start + RATE] += self._white(RATE) * np.exp(-seconds * 40) * self.random.random()
        return audio[:length]

    def _clatter(self, length: int) -> Audio:
        audio, seconds = self._white(length + RATE) * self.random.uniform(0.01, 0.1), np.arange(RATE) / RATE
        for start in self.rng.integers(0, length, self.random.randint(5, 40)):
            ring = sum(np.sin(2 * np.pi * hz * seconds) for hz in self.rng.uniform(300, 3800, 3))
            knock = ring * self.random.random() + self._coloured(self._white(RATE), 8)
            audio[start : start + RATE] += knock * np.exp(-seconds * self.random.uniform(10, 90)) * self.random.random()
        return audio[:length]

    def _hum(self, length: int) -> Audio:
        swell = 1 + self.random.uniform(0, 0.7) * np.sin(np.arange(length) * self.random.uniform(3, 40) / RATE)
        return np.asarray(self._coloured(self._white(length), 10) * swell, np.float32)

    def _equaliser(self, bins: int, spread_db: float) -> Audio:
        decibels = np.interp(np.linspace(0, 1, bins) ** 0.6, np.linspace(0, 1, 8), self.rng.normal(0, spread_db, 8))
        return np.asarray(10 ** (decibels / 20), np.float32)

    def _coloured(self, audio: Audio, spread_db: float) -> Audio:
        spectrum = fft.rfft(audio)
        return np.asarray(fft.irfft(spectrum * self._equaliser(len(spectrum), spread_db), len(audio)))

    def _room(self) -> Audio:
        response = self._white(_TAIL) * np.exp(-7 * np.arange(_TAIL) / RATE / self.random.uniform(0.1, 0.5))
        response *= self.random.uniform(0.1, 0.8) / np.linalg.norm(response)
        response[0] = 1
        return response.astype(np.float32)

    def _noise(self, length: int) -> Audio:
        clip = self.random.choice(self.random.choice(self.noise_kinds))
        return clip.take(np.arange(length) + self.random.randrange(len(clip)), mode="wrap")

    def carry(self, speech: Audio, harshest_snr_db: float = 4) -> Audio:
        """`speech` has unit level."""
        random, size = self.random, fft.next_fast_len(len(speech) + _TAIL, real=True)
        spectrum = fft.rfft(speech, size)
        if random.random() < 0.3:
            spectrum *= fft.rfft(self._room(), size)
        hz = np.linspace(1, RATE / 2, len(spectrum), dtype=np.float32)
        if random.random() < 0.05:  # mumbled, or a hand over the mouthpiece
            spectrum /= np.sqrt(1 + (hz / random.uniform(600, 1600)) ** 6)
        if random.random() < 0.7:
            noise = self._noise(len(speech))
            spectrum += fft.rfft(noise / rms(noise), size) * 10 ** (-random.triangular(harshest_snr_db, 32, 10) / 20)
        spectrum *= self._equaliser(len(spectrum), 3.5)
        if random.random() < 0.8:
            spectrum /= np.sqrt(
                (1 + (random.uniform(120, 400) / hz) ** 8) * (1 + (hz / random.uniform(3100, 3800)) ** 24)
            )
        audio = fft.irfft(spectrum, size)[: len(speech)] * 10 ** (random.uniform(-42, -14) / 20)
        audio += self._white(len(audio)) * 10 ** (random.uniform(-90, -58) / 20)
        if random.random() < 0.3:
            audio = through_codec(audio, "GSM610")
        if random.random() < 0.1:
            for lost in self.rng.integers(0, len(audio), 8):
                audio[lost : lost + 160] = 0
        return through_codec(audio, random.choice(["ULAW", "ALAW"]))
