"""Makes the call that `redactor demo` plays. Its card is a published test number."""

import sys
from pathlib import Path
from random import Random

import numpy as np

from dialogues.script import Script, Turn
from streaming.calls import FIRST_SPEAKER, perform, synthetic, write_call
from streaming.voices import Kokoro

_CARD = "four zero one two, zero zero zero zero, three three three three, zero zero two six"
_SECRETS = [("card_number", "4012000033330026"), ("expiry", "0934"), ("cvv", "527")]
_TURNS = [
    Turn("agent", "Billing, how can I help?", "moved_on"),
    Turn("caller", "Hi, I'd like to pay for my order.", "none"),
    Turn("agent", "Sure. What's the order number?", "reference"),
    Turn("caller", "It's", "none", "six three nine five two", "number"),
    Turn("agent", "Thanks. And the long number on your card?", "card_number"),
    Turn("caller", "Hang on, let me get my wallet.", "none"),
    Turn("caller", "", "none", _CARD, secret=0, gap_s=1.2),
    Turn("agent", "When does it expire?", "expiry"),
    Turn("caller", "", "none", "September twenty thirty four", secret=1),
    Turn("agent", "And the code on the back?", "cvv"),
    Turn("caller", "", "none", "five two seven", secret=2),
    Turn("agent", "Thank you, that payment went through.", "moved_on"),
    Turn("caller", "Great, thanks for your help.", "none"),
]

if __name__ == "__main__":
    kokoro, script = Kokoro(Path(sys.argv[1])), Script("prompted", Random(0), turns=_TURNS, secrets=_SECRETS)
    speakers = {"caller": synthetic(kokoro, FIRST_SPEAKER - 1), "agent": synthetic(kokoro, FIRST_SPEAKER - 2)}
    audio, words = perform(script, speakers, None)
    hiss = np.random.default_rng(0).normal(0, 6e-4, audio.shape).astype(np.float32)
    write_call(Path(sys.argv[2]), script, audio * 0.07 + hiss, words, "synthetic")
