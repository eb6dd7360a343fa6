"""Words to word pieces, and a network's tags for the pieces back to mentions, as NameTagger.java does it."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import onnxruntime
import torch
from transformers import (
    AutoConfig,
    AutoModelForTokenClassification,
    AutoTokenizer,
    BatchEncoding,
    PreTrainedTokenizerBase,
)


class Mention(NamedTuple):
    kind: str
    first: int
    end: int


class Tagged(NamedTuple):
    words: list[str]
    mentions: list[Mention]

    def text(self, mention: Mention) -> str:
        return plain(" ".join(self.words[mention.first : mention.end]))


def plain(text: str) -> str:
    """Text as a recogniser gives it: in lower case, with no punctuation."""
    return " ".join(re.findall(r"[^\W_]+(?:'[^\W_]+)*", text.lower()))


def encode(tokenizer: PreTrainedTokenizerBase, sentences: Sequence[list[str]]) -> BatchEncoding:
    return tokenizer(list(sentences), is_split_into_words=True, padding=True, return_tensors="pt")


def _mentions(tags: dict[int, str]) -> list[Mention]:
    found: list[Mention] = []
    for at, tag in tags.items():
        if found and tag.startswith("I-") and found[-1].end == at:
            found[-1] = found[-1]._replace(end=at + 1)
        else:
            found.append(Mention(tag[2:], at, at + 1))
    return found


class Tagger(NamedTuple):
    tokenizer: PreTrainedTokenizerBase
    labels: dict[int, str]
    logits: Callable[[BatchEncoding], torch.Tensor]
    rows_at_once: int

    def tag(self, sentences: Sequence[list[str]]) -> list[Tagged]:
        found: dict[int, Tagged] = {}
        by_length = sorted(range(len(sentences)), key=lambda i: len(self.tokenizer.tokenize(" ".join(sentences[i]))))
        for start in range(0, len(by_length), self.rows_at_once):
            batch = by_length[start : start + self.rows_at_once]
            pieces = encode(self.tokenizer, [sentences[i] for i in batch])
            for row, best in enumerate(self.logits(pieces).argmax(-1).tolist()):
                tags: dict[int, str] = {}
                for word, piece, label in zip(pieces.word_ids(row), pieces.tokens(row), best, strict=True):
                    if word is not None and piece[0].isalpha() and self.labels[label] != "O":
                        tags.setdefault(word, self.labels[label])
                found[batch[row]] = Tagged(sentences[batch[row]], _mentions(tags))
        return [found[i] for i in range(len(sentences))]


def from_hub(name: str) -> Tagger:
    network = AutoModelForTokenClassification.from_pretrained(name, dtype=torch.bfloat16).requires_grad_(False)
    return Tagger(AutoTokenizer.from_pretrained(name), network.config.id2label, lambda rows: network(**rows).logits, 64)


def from_folder(folder: Path) -> Tagger:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    network = onnxruntime.InferenceSession(folder / "model.onnx", options)

    def logits(row: BatchEncoding) -> torch.Tensor:
        return torch.from_numpy(network.run(None, {"input_ids": row["input_ids"].numpy()})[0])

    return Tagger(AutoTokenizer.from_pretrained(folder), AutoConfig.from_pretrained(folder).id2label, logits, 1)
