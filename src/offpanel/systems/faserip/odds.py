"""The odds of a FEAT."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import Struct

from offpanel.core.blocks import Block, Cell, Chart, Heading, Table, Text
from offpanel.core.commands import Calculator
from offpanel.core.params import Arg, Opt
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Report
from offpanel.core.text import figure, odds, percent, tenths
from offpanel.systems.faserip.ranks import COLOURS, NEEDS, Colour, Need, Rank, against
from offpanel.systems.faserip.rules import Rules, rank_names

Shift = Annotated[int, Opt("Column shifts; negative is to the left", least=-100, most=100)]
NeedOption = Annotated[Need | None, Opt("The colour that it takes, if the Judge names one")]
Intensity = Annotated[str, Opt("The rank that it is made against", choices=rank_names)]
Building = Annotated[bool, Opt("For a Building FEAT: show what each amount of Karma buys")]


def needed(rank: Rank, need: Need | None, intensity: str, rules: Rules) -> Need | None:
    """The colour that was named, or that an intensity sets for an ability of this rank."""
    if need and intensity:
        raise Refusal("An intensity sets the colour, so give the colour or the intensity, not both.")
    return against(rank, rules.ladder.rank(intensity)) if intensity else need


class Sure(Struct, frozen=True):
    """What it costs to declare Karma and then pay whatever a colour takes."""

    mean: Fraction
    worst: int
    covered: Fraction | None
    """The chance of the colour with the Karma at hand, if that is known."""


def chance_with(column: Rank, need: Need, karma: int) -> Fraction:
    """The chance of a colour when up to so much can be added to the die."""
    return min(Fraction(1), column.chance(need) + Fraction(karma, 100))


def making_sure(column: Rank, need: Need, rules: Rules, karma: int | None) -> Sure:
    costs = [max(rules.feats.least_karma, column.lowest_roll(need) - die) for die in range(1, 101)]
    return Sure(
        Fraction(sum(costs), 100), max(costs), None if karma is None else chance_with(column, need, karma)
    )


class Chances(Report, frozen=True, kw_only=True):
    column: str
    need: Need
    success: Fraction
    at_least: dict[Need, Fraction]
    exactly: dict[Colour, Fraction]
    lowest_roll: dict[Colour, int]
    mean_karma: Fraction
    """What making sure of the needed colour costs, on average."""
    worst_karma: int
    sure: dict[Need, Sure]
    karma: int | None
    """What the roller has to spend."""
    building: dict[int, dict[Need, Fraction]] | None
    """For a Building FEAT: the chance of each colour, by the Karma declared."""

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"The {self.column} column")
        at_least = {"white": ""} | {need: odds(chance) for need, chance in self.at_least.items()}
        rows: list[list[Cell]] = [
            [Text(colour, colour), self._rolls(colour), percent(self.exactly[colour]), at_least[colour]]
            for colour in COLOURS
        ]
        yield Table(["Colour", "Roll", "Chance", "Or better"], rows, figures=[1, 2, 3])
        yield Text(f"Needing {self.need}, it succeeds {percent(self.success)} of the time.")
        yield self.with_karma()

    def with_karma(self) -> Block:
        return self._staking(self.building) if self.building else self._making_sure()

    def _making_sure(self) -> Table:
        rows: list[list[Cell]] = [
            [
                Text(need, need),
                tenths(sure.mean),
                figure(sure.worst),
                *([] if sure.covered is None else [percent(sure.covered)]),
            ]
            for need, sure in self.sure.items()
        ]
        covers = [] if self.karma is None else [f"{figure(self.karma)} Karma covers it"]
        return Table(
            ["Colour", "On average", "At worst", *covers], rows, "Karma to make sure", figures=[1, 2, 3]
        )

    def _staking(self, building: dict[int, dict[Need, Fraction]]) -> Chart:
        series = {str(need): [chances[need] for chances in building.values()] for need in NEEDS}
        return Chart(
            "A Building FEAT, by the Karma declared", list(map(str, building)), {**series}, percent=True
        )

    def _rolls(self, colour: Colour) -> str:
        low = self.lowest_roll[colour]
        high = low + self.exactly[colour] * 100 - 1
        return "" if high < low else str(low) if high == low else f"{low}-{high}"


def stakes(column: Rank, karma: int | None) -> dict[int, dict[Need, Fraction]]:
    """Round amounts and those that make a colour sure, as far as the Karma goes."""
    certain = [column.lowest_roll(need) - 1 for need in NEEDS]
    most = certain[-1] if karma is None else min(karma, certain[-1])
    amounts = sorted(amount for amount in {*range(0, most, 10), *certain, most} if amount <= most)
    return {amount: {need: chance_with(column, need, amount) for need in NEEDS} for amount in amounts}


def chances(
    column: Rank, need: Need, rules: Rules, karma: int | None = None, *, building: bool = False
) -> Chances:
    tops = [*column.lowest_rolls[1:], 101]
    sure = {colour: making_sure(column, colour, rules, karma) for colour in NEEDS}
    return Chances(
        column=column.name,
        need=need,
        success=column.chance(need),
        at_least={colour: column.chance(colour) for colour in NEEDS},
        exactly={c: Fraction(top - column.lowest_roll(c), 100) for c, top in zip(COLOURS, tops, strict=True)},
        lowest_roll={colour: column.lowest_roll(colour) for colour in COLOURS},
        mean_karma=sure[need].mean,
        worst_karma=sure[need].worst,
        sure=sure,
        karma=karma,
        building=stakes(column, karma) if building else None,
    )


class Odds(Calculator[Chances], frozen=True, tag="odds"):
    """Show the exact chance of each colour on a column of the Universal Table, and the Karma to make sure.

    Example: odds Ex --shift -1
    Example: odds Rm --intensity In
    """

    rank: Annotated[str, Arg("The rank that is rolled", choices=rank_names)]
    shift: Shift = 0
    need: NeedOption = None
    intensity: Intensity = ""
    karma: Annotated[int | None, Opt("The Karma at hand, for the chance that it is enough")] = None
    building: Building = False

    def calculate(self, rules: Rules) -> Chances:
        column = rules.ladder.shifted(rules.ladder.rank(self.rank), self.shift)
        need = needed(column, self.need, self.intensity, rules) or "green"
        return chances(column, need, rules, self.karma, building=self.building)
