"""Prints generated dialogues as JSON Lines, for `redactor train`."""

import json
import sys
from random import Random

from dialogues.script import SCENARIOS, write_script

for number in range(int(sys.argv[1])):
    script = write_script(SCENARIOS[number % len(SCENARIOS)], Random(number))
    turns = [
        {"role": turn.role, "text": turn.opening, "cue": turn.cue, "number": turn.number}
        | ({"gave": script.secrets[turn.secret][0]} if turn.secret >= 0 else {})
        for turn in script.turns
    ]
    print(json.dumps({"turns": turns}))
