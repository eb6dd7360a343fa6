"""Makes labelled calls in which a code is given in Spanish or mumbled. They can be masked, though not captured."""

import sys
from pathlib import Path
from random import Random

import numpy as np
import soxr
from scipy import signal

from dialogues.script import Script, Turn
from streaming import voices
from streaming.align import HOP, RATE
from streaming.calls import FIRST_SPEAKER, perform, synthetic, write_call
from streaming.line import rms
from streaming.phones import DIGITS
from streaming.splice import Talk

_SPANISH = ["cero", "uno", "dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve"]
_MUFFLE = signal.butter(3, 600, fs=RATE, output="sos")


def _disguised(kokoro: voices.Kokoro, speaker: int, text: str, spanish: bool) -> Talk:
    """With no alignment to be had, the loud part is shared evenly among the words."""
    audio = soxr.resample(kokoro.speak(text, speaker, "es" if spanish else "en-us"), voices.RATE, RATE)
    if not spanish:
        audio = signal.sosfilt(_MUFFLE, audio)
    loud = np.flatnonzero(np.abs(audio) > 0.1 * np.abs(audio).max())[[0, -1]] // HOP
    edges = np.linspace(loud[0], loud[1], len(text.split()) + 1).astype(int).tolist()
    words = list(zip(text.split(), edges, edges[1:], strict=False))
    return Talk((audio[: len(audio) // HOP * HOP] / rms(audio)).astype(np.float32), np.zeros(0), words)


def make_call(kokoro: voices.Kokoro, out: Path, number: int) -> None:
    random, spanish = Random(number), number % 2 == 0
    digits = random.choices(range(10), k=random.randint(3, 4))
    said = " ".join((_SPANISH if spanish else DIGITS)[digit] for digit in digits)
    turns = [Turn("agent", "And the security code?", "cvv"), Turn("caller", "", "none", said, secret=0)]
    script = Script(
        "spanish" if spanish else "mumbled", random, turns=turns, secrets=[("cvv", "".join(map(str, digits)))]
    )
    speakers = {
        "agent": synthetic(kokoro, FIRST_SPEAKER),
        "caller": lambda text: _disguised(kokoro, FIRST_SPEAKER + number, text, spanish),
    }
    audio, words = perform(script, speakers, None)
    hiss = np.random.default_rng(number).normal(0, 6e-4, audio.shape).astype(np.float32)
    write_call(out / f"{number:03}-{script.scenario}", script, audio * 0.05 + hiss, words, "synthetic")


if __name__ == "__main__":
    voice, folder = voices.Kokoro(Path(sys.argv[1])), Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for call in range(int(sys.argv[3])):
        make_call(voice, folder, call)
