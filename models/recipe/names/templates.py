"""Sentences with slots, such as "this is {person} from {city}": where they come from, and how they are filled."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import filterfalse
from pathlib import Path
from random import Random

from dialogues.grammar import expand
from dialogues.numbers import MONTHS
from dialogues.script import SCENARIOS, write_script
from names.lists import Lists
from names.tagging import Mention, Tagged, plain

KINDS = {"person": "PER", "first": "PER", "last": "PER", "city": "CITY"}
_SLOT = re.compile(r"\{(\w+)\}")
_ENDING = re.compile(r"(?:'s)?\W*$")
_RARE_COUNT = 3
_NAME_SHARE = 0.3  # a word that the labeller takes for a name this often is one
_WORDS_OF_CONTEXT = 5  # in a shorter sentence, the labeller often misses a rare name
_EXPANSIONS, _REPEATS = 300, 20  # of a line with choices, and of one without
_SCRIPTS = 200


def lines(file: str) -> list[str]:
    return [line for line in Path(__file__).with_name(file).read_text().splitlines() if not line.startswith("#")]


def has_entity(template: str) -> bool:
    return any(slot in KINDS for slot in _SLOT.findall(template))


def outline(template: str) -> str:
    """The same for templates that differ only in case, punctuation, numbers and the form of a name."""
    return re.sub(r"\d+( \d+)*", "0", plain(_SLOT.sub(lambda slot: KINDS.get(slot[1], slot[1]) + "slot", template)))


def fill(template: str, value_for: Callable[[str], str]) -> Tagged:
    filled = Tagged([], [])
    for word in template.split():
        slot = _SLOT.search(word)
        words = (word.replace(slot[0], value_for(slot[1])) if slot else word).split()
        if slot and slot[1] in KINDS:
            filled.mentions.append(Mention(KINDS[slot[1]], len(filled.words), len(filled.words) + len(words)))
        filled.words.extend(words)
    return filled


class _Doubts:
    """Finds the labeller's likely mistakes, going by the lists and by how it labels each word elsewhere."""

    def __init__(self, seed: list[Tagged], lists: Lists) -> None:
        self.lists = lists
        self.labelled = Counter(pair for sentence in seed for pair in self._labels(sentence))
        self.counts = Counter(word for word, _ in self.labelled.elements())

    def _labels(self, sentence: Tagged) -> list[tuple[str, str]]:
        kinds = {at: _slot(sentence, m, self.lists) for m in sentence.mentions for at in range(m.first, m.end)}
        return [(plain(word).removesuffix("'s"), kinds.get(at, "none")) for at, word in enumerate(sentence.words)]

    def about(self, sentence: Tagged) -> bool:
        before = ""
        for word, label in self._labels(sentence):
            count, is_listed = self.counts[word], word in self.lists.proper
            if label == "person" and len(word) > 1 and (not is_listed or 2 * self.labelled[word, label] < count):
                return True
            if label in ("none", "other") and is_listed and re.search(r"\bname( is)?$", before):
                return True
            if label in ("none", "other") and word.isalpha() and word not in self.lists.words:
                is_name = self.labelled[word, "person"] + self.labelled[word, "city"] >= _NAME_SHARE * count
                is_suspect = is_listed or label == "other" or len(sentence.words) < _WORDS_OF_CONTEXT
                if is_name or (count < _RARE_COUNT and is_suspect):
                    return True
            before += f" {word}"
        return False


def _slot(sentence: Tagged, mention: Mention, lists: Lists) -> str:
    name = sentence.text(mention).removesuffix("'s")
    if mention.kind == "LOC" and (name in lists.regions or name in lists.cities):
        return "region" if name in lists.regions else "city"
    return "person" if mention.kind == "PER" else "other"


def from_seed(seed: list[Tagged], lists: Lists) -> Iterator[tuple[str, Tagged]]:
    """Each sentence's template, and the sentence with its people and cities. Doubtful labels drop a sentence."""
    for sentence in filterfalse(_Doubts(seed, lists).about, seed):
        template = [re.sub("[{}]", "", word) for word in sentence.words]
        kept: list[Mention] = []
        for mention in reversed(sentence.mentions):
            slot = _slot(sentence, mention, lists)
            if slot != "other":
                ending = _ENDING.findall(template[mention.end - 1])[0]
                template[mention.first : mention.end] = [f"{{{slot}}}{ending}"]
            if slot in KINDS:
                kept.insert(0, mention._replace(kind=KINDS[slot]))
        yield " ".join(template), Tagged(sentence.words, kept)


def written(lists: Lists) -> list[str]:
    """Expansions of wording.txt, and those turns of the generated payment calls that name nobody."""
    random = Random(0)
    scripts = (write_script(SCENARIOS[number % len(SCENARIOS)], Random(number)) for number in range(_SCRIPTS))
    turns = {f"{turn.opening} {turn.number}".strip(): None for script in scripts for turn in script.turns}
    names = lists.proper - lists.words - set(MONTHS)
    nameless = [turn for turn in turns if names.isdisjoint(plain(turn).split())]
    repeated = (line for line in lines("wording.txt") for _ in range(_EXPANSIONS if "|" in line else _REPEATS))
    return [expand(line, random) for line in repeated] + nameless
