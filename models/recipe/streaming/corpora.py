"""Lists the recordings of each corpus, read in the corpus's own layout."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from streaming.phones import DIGITS


@dataclass(frozen=True)
class Recording:
    path: Path
    speaker: str
    text: str


def words_of(text: str) -> list[str]:
    return re.findall(r"[a-z]+(?:'[a-z]+)?", text.lower())


def _kaldi_text(path: Path) -> Iterator[list[str]]:
    return (line.split(maxsplit=1) for line in path.read_text().splitlines())


def librispeech(root: Path) -> Iterator[Recording]:
    audio = {path.stem: path for path in root.rglob("*.flac")}
    for transcript in sorted(root.rglob("*.trans.txt")):
        for name, text in _kaldi_text(transcript):
            if name in audio:
                yield Recording(audio.pop(name), name.split("-")[0], text)


def commonvoice(root: Path) -> Iterator[Recording]:
    for table in sorted(root.glob("*.csv")):
        for row in csv.DictReader(table.read_text().splitlines()):
            yield Recording(root / row["filename"], row["filename"], row["text"])


def speechocean762(root: Path) -> Iterator[Recording]:
    for table in sorted(root.glob("*/text")):
        for name, text in _kaldi_text(table):
            yield Recording(root / "WAVE" / f"SPEAKER{name[1:5]}" / f"{name}.WAV", name[1:5], text)


def spoken_digits(root: Path) -> Iterator[Recording]:
    """Free Spoken Digits and AudioMNIST both name a clip DIGIT_SPEAKER_TAKE.wav."""
    for path in sorted(root.rglob("[0-9]_*_*.wav")):
        digit, speaker, _ = path.stem.split("_")
        yield Recording(path, speaker, DIGITS[int(digit)])


def speechcommands(root: Path) -> Iterator[Recording]:
    for path in sorted(root.glob("*/*_nohash_*.wav")):
        yield Recording(path, path.name.split("_")[0], path.parent.name)


def synthetic(root: Path) -> Iterator[Recording]:
    for path in sorted(root.glob("*.txt")):
        yield Recording(path.with_suffix(".flac"), path.stem, path.read_text())


READERS: dict[str, Callable[[Path], Iterator[Recording]]] = {
    "fsdd": spoken_digits,
    "audiomnist": spoken_digits,
    "speechcommands": speechcommands,
    "kokoro": synthetic,
    "piper": synthetic,
    "flite": synthetic,
    "commonvoice": commonvoice,
    "librispeech": librispeech,
    "speechocean762": speechocean762,
}
