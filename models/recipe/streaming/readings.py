"""Makes labelled recordings of held-out speech, on which the confidence network learns the decoder's mistakes."""

import sys
from pathlib import Path

import numpy as np

from dialogues.script import Script
from streaming.align import HOP, RATE
from streaming.calls import write_call
from streaming.line import Line
from streaming.splice import Speech

HOPS = 1500
SHARES = {"read": 4, "kokoro": 40, "other voices": 10, "digits": 46}

if __name__ == "__main__":
    work, noise, out = map(Path, sys.argv[1:4])
    speech, line = Speech(work, held_out=True, seed=2, shares=SHARES), Line(noise, seed=2)
    out.mkdir(parents=True, exist_ok=True)
    for number in range(int(sys.argv[4])):
        talk = speech.talk(HOPS)
        words: list[dict[str, object]] = [
            {"channel": "caller", "text": text, "start": start * HOP / RATE, "end": end * HOP / RATE, "role": "keep"}
            for text, start, end in talk.words
        ]
        audio = np.stack([line.carry(talk.audio, harshest_snr_db=8), np.zeros_like(talk.audio)], 1)
        write_call(out / f"{number:04}", Script("no_secret", speech.random), audio, words, "spliced")
