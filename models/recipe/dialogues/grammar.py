"""Expands the rules of wording.txt."""

import re
from pathlib import Path
from random import Random

_INNERMOST_CHOICE = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


def _read_rules() -> dict[str, list[str]]:
    rules: dict[str, list[str]] = {}
    for block in re.split(r"\n(?=\w+:)", Path(__file__).with_name("wording.txt").read_text())[1:]:
        name, body = block.split(":", 1)
        rules[name] = [line.strip() for line in body.splitlines() if line.strip()]
    return rules


RULES = _read_rules()


def expand(template: str, random: Random, **bound: str) -> str:
    """One wording of `template`; `bound` points a placeholder such as <thing> at a rule."""

    def choose(match: re.Match[str]) -> str:
        optional = match[1] is None
        return "" if optional and random.random() < 0.55 else random.choice((match[1] or match[2]).split("|"))

    def rule(match: re.Match[str]) -> str:
        return expand(random.choice(RULES[bound.get(match[1], match[1])]), random, **bound)

    changes = 1
    while changes:
        template, changes = _INNERMOST_CHOICE.subn(choose, template)
    text = re.sub(r"<(\w+)>", rule, template)
    return re.sub(r" ([,.?])", r"\1", " ".join(text.split())).lstrip(", ")
