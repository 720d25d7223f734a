"""The chance of finishing an item, and how long it can be expected to take."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import nlargest
from math import ceil, lcm, prod
from typing import Annotated

from msgspec import Struct

from offpanel.core.blocks import Block, Chart, Heading, Table, Text
from offpanel.core.commands import Calculator
from offpanel.core.params import Arg, Opt
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Report
from offpanel.core.text import counted, odds, percent, tenths
from offpanel.systems.hero import enchanting, prices, rolls
from offpanel.systems.hero.acquiring import NewItem
from offpanel.systems.hero.items import Power
from offpanel.systems.hero.rules import Rules

MOST_HORIZON = 3650
MOST_TRIES = 300
"""Of the quickest power within a deadline. Past that, an exact chance runs to thousands of digits."""
CHART_POINTS = 9
VISIBLE = Fraction(1, 1000)


class Stage(Struct, frozen=True):
    """One power that is still to be enchanted."""

    name: str
    target: int
    chance: Fraction
    days: int


def stages(powers: Sequence[Power], days: Sequence[int], roll: int, rules: Rules) -> list[Stage]:
    targets = (enchanting.target_for(power, "skill", roll, rules).whole for power in powers)
    return [Stage(prices.label(powers, i), t, rolls.chance(t), days[i]) for i, t in enumerate(targets)]


def lost_days(stages: Sequence[Stage], most: int) -> tuple[list[int], Fraction]:
    """How likely failed rolls are to lose each number of days up to `most`: weights, and the chance of one.

    Whole weights keep this exact, and are many times quicker to add than fractions.
    """
    most_failures = most // min(stage.days for stage in stages)
    scale = lcm(*(stage.chance.denominator for stage in stages)) ** most_failures
    weights = [scale, *[0] * most]
    for stage in stages:
        fails, out_of = (1 - stage.chance).as_integer_ratio()
        for lost in range(stage.days, most + 1):
            weights[lost] += weights[lost - stage.days] // out_of * fails
    return weights, prod((stage.chance for stage in stages), start=Fraction(1, scale))


class Forecast(Report, frozen=True, kw_only=True):
    stages: list[Stage]
    days: int
    """The work that is left if no roll fails."""
    chance: Fraction
    """That no roll fails."""
    expected_days: Fraction
    expected_wages: Fraction
    """What a hired enchanter's extra tries can be expected to cost, beyond the price."""
    within: int | None
    chance_within: Fraction | None
    by_day: dict[int, Fraction]
    """The chance of being finished by the end of each of the likeliest days."""

    @property
    def summary(self) -> str:
        soonest = f"in {counted(self.days, 'day')}" if self.days else "with no more work"
        days = tenths(self.expected_days)
        return f"{percent(self.chance)} to finish {soonest}; {days} day{'s' * (days != '1')} on average"

    def blocks(self) -> Iterator[Block]:
        yield Heading(self.summary)
        rows = [[s.name, f"{s.target}-", odds(s.chance), f"{s.days:,}"] for s in self.stages]
        yield Table(["Power", "Roll", "Chance", "Days a try"], rows, figures=[1, 2, 3])
        if self.within and self.chance_within is not None:
            yield Text(f"Within {counted(self.within, 'day')}: {percent(self.chance_within)}.", "strong")
        if self.expected_wages:
            yield Text(f"A hired enchanter's extra tries cost {tenths(self.expected_wages)} gp on average.")
        if len(self.by_day) > 1:
            labels, series = [f"Day {day:,}" for day in self.by_day], [*self.by_day.values()]
            yield Chart("The chance of being finished", labels, {"Finished": series}, "bar", percent=True)


def forecast(stages: list[Stage], wage: int, within: int | None = None, done: int = 0) -> Forecast:
    """`done` is the days already worked on the first of the stages."""
    days, quickest = sum(stage.days for stage in stages) - done, min(stage.days for stage in stages)
    extra = sum((stage.days / stage.chance - stage.days for stage in stages), Fraction(0))
    furthest = min(MOST_HORIZON, MOST_TRIES * quickest)
    if within and within - days > furthest:
        raise Refusal(f"For this item a deadline is at most {days + furthest:,} days. Give a nearer one.")
    horizon = min(furthest, max(ceil(3 * extra), 2 * max(stage.days for stage in stages)))
    weights, unit = lost_days(stages, max(horizon, (within or 0) - days))
    likeliest = sorted(nlargest(CHART_POINTS, range(1, horizon + 1), key=weights.__getitem__))
    charted = [days, *(days + lost for lost in likeliest if weights[lost] * unit > VISIBLE)]

    def chance_by(day: int) -> Fraction:
        return sum(weights[: max(0, day - days + 1)]) * unit

    return Forecast(
        stages=stages,
        days=days,
        chance=chance_by(days),
        expected_days=days + extra,
        expected_wages=extra * wage,
        within=within,
        chance_within=chance_by(within) if within else None,
        by_day={day: chance_by(day) for day in charted},
    )


class PlanCraft(NewItem, Calculator[Forecast], frozen=True, tag="plan-craft"):
    """Show the chance of enchanting an item with no failed roll, and the days that it takes on average.

    Example: plan-craft 14 --power kind=defense,active=18,real=12 --power kind=sense,active=5,real=3
    Example: plan-craft 12 --form potion --active 44 --within 10 --hired
    """

    skill: Annotated[int, Arg("The enchanter's roll", most=rolls.MOST_SKILL)]
    days: Annotated[int | None, Opt("The days in all, if not those suggested", least=1)] = None
    within: Annotated[int | None, Opt("A deadline, in days", least=1)] = None
    hired: Annotated[bool, Opt("The enchanter is paid wages")] = False

    def calculate(self, rules: Rules) -> Forecast:
        item = self.made("", rules)
        days = enchanting.schedule(item, self.skill, self.days, rules)
        wage = enchanting.wage(self.skill, rules) * self.hired
        return forecast(stages(item.powers, days, self.skill, rules), wage, self.within)
