"""Everyday sentences from the STAR dialogues, rich in words that sound like digits."""

import gzip
import json
import re
from pathlib import Path
from random import Random

_SENTENCE = re.compile(r"[A-Za-z][A-Za-z', ]{8,55}[.?!]")
_SOUND_ALIKES = [
    "too",
    "oh",
    "one",
    "to",
    "for",
    "no",
    "won't|want|ate|late|wait|great|fine|time|free|mine|thanks|thing",
]


def everyday_sentences(star: Path) -> list[list[str]]:
    """One list for each group of sound-alikes."""
    lines = gzip.decompress((star / "dialogues.jsonl.gz").read_bytes()).splitlines()
    turns = (turn["text"] for line in lines for turn in json.loads(line)["turns"])
    sentences = sorted(
        {part for text in turns for part in re.split(r"(?<=[.?!]) +", text) if _SENTENCE.fullmatch(part)}
    )
    return [[text for text in sentences if re.search(rf"(?i)\b({words})\b", text)] for words in _SOUND_ALIKES]


def everyday_sentence(groups: list[list[str]], random: Random) -> str:
    return random.choice(random.choice(groups))
