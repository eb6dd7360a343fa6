"""Prints each tagger's scores on the held-out sets."""

import argparse
from pathlib import Path

from names import held_out
from names.heard import as_heard
from names.tagging import Tagged, from_folder, from_hub

_KINDS = {"PER": "PER", "CITY": "CITY", "LOC": "CITY"}


def _named_words(sentences: list[Tagged]) -> set[tuple[int, int]]:
    return {(row, at) for row, first, end, _ in _mentions(sentences) for at in range(first, end)}


def _mentions(sentences: list[Tagged]) -> set[tuple[int, int, int, str]]:
    return {
        (row, first, end, _KINDS[kind])
        for row, sentence in enumerate(sentences)
        for kind, first, end in sentence.mentions
        if kind in _KINDS
    }


def scores(truth: list[Tagged], found: list[Tagged]) -> str:
    """F1 counts a mention only if its kind and both its ends are right. The shares are of words, of either kind."""
    right = len(_mentions(truth) & _mentions(found))
    named, masked = _named_words(truth), _named_words(found)
    others = sum(len(sentence.words) for sentence in truth) - len(named)
    return (
        f"F1 {2 * right / (len(_mentions(truth)) + len(_mentions(found))):.3f}, "
        f"{len(named & masked) / len(named):.1%} of named words masked, {len(masked - named) / others:.2%} of others"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("taggers", nargs="+", help="a folder from names.train, or a name on the hub")
    args = parser.parse_args()
    sets = held_out.sets(args.corpora, args.work)
    sets["calls, as heard"] = as_heard(sets["calls"], args.work / "spoken")
    for title, truth in sets.items():
        print(f"{title}: {len(truth)} sentences, {len(_mentions(truth))} mentions")
    for name in args.taggers:
        tagger = from_folder(Path(name)) if Path(name).is_dir() else from_hub(name)
        for title, truth in sets.items():
            print(f"{name} on {title}: {scores(truth, tagger.tag([sentence.words for sentence in truth]))}")


if __name__ == "__main__":
    main()
