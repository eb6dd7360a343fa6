"""Builds a small model in Vosk's format, for the tests. Kaldi's programs must be on the PATH."""

import argparse
import gzip
import io
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr
import torch
from torch import nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from streaming.align import HOP, RATE
from streaming.line import Line
from streaming.phones import PHONES, STATES
from streaming.splice import Speech

_MODELS = Path(__file__).parent.parent
_WIDE_RATE = 16000
_CEPSTRA, _WIDTH, _STRIDE = 24, 256, 3
_HOPS, _EXAMPLES, _EPOCHS, _BATCH = 300, 4000, 4, 16
_MFCC = f"--use-energy=false --num-mel-bins={_CEPSTRA} --num-ceps={_CEPSTRA} --high-freq=3800 --snip-edges=false"
_DECODING = f"--beam=12 --max-active=3000 --lattice-beam=3 --acoustic-scale=0.7 --frame-subsampling-factor={_STRIDE}"
# Silence has one state. A phone has two, and may skip the second. Kaldi then numbers them as streaming.phones does.
_TOPOLOGY = f"""<Topology>
<TopologyEntry> <ForPhones> 1 </ForPhones>
<State> 0 <PdfClass> 0 <Transition> 0 0.8 <Transition> 1 0.2 </State>
<State> 1 </State> </TopologyEntry>
<TopologyEntry> <ForPhones> {" ".join(str(phone + 2) for phone in range(len(PHONES)))} </ForPhones>
<State> 0 <PdfClass> 0 <Transition> 0 0.4 <Transition> 1 0.5 <Transition> 2 0.1 </State>
<State> 1 <PdfClass> 1 <Transition> 1 0.4 <Transition> 2 0.6 </State>
<State> 2 </State> </TopologyEntry>
</Topology>
"""


def _kaldi(*command: str | Path, feed: bytes = b"") -> bytes:
    done = subprocess.run(command, input=feed, capture_output=True, check=False)
    if done.returncode:
        raise SystemExit(done.stderr.decode())
    return done.stdout


def _examples(work: Path, noise: Path) -> tuple[torch.Tensor, torch.Tensor]:
    """Features as Vosk computes them, and the phone state at every third."""
    speech, line, archive, states = Speech(work, held_out=False, seed=0), Line(noise, seed=0), io.BytesIO(), []
    for _ in range(_EXAMPLES):
        talk, wav = speech.talk(_HOPS), io.BytesIO()
        audio = soxr.resample(line.carry(talk.audio[: _HOPS * HOP], harshest_snr_db=10), RATE, _WIDE_RATE)
        soundfile.write(wav, audio * line.random.uniform(0.4, 0.9) / np.abs(audio).max(), _WIDE_RATE, format="WAV")
        archive.write(b"example " + wav.getvalue())
        states.append(talk.states[:_HOPS:_STRIDE])
    matrices = _kaldi("compute-mfcc-feats", *_MFCC.split(), "ark:-", "ark:-", feed=archive.getvalue())
    without_headers = np.frombuffer(matrices, np.uint8).reshape(_EXAMPLES, -1)[:, -4 * _HOPS * _CEPSTRA :]
    features = without_headers.copy().view(np.float32).reshape(_EXAMPLES, _HOPS, _CEPSTRA)
    return torch.from_numpy(features).transpose(1, 2), torch.from_numpy(np.stack(states)).long()


def _train(features: torch.Tensor, states: torch.Tensor) -> list[nn.Conv1d]:
    """A time-delay network, whose last layer gives likelihoods."""
    hidden = [nn.Conv1d(_CEPSTRA, _WIDTH, 5, _STRIDE, 2), *(nn.Conv1d(_WIDTH, _WIDTH, 3, 1, 1) for _ in range(4))]
    blocks = [(layer, nn.BatchNorm1d(_WIDTH), nn.ReLU()) for layer in hidden]
    last = nn.Conv1d(_WIDTH, STATES, 1)
    network = nn.Sequential(*(part for block in blocks for part in block), last)
    batches = [batch for _ in range(_EPOCHS) for batch in torch.randperm(_EXAMPLES).split(_BATCH)]
    optimiser = torch.optim.AdamW(network.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, len(batches), pct_start=0.1)
    for batch in batches:
        with torch.autocast("cpu", torch.bfloat16):
            loss = nn.functional.cross_entropy(network(features[batch]), states[batch])
        loss.backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    network.eval()
    last.bias.data -= (states.flatten().bincount() / states.numel()).log()
    return [*(fuse_conv_bn_eval(layer, norm) for layer, norm, _ in blocks), last]


