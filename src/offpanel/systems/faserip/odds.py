"""The odds of a FEAT."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from offpanel.core.blocks import Block, Cell, Heading, Table, Text
from offpanel.core.commands import Calculator
from offpanel.core.params import Arg, Opt
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Report
from offpanel.core.text import odds, percent
from offpanel.systems.faserip.heroes import rank_names
from offpanel.systems.faserip.ranks import COLOURS, NEEDS, Colour, Need, Rank, against
from offpanel.systems.faserip.rules import Rules

Shift = Annotated[int, Opt("Column shifts; negative is to the left", least=-100, most=100)]
NeedOption = Annotated[Need | None, Opt("The colour that it takes, if the Judge names one")]
Intensity = Annotated[str, Opt("The rank that it is made against", choices=rank_names)]


def needed(rank: Rank, need: Need | None, intensity: str, rules: Rules) -> Need | None:
    """The colour that was named, or that an intensity sets for an ability of this rank."""
    if need and intensity:
        raise Refusal("An intensity sets the colour, so give the colour or the intensity, not both.")
    return against(rank, rules.ladder.rank(intensity)) if intensity else need


class Chances(Report, frozen=True, kw_only=True):
    column: str
    need: Need
    success: Fraction
    at_least: dict[Need, Fraction]
    exactly: dict[Colour, Fraction]
    lowest_roll: dict[Colour, int]

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"The {self.column} column")
        at_least = {"white": ""} | {need: odds(chance) for need, chance in self.at_least.items()}
        rows: list[list[Cell]] = [
            [Text(colour, colour), self._rolls(colour), percent(self.exactly[colour]), at_least[colour]]
            for colour in COLOURS
        ]
        yield Table(["Colour", "Roll", "Chance", "Or better"], rows, figures=[1, 2, 3])
        yield Text(f"Needing {self.need}, it succeeds {percent(self.success)} of the time.")

    def _rolls(self, colour: Colour) -> str:
        low = self.lowest_roll[colour]
        high = low + self.exactly[colour] * 100 - 1
        return "" if high < low else str(low) if high == low else f"{low}-{high}"


def chances(column: Rank, need: Need = "green") -> Chances:
    tops = [*column.lowest_rolls[1:], 101]
    return Chances(
        column=column.name,
        need=need,
        success=column.chance(need),
        at_least={colour: column.chance(colour) for colour in NEEDS},
        exactly={c: Fraction(top - column.lowest_roll(c), 100) for c, top in zip(COLOURS, tops, strict=True)},
        lowest_roll={colour: column.lowest_roll(colour) for colour in COLOURS},
    )


class Odds(Calculator[Chances], frozen=True, tag="odds"):
    """Show the exact chance of each colour on a column of the Universal Table.

    Example: odds Ex --shift -1
    Example: odds Rm --intensity In
    """

    rank: Annotated[str, Arg("The rank that is rolled", choices=rank_names)]
    shift: Shift = 0
    need: NeedOption = None
    intensity: Intensity = ""

    def calculate(self, rules: Rules) -> Chances:
        column = rules.ladder.shifted(rules.ladder.rank(self.rank), self.shift)
        return chances(column, needed(column, self.need, self.intensity, rules) or "green")
