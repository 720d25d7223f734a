"""A shop's price list: one thing in a range of sizes."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from offpanel.core.amounts import Amount
from offpanel.core.blocks import Block, Table
from offpanel.core.commands import Calculator
from offpanel.core.params import Arg, Opt
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Report
from offpanel.core.text import figure
from offpanel.systems.hero import prices
from offpanel.systems.hero.builds import built, most_active
from offpanel.systems.hero.designs import Traits
from offpanel.systems.hero.points import MOST_POINTS, active_points, several
from offpanel.systems.hero.prices import Magic
from offpanel.systems.hero.quotes import MagicForm
from offpanel.systems.hero.rules import Rules

MOST_ROWS = 500
USUAL_ROWS = 60


class Shelf(Struct, frozen=True):
    """One size of a thing, as a shop lists it."""

    size: int
    """The Active Points that were asked for: for a scroll or a spellstone, the spell's."""
    active: Amount
    real: Amount
    points: Amount
    price: int
    craft: int


def shelf(form: Magic, size: int, traits: Traits, rules: Rules) -> Shelf:
    (power,) = built(form, [traits.design(size)], traits.doses, rules)
    price, craft = (
        prices.price(
            form, [power], rules, dissimilar=traits.dissimilar, self_made=made, plain=traits.plain
        ).whole
        for made in (False, True)
    )
    real = power.real or 0
    return Shelf(size, power.active or 0, real, several(real, traits.count, rules).total, price, craft)


def largest(form: Magic, traits: Traits, rules: Rules) -> int:
    """The most Active Points that can be asked for, so that a duration still leaves them within the limit."""
    most, advantage = (
        most_active(form, traits.complex, rules),
        traits.duration * rules.points.per_duration_step,
    )
    return bisect_right(range(1, most + 1), most, key=lambda size: active_points(size, advantage, rules))


class Catalogue(Report, frozen=True, kw_only=True):
    form: Magic
    rows: list[Shelf]

    def blocks(self) -> Iterator[Block]:
        asked = any(row.size != row.active for row in self.rows)
        first = "Spell" if self.form in ("scroll", "spellstone") else "Before duration"
        rows = [[*map(figure, (r.size, r.active, r.real, r.price, r.craft))][not asked :] for r in self.rows]
        head = [first, "Active", "Real", "Price", "Self-made"][not asked :]
        yield Table(head, rows, f"{self.form.capitalize()}s, in gp", figures=range(len(head)))


class PriceList(Traits, Calculator[Catalogue], frozen=True, tag="price-list"):
    """Print a shop's prices for a range of Active Points.

    Example: price-list potion --best
    Example: price-list scroll 20 120 --step 10 --kind defense
    """

    form: MagicForm
    low: Annotated[int, Arg("From these Active Points", least=1, most=MOST_POINTS)] = 1
    high: Annotated[int | None, Arg("Up to these", least=1, most=MOST_POINTS)] = None
    step: Annotated[int, Opt("The Active Points between rows", least=1)] = 1
    best: Annotated[bool, Opt("Only the strongest for each Real cost")] = False

    def calculate(self, rules: Rules) -> Catalogue:
        most = largest(self.form, self, rules)
        usual = most if self.form in ("potion", "flask") else min(most, self.low + USUAL_ROWS * self.step - 1)
        high = self.high or max(usual, self.low)
        sizes = range(self.low, high + 1, self.step)
        if not sizes:
            raise Refusal(f"The range runs upwards. Write it as {high} {self.low}.")
        if len(sizes) > MOST_ROWS:
            raise Refusal(f"A list has at most {MOST_ROWS} rows, not {len(sizes):,}. Give a larger step.")
        rows = [shelf(self.form, size, self, rules) for size in sizes]
        return Catalogue(form=self.form, rows=list({r.real: r for r in rows}.values()) if self.best else rows)
