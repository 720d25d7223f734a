"""Magic item points as a gauge of power: for the table, and for a newcomer."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor
from typing import Annotated

from msgspec import Struct

from offpanel.core.amounts import Amount, exact
from offpanel.core.blocks import Block, Cell, Chart, Heading, Table, Text
from offpanel.core.commands import Query
from offpanel.core.params import Arg
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Report
from offpanel.core.text import counted, figure
from offpanel.core.working import Step, Working
from offpanel.systems.hero.belongings import titled
from offpanel.systems.hero.heroes import table_heroes
from offpanel.systems.hero.items import Item
from offpanel.systems.hero.points import several
from offpanel.systems.hero.prices import MAGIC, gauge_points
from offpanel.systems.hero.rules import HeroBooks, Rules
from offpanel.systems.hero.sheet import earned_xp


def item_points(item: Item, rules: Rules) -> Amount | None:
    """What an item adds to its owner's magic item points, if that is known."""
    count = item.left if item.consumable else item.count
    if item.form not in MAGIC or item.innate or not count:
        return 0
    if item.real is None:
        return None
    return several(sum(gauge_points(power, rules) or 0 for power in item.powers), count, rules).total


class Reading(Struct, frozen=True):
    name: str
    xp: int
    points: Amount
    working: Working
    uncounted: int
    """Items whose points the reader does not know."""


def reading(books: HeroBooks, hero: Character) -> Reading:
    rules = books.rules
    items = [(titled(item), item_points(item, rules)) for item in books.all(Item, hero)]
    working = Working([Step(title, points) for title, points in items if points])
    uncounted = sum(points is None for _, points in items)
    return Reading(hero.name, earned_xp(books, hero), working.total, working, uncounted)


def _average(amounts: Sequence[Amount]) -> Amount:
    return exact(Fraction(sum(amounts), len(amounts) or 1))


class Readings(Report, frozen=True, kw_only=True):
    characters: list[Reading]
    average: Amount

    def blocks(self) -> Iterator[Block]:
        rows: list[list[Cell]] = []
        for one in self.characters:
            unknown = f"{counted(one.uncounted, 'item')} of unknown points" * bool(one.uncounted)
            made_of = Text("; ".join(filter(None, [str(one.working), unknown])), "faint")
            rows.append([one.name, figure(one.xp), figure(one.points), made_of])
        yield Table(["Hero", "XP", "Magic item points", ""], rows, figures=[1, 2])
        if len(self.characters) > 1:
            points = [one.points for one in self.characters]
            yield Chart("Magic item points", [one.name for one in self.characters], {"Points": points}, "bar")
        yield Text(f"The average is {figure(self.average)}.")


class Gauge(Query[Readings], frozen=True, tag="gauge"):
    """Compare the heroes' magic item points: all the magic that each owns, with the Independent limitation.

    Example: gauge
    """

    def answer(self, books: HeroBooks) -> Readings:
        readings = [reading(books, hero) for hero in table_heroes(books)]
        return Readings(characters=readings, average=_average([one.points for one in readings]))


class Allowed(Report, frozen=True, kw_only=True):
    xp: int
    points: int
    xp_working: Working
    points_working: Working

    def blocks(self) -> Iterator[Block]:
        yield Heading(
            f"A new character starts with {self.xp:,} XP and {counted(self.points, 'magic item point')}"
        )
        yield Table((), [["XP", str(self.xp_working)], ["Points", str(self.points_working)]])


class Allowance(Query[Allowed], frozen=True, tag="allowance"):
    """Show the XP and magic item points for a new character, as a fraction of the group's.

    Example: allowance 1/2
    """

    fraction: Annotated[Fraction, Arg("From 0 to 1", most=1)] = Fraction(1)

    def answer(self, books: HeroBooks) -> Allowed:
        readings = [reading(books, hero) for hero in table_heroes(books)]
        if not readings:
            raise Refusal("No heroes are in play, so there is no group to measure against.")
        xp, points = self._share([one.xp for one in readings]), self._share([one.points for one in readings])
        return Allowed(xp=xp.whole, points=points.whole, xp_working=xp, points_working=points)

    def _share(self, amounts: Sequence[Amount]) -> Working:
        share = Working(
            [Step("the group's average", _average(amounts)), Step("fraction", self.fraction, "x")]
        )
        return share.then(Step("rounded down", floor(share.total), "=")) if share.total % 1 else share
