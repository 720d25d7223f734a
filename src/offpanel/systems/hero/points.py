"""The arithmetic of points: rounding, Active and Real, modifiers and doubling."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from offpanel.core.amounts import Amount, read_number
from offpanel.core.refusal import Refusal, choose
from offpanel.core.text import counted, figure, shortened
from offpanel.core.working import Step, Working
from offpanel.systems.hero.rules import Rules

MOST_POINTS = 10_000
MOST_MODIFIER = 100
CHARGES = re.compile(r"(\d{1,4}) ?charges?|charges? ?(\d{1,4})", re.IGNORECASE)


def rounded(points: Amount, rules: Rules) -> int:
    """Halves round down: 10.55 is 10, and 10.56 is 11."""
    whole, part = divmod(points, 1)
    return int(whole) + (part >= rules.points.round_up_from)


def active_points(base: Amount, advantages: Amount, rules: Rules) -> int:
    return rounded(base * (1 + advantages), rules)


def real_points(active: Amount, limitations: Amount, rules: Rules) -> int:
    return max(1, rounded(Fraction(active) / (1 + limitations), rules))


def penalty(active: Amount, rules: Rules) -> int:
    """What a power's size takes off a roll: 25 Active Points take 2, and 26 take 3."""
    return rounded(Fraction(active) / rules.points.active_per_penalty, rules)


def several(real: Amount, count: int, rules: Rules) -> Working:
    """The points for several of one item: one for one or by doubling, whichever is cheaper."""
    doublings = (count - 1).bit_length()
    doubled = Working(
        [Step("Real", real), Step(counted(doublings, "doubling"), doublings * rules.points.doubling)]
    )
    singly = Working([Step("Real", real), *[Step("one for one", count, "x")] * (count != 1)])
    return doubled if doubled.total < singly.total else singly


def charges(count: int, rules: Rules) -> Fraction:
    """The limitation for so many Charges."""
    rows = {int(row): limitation for row, limitation in rules.charges.items()}
    if not 1 <= count <= max(rows):
        raise Refusal(f"The limitation for Charges runs from 1 to {max(rows)} of them, not {count:,}.")
    return rows[min(row for row in rows if row >= count)]


def modifiers(typed: Iterable[str], what: Literal["advantage", "limitation"], rules: Rules) -> list[Step]:
    """The size of each modifier in texts like "-1 1/4", "oaf + gestures" or "4 charges"."""
    words = (word.strip() for text in typed for word in re.split(r"[+,;]", text))
    found = [_modifier(word, what, rules) for word in words if word]
    if sum(step.amount for step in found) > MOST_MODIFIER:
        raise Refusal(f"A power's {what}s come to at most {MOST_MODIFIER}.")
    return found


def _modifier(word: str, what: Literal["advantage", "limitation"], rules: Rules) -> Step:
    if what == "limitation" and (match := CHARGES.fullmatch(word)):
        count = int(match[1] or match[2])
        return Step(counted(count, "charge"), charges(count, rules))
    if any(letter.isalpha() for letter in word):
        named = rules.advantages if what == "advantage" else rules.limitations
        name = choose(what, word, named)
        return Step(name, named[name])
    size = read_number(word)
    if size < 0 and what == "advantage":
        raise Refusal(f"An advantage is positive. Give {figure(size)} as a limitation.")
    if size * 4 % 1:
        raise Refusal(f'Modifiers come in quarters, like 1/4 or 1 1/2, and "{shortened(word)}" does not.')
    return Step(what, -size if size < 0 else size)
