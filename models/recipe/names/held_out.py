"""The evaluation sets. Their templates and their names are both unseen in training."""

from collections.abc import Iterable
from itertools import chain, groupby
from pathlib import Path
from random import Random

from names import seed, templates
from names.examples import Examples
from names.lists import Lists
from names.tagging import Tagged

_FILLS = 4
_DOMAINS = ("fastfood", "finance", "insurance", "media", "software")  # the airline turns served for tuning
_SLOTS = {"name": "{person}", "username": "{person}", "current_city": "{city}", "new_city": "{city}"}
# MultiDoGO does not mark the names and cities inside these.
_OPAQUE = {"address", "email_address", "company_name", "password"}


def _customer_templates(corpora: Path, lists: Lists) -> Iterable[str]:
    """MultiDoGO's annotators marked only what the agent had asked for, so turns with other names are left out."""
    names = lists.proper - lists.words
    for row in chain.from_iterable(seed.multidogo(corpora, f"{domain}-dev") for domain in _DOMAINS):
        words, labels = row["utterance"].split(), row["slot-labels"].split()
        unmarked = (word for word, label in zip(words, labels, strict=False) if label not in _SLOTS)
        if len(words) == len(labels) and _OPAQUE.isdisjoint(labels) and names.isdisjoint(unmarked):
            runs = groupby(zip(words, labels, strict=True), key=lambda pair: pair[1])
            yield " ".join(_SLOTS.get(label) or " ".join(word for word, _ in run) for label, run in runs)


def sets(corpora: Path, work: Path) -> dict[str, list[Tagged]]:
    training, lists, random = Examples(work, (), Random(0)), Lists(held_out=True), Random(0)
    sources = (training.formal, training.informal, training.written)
    seen = {templates.outline(template) for source in sources for template, _ in source.rows}

    def filled(candidates: Iterable[str]) -> list[Tagged]:
        unseen = (
            text for outline, text in {templates.outline(t): t for t in candidates}.items() if outline not in seen
        )
        repeated = (text for text in unseen for _ in range(_FILLS if templates.has_entity(text) else 1))
        return [templates.fill(text, lambda slot: lists.fill(slot, random)) for text in repeated]

    return {"calls": filled(templates.lines("held_out.txt")), "chats": filled(_customer_templates(corpora, lists))}
