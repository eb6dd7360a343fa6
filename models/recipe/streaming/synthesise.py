"""Speaks generated service phrases: the wording and the fluent digit strings that read speech lacks."""

import sys
from pathlib import Path
from random import Random

import soundfile

from dialogues.numbers import HARMLESS, SECRETS
from dialogues.phrases import offer, question, say, say_number
from streaming.voices import RATE, Flite, Kokoro, Piper


def _phrase(random: Random) -> str:
    kind = random.choice([*SECRETS, *HARMLESS, "expiry", "expiry", "expiry", "cvv", "small"])
    number = say_number(kind, random)
    choices = {
        f"{number}.": 5,
        f"{say('<it_is>', random)} {number}.": 3,
        f"{offer(kind, random)} {number}.": 4,
        say("({cvv}|{expiry}), (<correct>|<correct>|<restart>), ({cvv}|{expiry}).", random): 1,
        question(kind, random): 2,
        say("(<stall>|<stall>|<chat>|<chat>|<move_on>|<acknowledge> <again>|<wait>)", random): 6,
    }
    return random.choices(list(choices), list(choices.values()))[0]


def synthesise(voice: Flite | Kokoro | Piper, out: Path, phrases: range) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for number in phrases:
        transcript = out / f"{out.name}-{number}.txt"
        if not transcript.exists():
            text = _phrase(Random(transcript.stem))
            soundfile.write(transcript.with_suffix(".flac"), voice.speak(text, number).clip(-1, 1), RATE)
            transcript.write_text(text)


if __name__ == "__main__":
    folder, first, last = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    if folder.name == "kokoro":
        synthesise(Kokoro(Path(sys.argv[4])), folder, range(first, last))
    else:
        synthesise(Piper() if folder.name == "piper" else Flite(), folder, range(first, last))
