"""Ranks and powers, in the many ways that sheets print them."""

import re
from contextlib import suppress
from functools import lru_cache

from offpanel.core.params import MOST_LETTERS
from offpanel.core.refusal import Refusal
from offpanel.core.text import folded, shortened
from offpanel.mechanics.importing.cells import items_in, whole_in
from offpanel.mechanics.importing.harvest import as_name, printable
from offpanel.systems.faserip.ranks import HIGHEST_NUMBER, Ladder
from offpanel.systems.faserip.sheet import check_power_name

LONGEST_RANK = 40
CUT_SHORT = ("sh", "shift", "cl", "class", "c")
CODE = r"(?P<code>[a-z][a-z -]*?(?:[0-9]{1,4}k?)??)"
NUMBER = r"(?P<number>[0-9][0-9,]*)"
PAIRS = [
    re.compile(rf"{CODE} ?[(\[] ?{NUMBER} ?[)\]]"),
    re.compile(rf"{CODE}[ /:-]*{NUMBER}"),
    re.compile(rf"{NUMBER} ?[(\[/-]? ?{CODE} ?[)\]]?"),
]
POWER = re.compile(r"(.+?) ?(?:[:=]| [-\u2013\u2014] ) ?(.+)|(.+?) ?[(\[](.+)[)\]]")


def rank_number(text: str, what: str, ladder: Ladder, warnings: list[str]) -> int:
    """The number in "Remarkable", "Rm(31)", "Ex20", "20 Ex" or "14". A number beats its code, with a warning."""
    plain = folded(text[: LONGEST_RANK + 1]).strip("*;,. ")
    if len(text) <= LONGEST_RANK:
        if rank := ladder.spelled(plain):
            if not rank.numbered:
                raise Refusal(f"{what} is {rank}, which has no rank number. Write a number.")
            return rank.standard
        if not re.search("[a-z]", plain) and re.search("[0-9]", plain):
            return whole_in(plain, what, most=HIGHEST_NUMBER)
        for pair in filter(None, (pattern.fullmatch(plain) for pattern in PAIRS)):
            named = ladder.spelled(pair["code"])
            if named or pair["code"] in CUT_SHORT:
                number = whole_in(pair["number"], what, most=HIGHEST_NUMBER)
                if named and named != ladder.of(number):
                    warnings.append(
                        f"{what} is {text}, but {number} is {ladder.of(number)}. The number is used."
                    )
                return number
    if plain in CUT_SHORT:
        raise Refusal(f'{what} is "{text}", which is cut short. Write it in full, like ShX or CL1000.')
    raise Refusal(f'{what} is "{shortened(text)}", which is no rank. Write it like Gd, Good or 10.')


def is_rank(text: str, ladder: Ladder) -> bool:
    return len(text) <= LONGEST_RANK and _is_rank(text, ladder)


@lru_cache(maxsize=4096)
def _is_rank(text: str, ladder: Ladder) -> bool:
    try:
        rank_number(text, "", ladder, [])
    except Refusal:
        return False
    return True


def powers_in(text: str, ladder: Ladder, warnings: list[str]) -> tuple[dict[str, int], str]:
    """The powers that are given one plain rank, and the text that says anything more."""
    powers: dict[str, int] = {}
    rest = []
    for line in filter(None, printable(text).split("\n")):
        items = items_in(line)
        ranked = [_power(item, ladder, warnings) for item in items]
        # "Armour: Am; Mn" has two ranks, and neither is the power's.
        if not any(is_rank(item, ladder) for item in items):
            powers |= dict(filter(None, ranked))
        if not all(ranked):
            rest.append(line)
    return powers, "\n".join(rest)


def _power(item: str, ladder: Ladder, warnings: list[str]) -> tuple[str, int] | None:
    if len(item) > MOST_LETTERS:
        return None
    name, _, rank = item.rpartition(":")
    if (not name or not is_rank(rank.strip(), ladder)) and (match := POWER.fullmatch(item)):
        name, rank = filter(None, match.groups())
    name, rank = as_name(name.lstrip("-* ")), rank.strip()
    with suppress(Refusal):
        check_power_name(name)
        # A 0 stands for a rank that is not known, and ranks in prose are written with a capital.
        if name and rank != "0" and rank not in ("in", "am", "go"):
            return name, rank_number(rank, name, ladder, warnings)
    return None
