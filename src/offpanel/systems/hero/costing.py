"""The calculator for Active and Real Points."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from offpanel.core.blocks import Block, Heading, Table, Text, working_table
from offpanel.core.commands import Calculator
from offpanel.core.params import Arg, Opt
from offpanel.core.reports import Report
from offpanel.core.text import figure
from offpanel.core.working import Step, Working
from offpanel.systems.hero.builds import build_advantages, build_limitations, check_active, own_active
from offpanel.systems.hero.designs import MOST_LEVELS
from offpanel.systems.hero.points import MOST_POINTS, active_points, modifiers, real_points
from offpanel.systems.hero.quotes import headroom, room_before
from offpanel.systems.hero.rules import Rules


class Costing(Report, frozen=True, kw_only=True):
    active: int
    real: int
    advantages: Working
    limitations: Working
    working: Working
    room_in_real: int | None
    """The Active Points that fit before the next Real point."""

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"{self.active:,} Active, {self.real:,} Real")
        for title, working in (("Advantages", self.advantages), ("Limitations", self.limitations)):
            if len(working.steps) > 1:
                yield working_table(working, title)
        yield Table((), [[step.label, step.figure] for step in self.working.steps], figures=[1])
        if room := room_before(self.room_in_real, "Real point"):
            yield Text(room, "faint")


class Points(Calculator[Costing], frozen=True, tag="points"):
    """Work out Active and Real Points from a base and its modifiers.

    A modifier is a number, like -1 1/4, 1.25 or 1¼; a name that `rules limitations` or `rules advantages`
    lists; or Charges, like "4 charges".

    Example: points 30 --adders 5 --advantage 1/2 --limitation "-1 1/4" --limitation oaf
    Example: points 35 --build potion
    """

    base: Annotated[int, Arg("The base cost", least=1, most=MOST_POINTS)]
    adders: Annotated[int, Opt("The points of its adders", most=MOST_POINTS)] = 0
    advantage: Annotated[Sequence[str], Opt("An advantage", choices=lambda rules: rules.advantages)] = ()
    limitation: Annotated[Sequence[str], Opt("A limitation", choices=lambda rules: rules.limitations)] = ()
    duration: Annotated[int, Opt("Steps of duration on the Time Chart", most=MOST_LEVELS)] = 0
    build: Annotated[
        Literal["flask", "potion", "scroll", "spellstone"] | None, Opt("Add a standard build's modifiers")
    ] = None

    def calculate(self, rules: Rules) -> Costing:
        advantages = modifiers(self.advantage, "advantage", rules)
        limitations = modifiers(self.limitation, "limitation", rules)
        naked = self.build is not None and rules.builds[self.build].naked
        if self.duration:
            advantages.append(Step("duration", self.duration * rules.points.per_duration_step))
        if self.build:
            advantages += [
                s for s in build_advantages(self.build, rules) if not naked and s not in advantages
            ]
            limitations += build_limitations(self.build, 1, rules).steps
        more, less = Working(advantages), Working(limitations)
        full = active_points(self.base + self.adders, more.total, rules)
        check_active(self.build or "item", full, False, rules)
        active = own_active(self.build or "item", full, rules)
        real = real_points(active, less.total, rules)
        steps = [
            Step("base", self.base),
            *[Step("adders", self.adders)] * bool(self.adders),
            Step(f"Active, times {figure(1 + more.total)}", full, "="),
            *[Step("Active of the naked advantage alone", active, "=")] * naked,
            Step(f"Real, divided by {figure(1 + less.total)}", real, "="),
        ]
        room = headroom(active, MOST_POINTS, lambda active: real_points(active, less.total, rules))
        return Costing(
            active=active,
            real=real,
            advantages=more,
            limitations=less,
            working=Working(steps),
            room_in_real=room,
        )