def _nnet3_config(layers: list[nn.Conv1d], scratch: Path) -> Iterator[str]:
    yield f"input-node name=input dim={_CEPSTRA}"
    below = "input"
    for number, layer in enumerate(layers):
        matrix = torch.cat([layer.weight.transpose(1, 2).flatten(1), layer.bias[:, None]], 1).tolist()
        (scratch / f"{number}.mat").write_text("[\n" + "\n".join(" ".join(map(str, row)) for row in matrix) + " ]\n")
        reach, spacing = layer.kernel_size[0] // 2, _STRIDE if number else 1
        spliced = ", ".join(f"Offset({below}, {spacing * step})" for step in range(-reach, reach + 1))
        yield f"component name=affine{number} type=AffineComponent matrix={scratch}/{number}.mat"
        yield f"component-node name=affine{number} component=affine{number} input=Append({spliced})"
        below = f"affine{number}"
        if layer is not layers[-1]:
            yield f"component name=relu{number} type=RectifiedLinearComponent dim={_WIDTH}"
            yield f"component-node name=relu{number} component=relu{number} input={below}"
            below = f"relu{number}"
    yield f"output-node name=output input={below}"


def _lexicon_arcs(entries: list[list[str]], words: dict[str, int], first_mark: int) -> Iterator[str]:
    """State 1 is between words. A word ends in a mark that tells it from its homophones and from longer words."""
    yield f"0 1 0 0 0.7\n0 1 1 0 0.7\n1 1 {first_mark} {words['#0']}\n1"
    homophones: Counter[tuple[str, ...]] = Counter()
    fresh = 2
    for word, *phones in entries:
        homophones[tuple(phones)] += 1
        for at, phone in enumerate(phones):
            yield f"{fresh - 1 if at else 1} {fresh} {PHONES.index(phone) + 2} {0 if at else words[word]}"
            fresh += 1
        yield f"{fresh - 1} 0 {first_mark + homophones[tuple(phones)]} 0"


def _write_graph(scratch: Path, out: Path) -> None:
    """From the streaming recogniser's own lexicon and language model."""
    arpa, lexicon = (gzip.decompress((_MODELS / name).read_bytes()) for name in ("language.arpa.gz", "lexicon.txt.gz"))
    entries = [line.split() for line in lexicon.decode().splitlines()]
    symbols = dict.fromkeys(["<eps>", *(word for word, *_ in entries), "#0", "<s>", "</s>"])
    words, first_mark = {word: number for number, word in enumerate(symbols)}, len(PHONES) + 2
    (out / "words.txt").write_text("".join(f"{word} {number}\n" for word, number in words.items()))
    marks = range(first_mark, first_mark + 1 + max(Counter(tuple(entry[1:]) for entry in entries).values()))
    (scratch / "marks").write_text(" ".join(map(str, marks)))
    _kaldi("arpa2fst", "--disambig-symbol=#0", f"--read-symbol-table={out}/words.txt", "-", scratch / "G", feed=arpa)
    unsorted = _kaldi("fstcompile", feed="\n".join(_lexicon_arcs(entries, words, first_mark)).encode())
    (scratch / "L").write_bytes(_kaldi("fstarcsort", "--sort_type=olabel", feed=unsorted))
    parts = (scratch / name for name in ("tree", "mono.mdl", "L", "G"))
    _kaldi("compile-graph", f"--read-disambig-syms={scratch}/marks", *parts, out / "HCLG.fst")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("work", "noise", "out"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    for part in ("am", "conf", "graph"):
        (args.out / part).mkdir(parents=True, exist_ok=True)
    (args.out / "conf/mfcc.conf").write_text("\n".join(_MFCC.split()) + "\n")
    (args.out / "conf/model.conf").write_text("\n".join([*_DECODING.split(), "--endpoint.silence-phones=1\n"]))
    torch.manual_seed(0)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        _kaldi("gmm-init-mono", "-", str(_CEPSTRA), scratch / "mono.mdl", scratch / "tree", feed=_TOPOLOGY.encode())
        _write_graph(scratch, args.out / "graph")
        config = "\n".join(_nnet3_config(_train(*_examples(args.work, args.noise)), scratch))
        _kaldi("nnet3-init", "-", scratch / "raw", feed=config.encode())
        _kaldi("nnet3-am-init", scratch / "mono.mdl", scratch / "raw", args.out / "am/final.mdl")


if __name__ == "__main__":
    main()
