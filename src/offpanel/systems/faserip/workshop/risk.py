"""The chance of a flaw, and what double-checking does to it. It takes only what a player knows."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import Annotated

from msgspec import Struct

from offpanel.core.blocks import Block, Chart, Text
from offpanel.core.params import Opt
from offpanel.core.text import counted, figure

MOST_CHECKS = 50
USUAL_ROWS = 5
Confidence = Annotated[Fraction, Opt("How sure to be that it is sound, in percent", most=100)]
USUAL_CONFIDENCE = Fraction(95)


def hidden_flaw(successes: Sequence[Fraction], checks: int) -> Fraction:
    """The chance that there is a flaw which every check misses, given each secret FEAT's chance."""
    return 1 - prod((1 - (1 - success) ** (checks + 1) for success in successes), start=Fraction(1))


def flaw_chance(successes: Sequence[Fraction], clean: int) -> Fraction:
    """The chance of a flaw, once so many checks have found none."""
    sound = (success / (success + (1 - success) ** (clean + 1)) for success in successes)
    return 1 - prod(sound, start=Fraction(1))


class Rung(Struct, frozen=True):
    checks: int
    time: int
    risk: Fraction
    """The chance of a flaw if these checks all find nothing."""


class CheckPlan(Struct, frozen=True, kw_only=True):
    """Time against risk, for each number of further double-checks."""

    unit: str
    rungs: list[Rung]
    confidence: Fraction
    fewest: int | None
    """The checks that reach the confidence; None if none do."""

    @property
    def advice(self) -> str:
        goal = f"{figure(self.confidence)}% sure"
        if self.fewest is None and self.confidence == 100:
            return (
                "No number of double-checks makes it certain, since any of them can fail. Real use will tell."
            )
        if self.fewest is None:
            return f"Even {MOST_CHECKS} clean double-checks would not make you {goal}."
        if not self.fewest:
            return f"You are {goal} that it is sound, with no more double-checks."
        time = counted(self.rungs[self.fewest].time, self.unit)
        return f"To be {goal} that it is sound takes {counted(self.fewest, 'clean double-check')}: {time}."

    def chart(self) -> Chart:
        labels = [f"{rung.checks} ({figure(rung.time)})" for rung in self.rungs]
        risks = [rung.risk for rung in self.rungs]
        return Chart(
            f"Risk after more clean checks (and their {self.unit}s)",
            labels,
            {"Chance of a flaw": risks},
            "bar",
            percent=True,
        )

    def blocks(self) -> Iterator[Block]:
        if self.rungs[0].risk:
            yield self.chart()
        yield Text(self.advice)


def plan_checks(
    successes: Sequence[Fraction],
    each: int,
    unit: str,
    confidence: Fraction,
    *,
    clean: int = 0,
    rows: int = 0,
) -> CheckPlan:
    def rung(checks: int) -> Rung:
        return Rung(checks, checks * each, flaw_chance(successes, clean + checks))

    fewest = next((n for n in range(MOST_CHECKS + 1) if 100 * (1 - rung(n).risk) >= confidence), None)
    rungs = [rung(checks) for checks in range(max(USUAL_ROWS, rows, fewest or 0) + 1)]
    return CheckPlan(unit=unit, rungs=rungs, confidence=confidence, fewest=fewest)
