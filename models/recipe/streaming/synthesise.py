"""Speaks generated service phrases: the wording and the fluent digit strings that read speech lacks."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import soundfile

from dialogues.numbers import HARMLESS, SECRETS
from dialogues.phrases import offer, question, say, say_number
from dialogues.public import everyday_sentence, everyday_sentences
from streaming.voices import RATE, Flite, Kokoro, Piper

Voice = Flite | Kokoro | Piper
# Service phrases and everyday sentences. Kokoro sounds best, but takes about two seconds of a core for each.
COUNTS = {"flite": (500, 500), "piper": (700, 500), "kokoro": (1250, 280)}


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


def synthesise(voice: Voice, out: Path, kind: str, count: int, write: Callable[[Random], str]) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        transcript = out / f"{out.name}{kind}-{number}.txt"
        if not transcript.exists():
            text = write(Random(transcript.stem))
            soundfile.write(transcript.with_suffix(".flac"), voice.speak(text, number).clip(-1, 1), RATE)
            transcript.write_text(text)


def synthesise_all(corpora: Path, kokoro_voices: Path, star: Path) -> None:
    everyday = partial(everyday_sentence, everyday_sentences(star))
    voices: dict[str, Voice] = {"flite": Flite(), "piper": Piper(), "kokoro": Kokoro(kokoro_voices)}
    for name, (service_count, everyday_count) in COUNTS.items():
        synthesise(voices[name], corpora / name, "", service_count, _phrase)
        synthesise(voices[name], corpora / name, "-everyday", everyday_count, everyday)


if __name__ == "__main__":
    synthesise_all(*map(Path, sys.argv[1:4]))
