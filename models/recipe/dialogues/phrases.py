"""Single phrases of either side."""

import re
from random import Random

from dialogues.grammar import expand
from dialogues.numbers import say_groups, say_small, value_of


def say_number(kind: str, random: Random) -> str:
    if kind == "small":
        kind = random.choice(["amount", "date", "time", "address"])
    if kind in ("amount", "date", "time", "address"):
        return say_small(kind, random)
    return ", ".join(say_groups(kind, value_of(kind, random), random, plain=random.random() < 0.55))


def say(template: str, random: Random, **bound: str) -> str:
    return re.sub(r"{(\w+)}", lambda slot: say_number(slot[1], random), expand(template, random, **bound))


def question(kind: str, random: Random) -> str:
    """The agent asks for a number of this kind."""
    form = random.choices(["<ask>", f"<ask_{kind}>", "<key_in>"], [14, 8 if kind == "small" else 4, 1])[0]
    return say(f"[<lead>] {form}", random, thing=kind)


def offer(kind: str, random: Random) -> str:
    """The caller's words before a number that nobody asked for."""
    return say(f"(<offer>|<offer_{kind}>)", random, mine=f"my_{kind}")
