"""Draws training sentences. Each technique can be left out, to measure what it adds."""

import re
from collections.abc import Collection, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random

from dialogues.numbers import say_group
from names import seed, templates
from names.lists import Lists
from names.tagging import Mention, Tagged, plain

TECHNIQUES = ("templates", "resampling", "annealing", "wording")
_SHARE_WITHOUT_ENTITY = 0.4
_LOOK_ALIKE_WEIGHT = 4
_FORMAL_SHARE_FIRST, _FORMAL_SHARE_LAST = 0.8, 0.05
_ANNEALED_AT = 0.35  # of the training
_WRITTEN_SHARE = 0.5
_UNPUNCTUATED_SHARE = 0.7
_MISSPELT_NAME_SHARE, _MISSPELT_WORD_SHARE = 0.06, 0.025
_SLIPS_PER_WORD = 0.03
_FILLERS = ("um", "uh", "like", "so", "yeah", "oh", "well", "okay", "actually", "and", "the", "a", "just", "right")
_SENTENCES_IN_A_ROW = (1, 1, 1, 1, 2, 3, 6)  # transcripts come with no sentence breaks


class _Source:
    """Templates, each with the sentence that it came from, if any."""

    def __init__(self, rows: Sequence[tuple[str, Tagged | None]], lists: Lists, resample: bool) -> None:
        self.rows = rows
        weights = [1.0] * len(rows)
        if resample:
            bare = {at: plain(row[0]).split() for at, row in enumerate(rows) if not templates.has_entity(row[0])}
            favour = {at: 1 if lists.proper.isdisjoint(words) else _LOOK_ALIKE_WEIGHT for at, words in bare.items()}
            scale = _SHARE_WITHOUT_ENTITY / (1 - _SHARE_WITHOUT_ENTITY) * (len(rows) - len(bare)) / sum(favour.values())
            weights = [scale * favour[at] if at in favour else 1 for at in range(len(rows))]
        self.totals = list(accumulate(weights))


class Examples:
    def __init__(self, work: Path, techniques: Collection[str], random: Random) -> None:
        self.techniques, self.random, self.lists = techniques, random, Lists(held_out=False)
        self.formal, self.informal, self.written = (
            _Source(rows, self.lists, "resampling" in techniques)
            for rows in (
                list(templates.from_seed(seed.read(work, "formal"), self.lists)),
                list(templates.from_seed(seed.read(work, "informal"), self.lists)),
                [(template, None) for template in templates.written(self.lists)],
            )
        )

    def draw(self, progress: float) -> Tagged:
        """`progress` goes from 0 to 1 over the training."""
        row, spoken = Tagged([], []), self.random.random() < _UNPUNCTUATED_SHARE
        for _ in range(self.random.choice(_SENTENCES_IN_A_ROW)):
            self._append(self._sentence(progress), row, spoken)
        return row

    def _sentence(self, progress: float) -> Tagged:
        formal_share = len(self.formal.rows) / (len(self.formal.rows) + len(self.informal.rows))
        if "annealing" in self.techniques:
            left = max(0, 1 - progress / _ANNEALED_AT)
            formal_share = _FORMAL_SHARE_LAST + left * (_FORMAL_SHARE_FIRST - _FORMAL_SHARE_LAST)
        if self.random.random() < formal_share:
            source = self.formal
        elif "wording" in self.techniques and self.random.random() < _WRITTEN_SHARE:
            source = self.written
        else:
            source = self.informal
        template, original = self.random.choices(source.rows, cum_weights=source.totals)[0]
        return original if original and "templates" not in self.techniques else templates.fill(template, self._value)

    def _value(self, slot: str) -> str:
        value = self.lists.fill(slot, self.random)
        return self._misspelt(value, _MISSPELT_NAME_SHARE) if slot in templates.KINDS else value

    def _misspelt(self, word: str, chance: float) -> str:
        if len(word) < 4 or not word.isalpha() or self.random.random() >= chance:
            return word
        at = self.random.randrange(1, len(word) - 1)
        this, following = word[at], word[at + 1]
        slips = [following, f" {this}{following}", following + this, self.random.choice("aeiouyhnrs") + following]
        return word[:at] + self.random.choice(slips) + word[at + 2 :]

    def _append(self, sentence: Tagged, row: Tagged, spoken: bool) -> None:
        """With a few words misspelt, lost or added and, if `spoken`, as a recogniser would write it."""
        named = {at for mention in sentence.mentions for at in range(mention.first, mention.end)}
        starts = []
        for at, word in enumerate(sentence.words):
            starts.append(len(row.words))
            words = plain(word).split() if spoken else [word]
            if at not in named:
                words = [part for each in words for part in self._misspelt(each, _MISSPELT_WORD_SHARE).split()]
                if spoken and re.fullmatch(r"[0-9]{1,6}", word) and self.random.random() < 0.5:
                    words = say_group(word, self.random, "oh", plain=False).split()
                if self.random.random() < _SLIPS_PER_WORD:
                    filler = self.random.choice(_FILLERS)
                    words = self.random.choice([[], words * 2, [filler, *words], [*words, filler]])
            row.words.extend(words)
        starts.append(len(row.words))
        row.mentions.extend(Mention(kind, starts[first], starts[end]) for kind, first, end in sentence.mentions)
