"""Aligns each corpus with PocketSphinx and keeps it as 8 kHz audio with a phone state every 10 ms."""

import pickle
import sys
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray
from pocketsphinx import Decoder

from streaming.corpora import READERS, Recording, words_of
from streaming.phones import PHONES, first_state

RATE = 8000
HOP = 80
ALIGNER_RATE = 16000
PAD_HOPS = 10  # tightly cut clips align badly without silence around them
SHARD_RECORDINGS = 200
HELD_OUT_ONE_IN = 16
SPELLED_OUT = {
    "cvv": "S IY V IY V IY",
    "cvc": "S IY V IY S IY",
    "csc": "S IY EH S S IY",
    "ssn": "EH S EH S EH N",
    "exp": "EH K S P",
    "zipcode": "Z IH P K OW D",
    "postcode": "P OW S T K OW D",
    "autopay": "AO T OW P EY",
}


@dataclass
class Utterance:
    source: str
    speaker: str
    audio: NDArray[np.int16]
    states: NDArray[np.int8]
    words: list[tuple[str, int, int]]  # text, first hop, end hop

    @property
    def held_out(self) -> bool:
        return zlib.crc32(self.speaker.encode()) % HELD_OUT_ONE_IN == 0


def _run(decoder: Decoder, pcm: bytes) -> None:
    decoder.start_utt()
    decoder.process_raw(pcm, full_utt=True)
    decoder.end_utt()


def _pcm(samples: NDArray[np.float32], rate: int, to_rate: int) -> NDArray[np.int16]:
    resampled = soxr.resample(samples, rate, to_rate)
    scaled = np.pad(resampled * 20000 / (np.abs(resampled).max() + 1e-6), PAD_HOPS * to_rate // 100)
    return np.asarray(scaled, np.int16)


def new_aligner() -> Decoder:
    decoder = Decoder(samprate=ALIGNER_RATE, lm=None, bestpath=False, loglevel="FATAL", topn=2)
    for word, phones in SPELLED_OUT.items():
        if not decoder.lookup_word(word):
            decoder.add_word(word, phones)
    return decoder


def align(decoder: Decoder, recording: Recording) -> Utterance | None:
    if not recording.path.exists():
        return None
    samples, rate = soundfile.read(recording.path, dtype="float32", always_2d=True)
    utterance = align_samples(decoder, samples[:, 0], rate, words_of(recording.text))
    return utterance and replace(utterance, source=str(recording.path), speaker=recording.speaker)


def align_samples(decoder: Decoder, samples: NDArray[np.float32], rate: int, text: list[str]) -> Utterance | None:
    """None when a word has no pronunciation or the audio does not fit the text."""
    if not all(decoder.lookup_word(word) for word in text):
        return None
    wide = _pcm(samples, rate, ALIGNER_RATE)
    dithered = (wide + np.random.default_rng(0).integers(-8, 9, len(wide))).astype(np.int16).tobytes()
    try:
        decoder.set_align_text(" ".join(text))
        _run(decoder, dithered)
        decoder.set_alignment()
        _run(decoder, dithered)
    except RuntimeError:
        return None
    audio = _pcm(samples, rate, RATE)
    states, words = np.zeros(len(audio) // HOP, np.int8), []
    for word in decoder.get_alignment():
        if word.name[0].isalpha():
            words.append((word.name.split("(")[0], word.start, word.start + word.duration))
        for phone in word:
            if phone.name in PHONES:
                states[phone.start : phone.start + phone.duration] = first_state(phone.name)
                states[phone.start + phone.duration // 2 : phone.start + phone.duration] += 1
    if [word for word, _, _ in words] != text:
        return None
    return Utterance("", "", audio[: len(states) * HOP], states, words)


def _shards(work: Path, corpus: str) -> list[Path]:
    return sorted((work / "aligned" / corpus).glob("*.pickle"))


def load(work: Path, corpus: str) -> list[Utterance]:
    return [Utterance(*row) for shard in _shards(work, corpus) for row in pickle.loads(shard.read_bytes())]


def align_corpus(folder: Path, work: Path) -> None:
    """Aligns the recordings that an earlier run has not."""
    corpus = folder.name
    done = {utterance.source for utterance in load(work, corpus)}
    todo = [recording for recording in READERS[corpus](folder) if str(recording.path) not in done]
    todo.sort(key=lambda recording: zlib.crc32(recording.path.name.encode()))  # any prefix covers all speakers
    out = work / "aligned" / corpus
    out.mkdir(parents=True, exist_ok=True)
    for first in range(0, len(todo), SHARD_RECORDINGS):
        decoder = new_aligner()
        aligned = [align(decoder, recording) for recording in todo[first : first + SHARD_RECORDINGS]]
        kept = [utterance for utterance in aligned if utterance]
        partial = out / "partial"
        partial.write_bytes(pickle.dumps([tuple(vars(utterance).values()) for utterance in kept]))
        partial.rename(out / f"{len(_shards(work, corpus)):05}.pickle")
        seconds = sum(len(utterance.audio) for utterance in kept) / RATE
        print(f"{corpus}: aligned {len(kept)} of {len(aligned)}, {seconds:.0f} s", flush=True)


def write_dictionary(path: Path) -> None:
    """CMUdict as the aligner has it, so that the decoder's lexicon matches what the network was taught."""
    own = "".join(f"{word} {phones}\n" for word, phones in SPELLED_OUT.items())
    path.write_text(Path(new_aligner().config["dict"]).read_text() + own)


if __name__ == "__main__":
    for name in sys.argv[2:]:
        if Path(name).name in READERS:
            align_corpus(Path(name), Path(sys.argv[1]))
    write_dictionary(Path(sys.argv[1]) / "dictionary.txt")
