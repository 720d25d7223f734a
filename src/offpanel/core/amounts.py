"""Exact amounts: whole numbers or fractions, never floats."""

import re
import unicodedata
from fractions import Fraction
from typing import TYPE_CHECKING

from offpanel.core.refusal import Refusal
from offpanel.core.text import shortened, tidied

if TYPE_CHECKING:
    Amount = int | Fraction
else:
    # In JSON a fraction is a string such as "3/2". Records that hold one call `exact` once decoded.
    Amount = int | str

MOST = 10**13
MOST_DIGITS = 40
WHOLE = r"[1-9]\d{0,2}(?:,\d{3})+|\d+"
NUMBER = re.compile(
    rf"(?P<sign>[+-]?) ?(?:(?P<whole>{WHOLE})?(?P<decimals>\.\d+)?|(?:(?P<mixed>{WHOLE}) )?(?P<part>\d+/0*[1-9]\d*))"
)


def exact(amount: int | Fraction | str) -> int | Fraction:
    """An int if it is whole, else a Fraction."""
    if isinstance(amount, int):
        return amount
    fraction = Fraction(amount)
    return fraction.numerator if fraction.denominator == 1 else fraction


def read_number(text: str) -> int | Fraction:
    """A number as people write it: 1,200 or 1.25 or -1 1/4 or 1¼."""
    if text.isdecimal() and len(text) <= MOST_DIGITS:
        return int(text)
    spelled = re.sub("[¼-¾⅐-⅞]", lambda part: f" {unicodedata.normalize('NFKC', part[0])}", text)
    plain = tidied(spelled.translate({0x2044: "/", 0x2212: "-", 0x2013: "-"}))
    match = NUMBER.fullmatch(plain) if len(plain) <= MOST_DIGITS else None
    if not match or not plain.strip("+- "):
        raise Refusal(f'"{shortened(text)}" is not a number. Write it like 12, 1.5 or 1 1/2.')
    parts = match.group("whole", "decimals", "mixed", "part")
    size = exact(sum((Fraction(part.replace(",", "")) for part in parts if part), Fraction(0)))
    return -size if match["sign"] == "-" else size
