"""Whole calls: who says what and when, what each turn cues, and which words are secret."""

from dataclasses import dataclass, field
from random import Random

from dialogues.numbers import HARMLESS, SECRETS, say_groups, value_of
from dialogues.phrases import offer, question, say, say_number

MANNERS = ["prompted", "volunteered", "acknowledged", "hesitant", "corrected", "stalled", "barge_in", "repeated"]
SCENARIOS = [*MANNERS, "in_one_go", "no_cue", "no_secret", "keypad"]
_CARD = ["card_number", "expiry", "cvv", "zip"]


@dataclass
class Turn:
    """`opening` is the words before any number, and is what `cue` labels."""

    role: str
    opening: str
    cue: str
    number: str = ""
    number_role: str = "secret"
    secret: int = -1
    gap_s: float = 0.5


@dataclass
class Script:
    scenario: str
    random: Random
    plain_digits: bool = False
    turns: list[Turn] = field(default_factory=list)
    secrets: list[tuple[str, str]] = field(default_factory=list)

    def add(self, role: str, template: str, cue: str) -> None:
        self.turns.append(Turn(role, say(template, self.random), cue, gap_s=self.random.uniform(0.3, 0.9)))

    def ask(self, kind: str) -> None:
        random, asked = self.random, question(kind, self.random)
        before = say("(||||||||<move_on>|<wait>|<received>)", random, thing=random.choice(SECRETS + HARMLESS[:2]))
        if kind in _CARD[:3] and random.random() < 0.08:
            asked = asked.rstrip(".?") + say(
                " (and|, then|and then|followed by) <it>", random, it=_CARD[_CARD.index(kind) + 1]
            )
        self.add("agent", f"{before} {asked} (|||||||<aside>)", kind)

    def harmless(self) -> None:
        kind = self.random.choice([*HARMLESS, "small"])
        volunteered = self.random.random() < 0.35
        if not volunteered:
            self.ask(kind)
        opening = offer(kind, self.random) if volunteered else say("[<it_is>]", self.random)
        self.turns.append(
            Turn("caller", opening, kind if volunteered else "none", say_number(kind, self.random), "number")
        )

    def secret(self, kind: str, manner: str) -> None:
        random, value = self.random, value_of(kind, self.random)
        self.secrets.append((kind, value))
        groups = say_groups(kind, value, random, self.plain_digits or random.random() < 0.7)
        opening, cue, gap = say("[<it_is>]", random), "none", random.uniform(0.3, 1)
        if manner in ("volunteered", "in_one_go"):
            opening, cue = offer(kind, random), kind
            gap = 0.15 if manner == "in_one_go" else gap
        elif manner != "no_cue":
            self.ask(kind)
        if manner == "stalled":
            self.add("caller", "<stall>", "none")
            self.add("agent", "<wait>", "none")
        if manner == "barge_in":
            opening, gap = "", -random.uniform(0.1, 0.4)
        self._read(groups, opening, cue, gap, manner, kind)

    def _digits(self, text: str, opening: str, cue: str, gap: float) -> None:
        self.turns.append(Turn("caller", opening, cue, text, secret=len(self.secrets) - 1, gap_s=gap))

    def _read(self, groups: list[str], opening: str, cue: str, gap: float, manner: str, kind: str) -> None:
        random = self.random
        if manner == "corrected":
            slip = random.randrange(len(groups))
            wrong = say_groups(kind, value_of(kind, random), random, plain=True)[0].split()[-1]
            self._digits(", ".join([*groups[:slip], f"{groups[slip].rsplit(' ', 1)[0]} {wrong}"]), opening, cue, gap)
            restart = random.random() < 0.3
            marker = say("<restart>," if restart else "<correct>,", random)
            self._digits(", ".join(groups if restart else groups[slip:]), marker, "again", random.uniform(0.1, 0.4))
        elif manner in ("acknowledged", "hesitant"):
            self._digits(groups[0], opening, cue, gap)
            for group in groups[1:]:
                if manner == "acknowledged":
                    self.add("agent", "<acknowledge>", "none")
                filler = say("(|||uh,|um,|let me see,|and then)", random) if manner == "hesitant" else ""
                self._digits(group, filler, "none", random.uniform(0.8, 4) if manner == "hesitant" else 0.3)
        else:
            self._digits(", ".join(groups), opening, cue, gap)
            if manner == "repeated":
                self.add("agent", "<again>", "again")
                self._digits(", ".join(groups), say("[<it_is>]", random), "none", gap)


def write_script(scenario: str, random: Random, plain_digits: bool = False) -> Script:
    script = Script(scenario, random, plain_digits)
    kinds = random.choice([_CARD[:3], _CARD, _CARD, ["routing_number", "bank_account"], ["ssn", "zip"]])
    if random.random() < 0.5:  # sites ask in any order, and the classifier must go by the words
        kinds = random.sample(SECRETS, random.randint(1, 4))
    if scenario in ("in_one_go", "no_cue"):
        kinds = _CARD[: 3 if scenario == "in_one_go" else 1]
    script.add("agent", "<move_on>", "moved_on")
    script.add("caller", "<chat>", "none")
    for _ in range(3 if scenario == "no_secret" else random.randint(0, 1)):
        script.harmless()
        script.add("agent", "[<acknowledge>] <move_on>", "moved_on")
    for kind in [] if scenario == "no_secret" else kinds:
        usual = scenario in MANNERS and kind != kinds[0] and random.random() < 0.4
        script.secret(kind, "prompted" if usual else scenario)
        if scenario not in ("in_one_go", "keypad") and random.random() < 0.2:
            script.harmless()
        elif scenario == "volunteered":
            script.add("agent", "<acknowledge>", "none")
    script.add("agent", "[<acknowledge>] (<move_on>|<move_on>|<move_on>|<declined>) [<move_on>]", "moved_on")
    script.add("caller", "<chat>", "none")
    return script
