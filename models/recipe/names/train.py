"""Fine-tunes a small encoder, and writes it as a folder for NameTagger."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

import torch
from onnxruntime.quantization import quantize_dynamic
from transformers import AutoTokenizer, BatchEncoding, BertForTokenClassification, PreTrainedTokenizerBase

from names.examples import TECHNIQUES, Examples
from names.tagging import Tagged, encode

_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_LAYERS = 4
_LABELS = ["O", "B-PER", "I-PER", "B-CITY", "I-CITY"]
_IGNORED = -100
_PEAK_RATE = 3e-4
_WARM_UP = 0.06
_PIECES_IN_A_BATCH = 640
_ROWS_SORTED_TOGETHER = 400  # rows of like length share a batch, so that little of it is padding


def _targets(rows: list[Tagged], pieces: BatchEncoding) -> torch.Tensor:
    targets = torch.full_like(pieces["input_ids"], _IGNORED)
    for number, row in enumerate(rows):
        tags = ["O"] * len(row.words)
        for kind, first, end in row.mentions:
            tags[first:end] = [f"{'I' if at > first else 'B'}-{kind}" for at in range(first, end)]
        for at, (word, piece) in enumerate(zip(pieces.word_ids(number), pieces.tokens(number), strict=True)):
            if word is not None and piece[0].isalpha():
                targets[number, at] = _LABELS.index(tags[word])
                tags[word] = tags[word].replace("B-", "I-")
    return targets


def _batches(examples: Examples, tokenizer: PreTrainedTokenizerBase, progress: float) -> Iterator[list[Tagged]]:
    rows = [row for row in (examples.draw(progress) for _ in range(_ROWS_SORTED_TOGETHER)) if row.words]
    lengths = map(len, tokenizer([" ".join(row.words) for row in rows])["input_ids"])
    batch: list[Tagged] = []
    for length, row in sorted(zip(lengths, rows, strict=True)):
        if length * len(batch) >= _PIECES_IN_A_BATCH:
            yield batch
            batch = []
        batch.append(row)
    yield batch


def _train(examples: Examples, tokenizer: PreTrainedTokenizerBase, steps: int) -> BertForTokenClassification:
    network = BertForTokenClassification.from_pretrained(
        _ENCODER,
        num_hidden_layers=_LAYERS,
        id2label=dict(enumerate(_LABELS)),
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
        attn_implementation="eager",  # on a CPU, the fused kind is slow to differentiate
    ).train()
    # Words that training never shows must stay where they are among those that it does.
    network.bert.embeddings.requires_grad_(False)
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, fused=True)
    waiting: list[list[Tagged]] = []
    for step in range(steps):
        progress = (step + 1) / steps
        if not waiting:
            waiting = list(_batches(examples, tokenizer, progress))
            examples.random.shuffle(waiting)
        rows = waiting.pop()
        pieces = encode(tokenizer, [row.words for row in rows])
        with torch.autocast("cpu", torch.bfloat16):
            loss = network(**pieces, labels=_targets(rows, pieces)).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.param_groups[0]["lr"] = _PEAK_RATE * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
        optimiser.step()
        optimiser.zero_grad()
        if step % 200 == 0:
            print(f"step {step} of {steps}: loss {loss.item():.3f}", flush=True)
    return network.eval()


class _Unpadded(torch.nn.Module):
    """The network for rows with no padding, which need no mask."""

    def __init__(self, network: BertForTokenClassification) -> None:
        super().__init__()
        self.network = network

    def forward(self, input_ids: torch.Tensor) -> torch.Tensor:
        bert = self.network.bert
        return self.network.classifier(bert.encoder(bert.embeddings(input_ids))[0])


def _export(network: BertForTokenClassification, tokenizer: PreTrainedTokenizerBase, out: Path) -> None:
    network.config.save_pretrained(out)
    vocabulary = tokenizer.get_vocab()
    (out / "vocab.txt").write_text("".join(f"{piece}\n" for piece in sorted(vocabulary, key=vocabulary.get)))
    with tempfile.NamedTemporaryFile(suffix=".onnx") as floats:
        torch.onnx.export(
            _Unpadded(network).eval(),
            (encode(tokenizer, [["an", "example"]])["input_ids"],),
            floats.name,
            input_names=["input_ids"],
            output_names=["logits"],
            dynamic_axes={name: {0: "rows", 1: "pieces"} for name in ("input_ids", "logits")},
            opset_version=17,
            dynamo=False,
        )
        # Without VNNI instructions, sums of full-range 8-bit products overflow.
        quantize_dynamic(floats.name, out / "model.onnx", per_channel=True, reduce_range=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("steps", type=int)
    parser.add_argument("--techniques", nargs="*", choices=TECHNIQUES, default=TECHNIQUES)
    args = parser.parse_args()
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(_ENCODER)
    _export(_train(Examples(args.work, args.techniques, Random(0)), tokenizer, args.steps), tokenizer, args.out)


if __name__ == "__main__":
    main()
