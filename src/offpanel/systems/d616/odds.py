"""The odds of a check before it is rolled, what a Karma would add, and the spread of damage."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import Struct

from offpanel.core.blocks import Block, Chart, Heading, Table, Text
from offpanel.core.commands import Calculator
from offpanel.core.params import Arg, Opt
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Report
from offpanel.core.text import odds, percent, signed, tenths
from offpanel.systems.d616.best_play import Outlook, before_rolling
from offpanel.systems.d616.damage import Blow, Reduction
from offpanel.systems.d616.dice import SIDES, Edges, Troubles, luck, net_edges
from offpanel.systems.d616.rules import MOST_SCORE, Rules

Target = Annotated[int, Arg("The target number", least=-MOST_SCORE, most=MOST_SCORE)]
Bonus = Annotated[int, Opt("What is added to the dice: the ability", least=-MOST_SCORE, most=MOST_SCORE)]


class WithKarma(Struct, frozen=True):
    """The same check with one more edge, bought for 1 Karma."""

    success: Fraction
    fantastic: Fraction
    gain: Fraction
    """What it adds to the chance of success."""
    mean_damage: Fraction | None


class Chances(Report, frozen=True, kw_only=True):
    target: int
    bonus: int
    edges: int
    """After cancelling. Trouble is negative."""
    success: Fraction
    fantastic: Fraction
    """The chance of a Fantastic success."""
    damage: dict[int, Fraction] | None
    """The chance of each amount, with a miss as 0."""
    mean_damage: Fraction | None
    with_karma: WithKarma

    def blocks(self) -> Iterator[Block]:
        rerolls = f", with {luck(self.edges)}" if self.edges else ""
        yield Heading(f"d616 {signed(self.bonus)} against {self.target}{rerolls}")
        bought = self.with_karma
        rows = [
            ["Success", odds(self.success), percent(bought.success)],
            ["Fantastic success", odds(self.fantastic), percent(bought.fantastic)],
        ]
        if bought.mean_damage is not None:
            rows.append(["Mean damage", self.mean, tenths(bought.mean_damage)])
        yield Table(["", "As it is", "With 1 Karma"], rows, figures=[1, 2])
        yield Text(self._worth())
        if self.damage:
            yield self.chart

    @property
    def mean(self) -> str:
        return "" if self.mean_damage is None else tenths(self.mean_damage)

    @property
    def chart(self) -> Chart:
        damage = self.damage or {}
        return Chart(
            "Damage", [f"{n:,}" for n in damage], {"Chance": list(damage.values())}, "bar", percent=True
        )

    def _worth(self) -> str:
        if not self.with_karma.gain:
            return "An edge bought with Karma adds nothing to the chance of success."
        when = (
            "Buy it before trouble is rolled." if self.edges < 0 else "It can wait until the dice are seen."
        )
        return f"An edge bought with Karma adds {odds(self.with_karma.gain)} to the chance of success. {when}"


def spread(outlook: Outlook, blow: Blow, rules: Rules) -> dict[int, Fraction]:
    """The chance of each amount of damage."""
    chances: defaultdict[int, Fraction] = defaultdict(Fraction, {0: 1 - outlook.success})
    for face, chance in zip(SIDES, outlook.hits, strict=True):
        chances[blow.damage((1, face, 1), rules).whole] += chance
    return {amount: chances[amount] for amount in sorted(chances) if chances[amount]}


def chances(target: int, bonus: int, edges: int, blow: Blow | None, rules: Rules) -> Chances:
    def mean_damage(outlook: Outlook) -> Fraction | None:
        return Fraction(sum(n * p for n, p in spread(outlook, blow, rules).items())) if blow else None

    plain, bought = before_rolling(target - bonus, edges), before_rolling(target - bonus, edges + 1)
    return Chances(
        target=target,
        bonus=bonus,
        edges=edges,
        success=plain.success,
        fantastic=plain.fantastic,
        damage=spread(plain, blow, rules) if blow else None,
        mean_damage=mean_damage(plain),
        with_karma=WithKarma(
            bought.success, bought.fantastic, bought.success - plain.success, mean_damage(bought)
        ),
    )


class Odds(Calculator[Chances], frozen=True, tag="odds"):
    """Show the exact chance of a check under best play, and what an edge bought with Karma is worth.

    With a multiplier it is an attack, and its damage is charted.

    Example: odds 19 --bonus 5 --edges 1
    Example: odds 14 --bonus 5 --multiplier 5 --reduction 1
    """

    target: Target
    bonus: Bonus = 0
    edges: Edges = 0
    troubles: Troubles = 0
    multiplier: Annotated[int | None, Opt("The damage multiplier, for an attack", most=MOST_SCORE)] = None
    reduction: Reduction = 0

    def calculate(self, rules: Rules) -> Chances:
        if self.reduction and self.multiplier is None:
            raise Refusal("Damage reduction comes off a multiplier. Give the attack's multiplier too.")
        blow = None if self.multiplier is None else Blow(self.multiplier, self.bonus, self.reduction)
        return chances(self.target, self.bonus, net_edges(self.edges, self.troubles), blow, rules)
