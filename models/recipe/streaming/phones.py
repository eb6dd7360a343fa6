"""The network's output units, and the words that count as numbers."""

# fmt: off
PHONES = [
    "AA", "AE", "AH", "AO", "AW", "AY", "B", "CH", "D", "DH", "EH", "ER", "EY", "F", "G", "HH", "IH", "IY", "JH", "K",
    "L", "M", "N", "NG", "OW", "OY", "P", "R", "S", "SH", "T", "TH", "UH", "UW", "V", "W", "Y", "Z", "ZH",
]
DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
MONTHS = [
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
]
# fmt: on
NUMBER_WORDS = {*DIGITS, *TEENS, *TENS, *MONTHS, "oh", "double", "triple", "treble", "hundred", "thousand"}

SILENCE = 0
STATES = 1 + 2 * len(PHONES)


def first_state(phone: str) -> int:
    """The first of a phone's two states; the second follows it."""
    return 1 + 2 * PHONES.index(phone)
