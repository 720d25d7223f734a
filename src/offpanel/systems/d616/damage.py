"""Damage, from the dice as they stand after the last reroll."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from offpanel.core.blocks import Block, Text, working_table
from offpanel.core.commands import Calculator
from offpanel.core.dice import Faces
from offpanel.core.params import Opt
from offpanel.core.reports import Report
from offpanel.core.working import Step, Working
from offpanel.systems.d616 import dice as d
from offpanel.systems.d616.rules import MOST_SCORE, Rules

Reduction = Annotated[int, Opt("The target's damage reduction", most=MOST_SCORE)]
TargetOption = Annotated[int | None, Opt("The target number", least=-MOST_SCORE, most=MOST_SCORE)]


class Blow(Struct, frozen=True):
    """What an attack's damage depends on, apart from the dice."""

    multiplier: int
    ability: int
    reduction: int = 0

    def damage(self, dice: Faces, rules: Rules) -> Working:
        """The damage of a hit."""
        bracket = self.multiplier - self.reduction
        if bracket < 1:
            return Working(
                [Step(f"multiplier {self.multiplier}, less reduction {self.reduction}, is below 1", 0)]
            )
        times = f"({self.multiplier} - reduction {self.reduction})" if self.reduction else self.multiplier
        die = d.marvel_value(dice)
        working = Working([Step(f"Marvel die {die} x {times}", die * bracket), Step("ability", self.ability)])
        if working.whole < 0:
            return working.then(Step("never negative", 0, "="))
        if d.fantastic(dice):
            return working.then(Step("Fantastic", rules.checks.fantastic_damage, "x"))
        return working


class Dealt(Report, frozen=True, kw_only=True):
    dice: list[str]
    hit: bool
    fantastic: bool
    damage: int
    working: Working

    def blocks(self) -> Iterator[Block]:
        if self.hit:
            yield working_table(self.working, f"A hit with {' '.join(self.dice)}", "Damage")
        else:
            yield Text(f"{' '.join(self.dice)} misses, and does no damage.")


class Damage(Calculator[Dealt], frozen=True, tag="damage"):
    """Work out the damage of an attack, from the dice as they stand after the last reroll.

    It is taken to be a hit, unless a target number is given.

    Example: damage --dice 4,M,3 --multiplier 5 --ability 5 --reduction 2
    """

    dice: Annotated[str, Opt("The three dice, like 4,M,3")]
    multiplier: Annotated[int, Opt("The damage multiplier", most=MOST_SCORE)]
    ability: Annotated[int, Opt("The score that it attacks with", least=-MOST_SCORE, most=MOST_SCORE)] = 0
    reduction: Reduction = 0
    target: TargetOption = None

    def calculate(self, rules: Rules) -> Dealt:
        dice = d.read_dice(self.dice)
        hit = self.target is None or d.succeeds(dice, self.ability, self.target)
        working = (
            Blow(self.multiplier, self.ability, self.reduction).damage(dice, rules) if hit else Working([])
        )
        return Dealt(
            dice=d.faces(dice), hit=hit, fantastic=d.fantastic(dice), damage=working.whole, working=working
        )
