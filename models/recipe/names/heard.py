"""Speaks tagged sentences over a telephone codec, and moves their mentions onto what `redactor redact` hears."""

import json
import subprocess
import sys
from difflib import SequenceMatcher
from pathlib import Path

import soundfile
import soxr

from names.tagging import Mention, Tagged, plain
from streaming import voices
from streaming.align import RATE

_REDACTOR = Path(__file__).parents[3] / "redactor"


def _sources(said: list[str], heard: list[str]) -> list[int | None]:
    """For each word heard, the word said. Misheard words share out those that they replace by length."""
    sources: list[int | None] = []
    for _, first, end, heard_first, heard_end in SequenceMatcher(None, said, heard, autojunk=False).get_opcodes():
        letters = [at for at in range(first, end) for _ in said[at]]
        before, total = 0, sum(map(len, heard[heard_first:heard_end]))
        for word in heard[heard_first:heard_end]:
            sources.append(letters[int((before + len(word) / 2) / total * len(letters))] if letters else None)
            before += len(word)
    return sources


def _moved(sentence: Tagged, heard: list[str]) -> Tagged:
    """A mention that left no word stays as an empty one, which every tagger misses."""
    sources, mentions = _sources([plain(word) for word in sentence.words], heard), []
    for kind, first, end in sentence.mentions:
        places = [at for at, source in enumerate(sources) if source in range(first, end)]
        mentions.append(Mention(kind, places[0], places[-1] + 1) if places else Mention(kind, -first, -first))
    return Tagged(heard, mentions)


def as_heard(sentences: list[Tagged], folder: Path) -> list[Tagged]:
    """Keeps the audio and the transcripts in `folder`, and makes only what is not there."""
    (folder / "said").mkdir(parents=True, exist_ok=True)
    speakers = (voices.Piper(), voices.Flite())
    for number, sentence in enumerate(sentences):
        if not (wav := folder / f"said/{number}.wav").exists():
            audio = speakers[number % 2].speak(" ".join(sentence.words) + ".", number // 2)
            soundfile.write(wav, 0.7 * soxr.resample(audio, voices.RATE, RATE), RATE, "ULAW")
    transcripts = [folder / f"heard/{number}.transcript.json" for number in range(len(sentences))]
    if not all(path.exists() for path in transcripts):
        subprocess.run([_REDACTOR, "redact", folder / "said", "--out", folder / "heard"], stdout=sys.stderr, check=True)
    return [
        _moved(sentence, [plain(word["text"]) or word["text"] for word in json.loads(path.read_text())["words"]])
        for sentence, path in zip(sentences, transcripts, strict=True)
    ]
