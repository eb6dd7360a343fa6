"""Random values, and the ways that people say them."""

from random import Random

from dialogues.grammar import expand
from streaming.phones import DIGITS, MONTHS, TEENS, TENS

SECRETS = ["card_number", "expiry", "cvv", "zip", "routing_number", "bank_account", "ssn"]
HARMLESS = ["phone", "reference", "small"]
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth fifteenth twentieth"


def _digits(random: Random, count: int) -> str:
    return "".join(random.choices("0123456789", k=count))


def _with_luhn_digit(body: str) -> str:
    total = sum(sum(divmod(int(digit) * (2 - i % 2), 10)) for i, digit in enumerate(reversed(body)))
    return body + str(-total % 10)


def _with_routing_digit(body: str) -> str:
    return body + str(-sum(int(digit) * (3, 7, 1)[i % 3] for i, digit in enumerate(body)) % 10)


def value_of(kind: str, random: Random) -> str:
    if kind == "card_number":
        prefix, length = random.choice([("4", 16), ("4", 16), ("51", 16), ("55", 16), ("37", 15), ("6011", 16)])
        return _with_luhn_digit(prefix + _digits(random, length - len(prefix) - 1))
    if kind == "expiry":
        return f"{random.randint(1, 12):02}{random.randint(27, 36)}"
    if kind == "routing_number":
        return _with_routing_digit(f"{random.choice([*range(1, 13), *range(21, 33)]):02}{_digits(random, 6)}")
    if kind == "ssn":
        return f"{random.randint(1, 665):03}{random.randint(1, 99):02}{random.randint(1, 9999):04}"
    lengths = {"cvv": [3, 3, 3, 4], "zip": [5], "bank_account": [8, 9, 10, 12], "phone": [10], "reference": [5, 6, 8]}
    return _digits(random, random.choice(lengths[kind]))


def cardinal(number: int) -> str:
    if number >= 100:
        size, name = (1000, "thousand") if number >= 1000 else (100, "hundred")
        return f"{cardinal(number // size)} {name}" + (f" {cardinal(number % size)}" if number % size else "")
    if number >= 20:
        return TENS[number // 10 - 2] + (f" {DIGITS[number % 10]}" if number % 10 else "")
    return (DIGITS + TEENS)[number]


def say_group(digits: str, random: Random, zero: str, plain: bool) -> str:
    """Digit by digit when `plain`; otherwise with pairs, hundreds, "double" and "triple"."""
    names = [zero, *DIGITS[1:]]
    if not plain and len(digits) == 3 and digits[0] != "0" and random.random() < 0.3:
        return cardinal(int(digits)).replace("hundred ", random.choice(["hundred ", "hundred and "]))
    words = []
    while digits:
        taken, said = 1, names[int(digits[0])]
        if plain:
            pass
        elif digits[:3] == digits[0] * 3:
            taken, said = 3, f"{random.choice(['triple', 'triple', 'treble'])} {said}"
        elif digits[:2] == digits[0] * 2 and random.random() < 0.8:
            taken, said = 2, f"double {said}"
        elif len(digits) % 2 == 0 and digits[0] != "0":
            taken, said = 2, cardinal(int(digits[:2]))
        words.append(said)
        digits = digits[taken:]
    return " ".join(words)


def _say_expiry(value: str, random: Random, zero: str, plain: bool) -> str:
    month, year = int(value[:2]), int(value[2:])
    spelled = say_group(value[:2], random, zero, plain=True)
    if plain and random.random() < 0.3:
        return f"{spelled} {say_group(value[2:], random, zero, plain=True)}"
    months = [MONTHS[month - 1], MONTHS[month - 1], cardinal(month), spelled if month < 10 else cardinal(month)]
    years = [cardinal(year), cardinal(year), f"twenty {cardinal(year)}", f"two thousand [and] {cardinal(year)}"]
    return expand(f"{random.choice(months)} (||||of|slash) {random.choice(years)}", random)


def say_groups(kind: str, value: str, random: Random, plain: bool) -> list[str]:
    zero = random.choice(["zero", "oh"])
    if kind == "expiry":
        return [_say_expiry(value, random, zero, plain)]
    usual = {16: [4] * 4, 15: [4, 6, 5], 10: [3, 3, 4], 9: [3, 2, 4] if kind == "ssn" else [3] * 3, 8: [4, 4]}
    groups = []
    for size in usual.get(len(value), [4] * 3 if len(value) > 6 else [len(value)]):
        groups.append(say_group(value[:size], random, zero, plain))
        value = value[size:]
    return [group for group in groups if group]


def say_small(form: str, random: Random) -> str:
    count = cardinal(random.randint(2, 99))
    forms = {
        "amount": f"({cardinal(random.randint(2, 999))}|{count}) (dollars [and {cardinal(random.randint(2, 99))} cents]"
        f"|{cardinal(random.randint(10, 99))})",
        "date": f"{random.choice(MONTHS)} [the] {random.choice(_ORDINALS.split())}",
        "time": f"{cardinal(random.randint(1, 12))} (o'clock|thirty|fifteen|forty five) [in the morning|tomorrow]",
        "address": f"[{cardinal(random.randint(1, 19))}] {count} <street>",
    }
    return expand(forms[form], random)
