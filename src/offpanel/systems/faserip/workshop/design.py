"""The drawing board: an invention's cost, time and risk, with no campaign."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import Annotated

from msgspec.structs import replace

from offpanel.core.blocks import Block, Cell, Heading, Table, Text, working_table
from offpanel.core.commands import Calculator
from offpanel.core.dice import read_faces
from offpanel.core.params import Opt
from offpanel.core.reports import Report
from offpanel.core.text import counted, figure, listed, odds
from offpanel.core.working import Working
from offpanel.systems.faserip.rules import Rules, rank_names
from offpanel.systems.faserip.workshop import costing
from offpanel.systems.faserip.workshop.costing import KitBash, RandomFactor, Workers
from offpanel.systems.faserip.workshop.parts import Abilities, BuiltIn, Part, SizeOption, kind_of, read_parts
from offpanel.systems.faserip.workshop.risk import (
    MOST_CHECKS,
    USUAL_CONFIDENCE,
    CheckPlan,
    Confidence,
    hidden_flaw,
    plan_checks,
)


def _span(least: int, most: int, noun: str, plural: str = "") -> str:
    return f"{figure(least)} to " * (least != most) + counted(most, noun, plural)


class Estimate(Report, frozen=True, kw_only=True):
    kind: str
    working: Working
    cost: int | None
    """None until a special device's dice are rolled, as are the hours and rounds."""
    cost_range: tuple[int, int]
    mean_cost: Fraction
    workers: int
    hours: int | None
    rounds: int | None
    unit: str
    """hour, or round for a kit-bash."""
    time_range: tuple[int, int]
    days_range: tuple[int, int] | None
    columns: list[str]
    """One for each secret FEAT."""
    column: str | None
    """The hardest of them."""
    works: Fraction | None
    """None if the inventor's Reason is not given."""
    check_hours: int | None
    check_rounds: int | None
    checks: int
    hidden_flaw: Fraction | None
    """The chance that there is a flaw and every check misses it."""
    check_plan: CheckPlan | None
    warnings: list[str] = []

    @property
    def price(self) -> str:
        return _span(*self.cost_range, "RP", "RP")

    @property
    def time(self) -> str:
        return _span(*self.time_range, self.unit)

    @property
    def days(self) -> str:
        return _span(*self.days_range, "day") if self.days_range else "ready at once, and works once"

    @property
    def feats(self) -> str:
        if self.works is None:
            return "depends on the inventor's Reason"
        if not self.columns:
            return "none: no rank is above the inventor's Reason"
        return f"on the {listed(self.columns)} column{'s' * (len(self.columns) > 1)}"

    def blocks(self) -> Iterator[Block]:
        yield Heading(self.kind.capitalize())
        yield working_table(self.working, "", "Total RP" if self.cost else "RP before the random factor")
        yield Table((), list(self._facts()))
        if self.check_plan:
            yield from self.check_plan.blocks()
        yield from (Text(warning, "warning") for warning in self.warnings)

    def _facts(self) -> Iterator[list[Cell]]:
        if self.cost is None:
            yield ["Cost", f"{self.price}, {figure(self.mean_cost)} on average"]
        yield ["Time", f"{self.time} for {counted(self.workers, 'worker')}: {self.days}"]
        yield ["Secret FEAT", self.feats]
        if self.works is not None:
            yield ["It works", odds(self.works)]
        yield ["Double-check", counted(self.check_hours or self.check_rounds or 0, self.unit)]
        if self.checks and self.hidden_flaw is not None:
            yield [f"A flaw gets past {counted(self.checks, 'check')}", odds(self.hidden_flaw)]


class Design(Calculator[Estimate], frozen=True, tag="design"):
    """Work out an invention's cost, hours, secret FEAT and chance of working.

    A vehicle needs body, control and speed; a weapon, range and damage; a suit, armor. Anything with
    reason is a robot. The seven abilities and any power can be added.

    Example: design range=Ex damage=Rm --size pocket --reason Ex
    Example: design --power teleportation=Rm --complexity Am --size man --reason Ex
    Example: design body=Ex speed=Pr control=Ty size=room + range=Ex damage=Rm size=pocket --reason Ex
    """

    abilities: Abilities = ()
    size: SizeOption = ""
    power: BuiltIn = ()
    complexity: Annotated[
        str, Opt("Makes it a special device: the Reason that it calls for", choices=rank_names)
    ] = ""
    reason: Annotated[str, Opt("The inventor's Reason", choices=rank_names)] = ""
    workers: Workers = 1
    kitbash: KitBash = False
    checks: Annotated[int, Opt("How many double-checks will be made", most=MOST_CHECKS)] = 0
    confidence: Confidence = USUAL_CONFIDENCE
    dice: RandomFactor = None

    def calculate(self, rules: Rules) -> Estimate:
        warnings: list[str] = []
        parts = read_parts(self.abilities, self.size, self.power, self.complexity, rules, warnings)
        return replace(self.estimate(parts, rules), warnings=warnings)

    def estimate(self, parts: Sequence[Part], rules: Rules) -> Estimate:
        """For parts that are already read, such as a saved design's."""
        kitbash, unit = self.kitbash, "round" if self.kitbash else "hour"
        count = costing.dice_needed(parts, self.dice)
        faces = () if self.dice is None else read_faces(self.dice, costing.SIDES, count)
        working = costing.total_cost(parts, faces, rules, kitbash=kitbash)
        least, mean, most = working.whole, Fraction(working.whole), working.whole
        if not (known := count == len(faces)):
            least, mean, most = costing.cost_spread(parts, rules, kitbash=kitbash)
        soonest, latest = (
            costing.time_for(cost, self.workers, rules, kitbash=kitbash) for cost in (least, most)
        )
        a_day, check = rules.inventions.hours_a_day, costing.check_time(parts, rules, kitbash=kitbash)
        reason = rules.ladder.rank(self.reason) if self.reason else None
        columns = [
            column
            for part in parts
            if reason and (column := costing.secret_column(part, reason, rules, kitbash=kitbash))
        ]
        successes = [column.chance(rules.inventions.need) for column in columns]
        plan = plan_checks(successes, check, unit, self.confidence, rows=self.checks)
        return Estimate(
            kind=kind_of(parts),
            working=working,
            cost=least if known else None,
            cost_range=(least, most),
            mean_cost=mean,
            workers=self.workers,
            hours=soonest if known and not kitbash else None,
            rounds=soonest if known and kitbash else None,
            unit=unit,
            time_range=(soonest, latest),
            days_range=None if kitbash else (ceil(Fraction(soonest, a_day)), ceil(Fraction(latest, a_day))),
            columns=[column.name for column in columns],
            column=min(columns).name if columns else None,
            works=1 - hidden_flaw(successes, 0) if reason else None,
            check_hours=None if kitbash else check,
            check_rounds=check if kitbash else None,
            checks=self.checks,
            hidden_flaw=hidden_flaw(successes, self.checks) if reason else None,
            check_plan=plan if columns else None,
        )
