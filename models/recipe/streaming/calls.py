"""Makes labelled two-channel calls for tuning, from voices and speakers that training has not heard."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np
import soundfile

from dialogues.script import SCENARIOS, Script, Turn, write_script
from streaming import voices
from streaming.align import HOP, RATE, align_samples, new_aligner
from streaming.corpora import words_of
from streaming.line import Audio, Line, rms
from streaming.phones import DIGITS
from streaming.splice import Cut, Speech, Talk, join

FIRST_SPEAKER = 1_000_000  # far past the blends that training uses
_HOP_S = HOP / RATE
_KEY_ROWS, _KEY_COLUMNS = (697, 770, 852, 941), (1209, 1336, 1477)
Speaker = Callable[[str], Talk]


def synthetic(voice: voices.Kokoro | voices.Piper, speaker: int) -> Speaker:
    aligner = new_aligner()

    def speak(text: str) -> Talk:
        utterance = align_samples(aligner, voice.speak(text, speaker), voices.RATE, words_of(text))
        if utterance is None:
            raise LookupError("a phrase could not be aligned")
        return join([(0, Cut(utterance, 0, len(utterance.words), margin=3))], pitch=1)

    return speak


def _spliced(speech: Speech, text: str) -> Talk:
    cuts: list[tuple[int, Cut]] = []
    for group in text.split(","):
        for i, word in enumerate(words_of(group)):
            takes = speech.digits["speechcommands"].get(word) or speech.digits["read"].get(word)
            if not takes:
                raise LookupError("no held-out speaker says this word")
            cuts.append((speech.random.randint(0, 8) if i else 30 * bool(cuts), speech.random.choice(takes)))
    return join(cuts, pitch=1)


def _keyed(digits: str, random: Random) -> Talk:
    audio, words = np.zeros(0, np.float32), []
    for digit in digits:
        row, column = divmod("123456789*0#".index(digit), 3)
        seconds = np.arange(random.randint(6, 14) * HOP) / RATE
        tone = np.sin(2 * np.pi * _KEY_ROWS[row] * seconds) + np.sin(2 * np.pi * _KEY_COLUMNS[column] * seconds)
        words.append((DIGITS[int(digit)], len(audio) // HOP, (len(audio) + len(tone)) // HOP))
        audio = np.concatenate([audio, tone.astype(np.float32), np.zeros(random.randint(8, 40) * HOP, np.float32)])
    return Talk(audio, np.zeros(0), words)


def _parts(script: Script, turn: Turn, speak: Speaker, speech: Speech | None) -> list[Talk]:
    if script.scenario == "keypad" and turn.secret >= 0:
        turn.opening = ""
        return [_keyed(script.secrets[turn.secret][1], script.random)]
    if speech and turn.secret >= 0:
        return [*([speak(turn.opening)] if turn.opening else []), _spliced(speech, turn.number)]
    return [speak(f"{turn.opening} {turn.number}{'.' * bool(turn.number)}")]


def perform(
    script: Script, speakers: dict[str, Speaker], speech: Speech | None
) -> tuple[Audio, list[dict[str, object]]]:
    """The call's two channels and its words. With `speech`, real people say the secrets."""
    audio, end = np.zeros((300 * RATE, 2), np.float32), 0
    words: list[dict[str, object]] = []
    for turn in script.turns:
        end, spoken = end + int(turn.gap_s / _HOP_S), 0
        for talk in _parts(script, turn, speakers[turn.role], speech):
            audio[end * HOP : end * HOP + len(talk.audio), int(turn.role == "agent")] += talk.audio
            for text, first, last in talk.words:
                role = turn.number_role if spoken >= len(words_of(turn.opening)) else "keep"
                if role == "keep" and turn.secret >= 0 and turn.cue == "again":
                    role = "either"
                times = {"start": round((end + first) * _HOP_S, 2), "end": round((end + last) * _HOP_S, 2)}
                secret = {"secret": turn.secret} if role == "secret" else {}
                words.append({"channel": turn.role, "text": text, **times, "role": role, **secret})
                spoken += 1
            end += len(talk.audio) // HOP
    return audio[: end * HOP + 2 * RATE], words


def write_call(path: Path, script: Script, audio: Audio, words: list[dict[str, object]], voice: str) -> None:
    via = "keypad" if script.scenario == "keypad" else "speech"
    secrets = [{"type": kind, "value": value, "via": via} for kind, value in script.secrets]
    soundfile.write(path.with_suffix(".wav"), audio.clip(-1, 1), RATE, "ULAW")
    truth = {"scenario": script.scenario, "voice": voice, "secrets": secrets, "words": words}
    path.with_suffix(".json").write_text(json.dumps(truth))


def make_calls(work: Path, noise: Path, kokoro: voices.Kokoro, out: Path, numbers: range) -> None:
    piper, speech, line = voices.Piper(), Speech(work, held_out=True, seed=1), Line(noise, seed=1)
    out.mkdir(parents=True, exist_ok=True)
    for number in numbers:
        scenario, human = SCENARIOS[number % len(SCENARIOS)], number // len(SCENARIOS) % 3 == 2
        speakers = {"caller": synthetic(kokoro, FIRST_SPEAKER + number), "agent": synthetic(piper, number)}
        for attempt in range(10):
            script = write_script(scenario, Random(f"call {number} {attempt}"), plain_digits=human)
            try:
                audio, words = perform(script, speakers, speech if human else None)
            except LookupError:
                continue
            audio[:, 0] = line.carry(audio[:, 0].copy(), harshest_snr_db=10)
            audio[:, 1] *= 0.04 / rms(audio[:, 1])
            voice = "human" if human else "synthetic"
            write_call(out / f"{number:03}-{voice}-{scenario}", script, audio, words, voice)
            break


if __name__ == "__main__":
    work_folder, noise_folder, voice_folder, out_folder = map(Path, sys.argv[1:5])
    make_calls(work_folder, noise_folder, voices.Kokoro(voice_folder), out_folder, range(*map(int, sys.argv[5:7])))
