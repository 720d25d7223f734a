"""Converting an item from a d20 game."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Annotated

from msgspec import Struct

from offpanel.core.blocks import Block, Table
from offpanel.core.commands import Calculator
from offpanel.core.params import Opt
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Report
from offpanel.core.text import signed
from offpanel.systems.hero.heroes import read_setting
from offpanel.systems.hero.rules import Rules


class Bonus(Struct, frozen=True):
    name: str
    d20: int
    hero: int


class Conversion(Report, frozen=True, kw_only=True):
    bonuses: list[Bonus]

    def blocks(self) -> Iterator[Block]:
        rows = [[bonus.name, signed(bonus.d20), signed(bonus.hero)] for bonus in self.bonuses]
        yield Table(["Bonus to", "d20", "HERO"], rows, figures=[1, 2])


class Convert(Calculator[Conversion], frozen=True, tag="convert"):
    """Convert a d20 item's bonuses. Those to characteristics stay, and those to skills halve, rounding up.

    Example: convert --characteristic STR=4 --skill Stealth=5
    """

    characteristic: Annotated[Sequence[str], Opt('A bonus to a characteristic, like "STR=4"')] = ()
    skill: Annotated[Sequence[str], Opt('A bonus to a skill, like "Stealth=5"')] = ()

    def calculate(self, rules: Rules) -> Conversion:
        bonuses = [
            Bonus(name, bonus, ceil(bonus * rate))
            for texts, rate in (
                (self.characteristic, rules.d20.characteristic),
                (self.skill, rules.d20.skill),
            )
            for name, bonus in (read_setting(text, "Stealth=5") for text in texts)
        ]
        if not bonuses:
            raise Refusal("Give the item's bonuses, like --characteristic STR=4 or --skill Stealth=5.")
        return Conversion(bonuses=bonuses)
