"""Skill rolls on 3d6, and their exact odds."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import Annotated

from msgspec import Struct

from offpanel.core.amounts import Amount
from offpanel.core.blocks import Block, Chart, Heading, Table, Text
from offpanel.core.commands import Calculator
from offpanel.core.draft import AnyDraft
from offpanel.core.params import Arg, Opt
from offpanel.core.reports import Report
from offpanel.core.text import counted, figure, odds, percent
from offpanel.core.working import Step, Working
from offpanel.systems.hero.designs import MOST_LEVELS
from offpanel.systems.hero.items import Power
from offpanel.systems.hero.points import MOST_POINTS, penalty
from offpanel.systems.hero.rules import Rules

ALWAYS, NEVER = 3, 18
MOST_SKILL = 100
TypedDice = Annotated[str | None, Opt("The three dice, if they were rolled at the table, like 4,2,6")]


def roll(books: AnyDraft, purpose: str, typed: str | None) -> int:
    return sum(books.dice.roll(purpose, 6, 3, typed=typed))


def succeeds(rolled: int, target: int) -> bool:
    return rolled == ALWAYS or (rolled != NEVER and rolled <= target)


@cache
def chance(target: int) -> Fraction:
    import icepool  # type: ignore[import-untyped]

    dice = 3 @ icepool.d6
    return Fraction(
        sum(ways for rolled, ways in dice.items() if succeeds(rolled, target)), dice.denominator()
    )


def size_of(power: Power, rules: Rules) -> Amount:
    """The Active Points that make a power hard to work with. Where they are unknown, its Real stands in."""
    spell = power.spell if rules.scrolls.penalty_from == "spell" else None
    return spell or power.active or power.real or 0


def target(skill: Working, active: Amount, dispel: int, rules: Rules) -> Working:
    """What the dice must come to, or under."""
    penalties = [
        Step(f"{figure(active)} Active Points", -penalty(active, rules)),
        Step(f"Difficult to Dispel {dispel}", -dispel * rules.crafting.per_dispel),
    ]
    return skill.then(*(step for step in penalties if step.amount))


class Try(Struct, frozen=True):
    number: int
    takes: str
    by_then: Fraction
    """The chance that this try, or an earlier one from now, succeeds."""


def tries(each: Fraction, failed: int, count: int, rules: Rules) -> list[Try]:
    """The next tries to identify something, each one step further down the Time Chart."""
    steps = islice(rules.time_chart, failed, failed + count)
    return [Try(failed + n, takes, 1 - (1 - each) ** n) for n, takes in enumerate(steps, 1)]


def tries_chart(ladder: list[Try]) -> Chart:
    labels = [f"Try {one.number}: {one.takes}" for one in ladder]
    return Chart(
        "The chance by each try", labels, {"Identified": [t.by_then for t in ladder]}, "bar", percent=True
    )


class Chance(Report, frozen=True, kw_only=True):
    target: int
    chance: Fraction
    working: Working
    tries: list[Try]

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"{self.target} or under on 3d6: {odds(self.chance)}")
        if len(self.working.steps) > 1:
            yield Table((), [[step.label, step.figure] for step in self.working.steps], figures=[1])
        if self.tries:
            yield tries_chart(self.tries)
            last = self.tries[-1]
            yield Text(
                f"Within {counted(len(self.tries), 'try', 'tries')}: {percent(last.by_then)}.", "faint"
            )


class Odds(Calculator[Chance], frozen=True, tag="odds"):
    """Show the exact chance of a roll to enchant or identify something.

    Example: odds 14 --active 22 --dispel 1
    Example: odds 13 --active 45 --tries 6
    """

    skill: Annotated[int, Arg("The skill's roll", most=MOST_SKILL)]
    active: Annotated[int, Opt("The power's Active Points", most=MOST_POINTS)] = 0
    dispel: Annotated[
        int, Opt("Levels of Difficult to Dispel, which count in enchanting", most=MOST_LEVELS)
    ] = 0
    tries: Annotated[int, Opt("Show this many tries to identify it, down the Time Chart", most=15)] = 0

    def calculate(self, rules: Rules) -> Chance:
        working = target(Working([Step("skill", self.skill)]), self.active, self.dispel, rules)
        each = chance(working.whole)
        return Chance(
            target=working.whole, chance=each, working=working, tries=tries(each, 0, self.tries, rules)
        )
