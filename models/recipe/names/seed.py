"""Labels a sample of public text with an off-the-shelf tagger."""

import argparse
import csv
import gzip
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from names.tagging import Mention, Tagged, from_hub, plain

_LABELLER = "dslim/bert-base-NER-uncased"
_MOST_WORDS = 24
_RARE_COUNT = 5
_SEED = "seed.json"


def multidogo(corpora: Path, files: str) -> Iterator[dict[str, str]]:
    for path in sorted(corpora.glob(f"text/multidogo/{files}.tsv.gz")):
        with gzip.open(path, "rt") as lines:
            yield from csv.DictReader(lines, delimiter="\t", restval="")


def _star(corpora: Path) -> Iterator[str]:
    with gzip.open(corpora / "text/star/dialogues.jsonl.gz") as lines:
        for line in lines:
            for turn in json.loads(line)["turns"]:
                yield from re.split(r"(?<=[.?!])(?<!Dr\.)(?<!M[rs]\.)(?<!Mrs\.) +", turn["text"])


def _books(corpora: Path) -> Iterator[str]:
    for path in sorted((corpora / "librispeech").rglob("*.trans.txt")):
        yield from (line.partition(" ")[2].lower() for line in path.read_text().splitlines())


def _varied(texts: Iterable[str], count: int) -> list[list[str]]:
    """Sentences that differ in more than their numbers, capitalised words and rare words."""
    sentences = [text.split() for text in dict.fromkeys(texts) if plain(text) and len(text.split()) <= _MOST_WORDS]
    counts = Counter(plain(word) for words in sentences for word in words)

    def outline(word: str, at: int) -> str:
        varies = re.match(r"\d|[A-Z][a-z]" if at else r"\d", word) or counts[plain(word)] < _RARE_COUNT
        return "_" if varies else plain(word)

    distinct = list({tuple(outline(word, at) for at, word in enumerate(words)): words for words in sentences}.values())
    return Random(0).sample(distinct, min(count, len(distinct)))


def read(work: Path, register: str) -> list[Tagged]:
    """`register` is "formal" or "informal"."""
    rows = json.loads((work / _SEED).read_text())[register]
    return [Tagged(words, [Mention(*mention) for mention in mentions]) for words, mentions in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("work", type=Path)
    args = parser.parse_args()
    if (args.work / _SEED).exists():
        return
    customers = (row["utterance"] for row in multidogo(args.corpora, "*-train"))
    labeller = from_hub(_LABELLER)
    seed = {
        "formal": labeller.tag(_varied(_books(args.corpora), 6000)),
        "informal": labeller.tag(_varied(_star(args.corpora), 16000) + _varied(customers, 11000)),
    }
    args.work.mkdir(parents=True, exist_ok=True)
    (args.work / _SEED).write_text(json.dumps(seed))


if __name__ == "__main__":
    main()
