"""Hero Designer's price list, as prices.toml gives it."""

import tomllib
from fractions import Fraction
from importlib.resources import files
from typing import Any

import msgspec

from offpanel.core.codec import text_to_fraction
from offpanel.core.rulebook import Section


class Ids(frozenset[str]):
    """Some XMLIDs, written with spaces between them."""


class Price(Section, frozen=True):
    base: int = 0
    points: int | None = None
    """For each `levels` levels. None if the thing has no levels."""
    levels: int = 1


class Skills(Section, frozen=True):
    usual: Price
    ordinary: Ids
    cheap: Price
    background: Ids
    familiarity: int
    proficiency: int
    each_in_full: Ids
    first_in_full: Ids
    further: int
    enhancers: dict[str, str]


class Senses(Section, frozen=True):
    inborn: Ids
    groups: dict[str, Ids]
    bought: dict[str, Ids]


class Build(Section, frozen=True):
    per_level: Fraction | None = None
    adders: Ids = Ids()
    multipliers: Ids = Ids()
    least: Fraction | None = None
    most: Fraction | None = None
    options: dict[str, Fraction] = {}


class Modifiers(Section, frozen=True):
    plain: Ids
    built: dict[str, Build]
    per_doubling: Fraction
    areas: dict[str, int]
    most_for_charges: Fraction
    linked_to_greater: Fraction
    linked_to_lesser: Fraction


class Prices(Section, frozen=True):
    people: list[str]
    vehicles: list[str]
    round_up_from: list[Fraction]
    fixed_slot: int
    variable_slot: int
    doubling: int
    starting: dict[str, int]
    attributes: Ids
    use_end: Ids
    instant: Ids
    plain_attacks: Ids
    adders: Ids
    things: dict[str, dict[str, Price]]
    skills: Skills
    senses: Senses
    modifiers: Modifiers


def _read(kind: type, value: Any) -> Ids | Fraction:
    return Ids(value.split()) if kind is Ids else text_to_fraction(kind, value)


PRICES = msgspec.convert(
    tomllib.loads(files(__package__).joinpath("prices.toml").read_text("utf-8")), Prices, dec_hook=_read
)
THINGS = {key: price for table in PRICES.things.values() for key, price in table.items()}
KINDS = {key.partition("/")[0]: kind for kind, table in PRICES.things.items() for key in table}
"""The campaign's kind of power for each XMLID that has a price."""
