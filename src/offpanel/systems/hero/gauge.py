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
from offpanel.systems.hero.items import FINDS, STORED, kit_of
from offpanel.systems.hero.magic_points import item_points, magic_points
from offpanel.systems.hero.rules import HeroBooks
from offpanel.systems.hero.sheet import earned_xp

MOST_STORED = 20
"""The things from an Armory that a working names."""


class Reading(Struct, frozen=True):
    name: str
    xp: int
    points: int
    working: Working
    uncounted: int
    """Items whose points the reader does not know."""


def _reading(books: HeroBooks, hero: Character) -> Reading:
    rules, total = books.rules, magic_points(books, hero)
    named = [*kit_of(books, hero), *books.pile(FINDS, hero), *books.pile(STORED, hero, slice(MOST_STORED))]
    steps = [Step(titled(item), points) for item in named if (points := item_points(item, rules))]
    if rest := total.points - Working(steps).total:
        steps.append(Step("the rest of the Armory", rest))
    return Reading(hero.name, earned_xp(books, hero), total.points, Working(steps), total.uncounted)


def average(amounts: Sequence[Amount]) -> Amount:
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
        readings = [_reading(books, hero) for hero in table_heroes(books)]
        return Readings(characters=readings, average=average([one.points for one in readings]))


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
        heroes = table_heroes(books)
        if not heroes:
            raise Refusal("No heroes are in play, so there is no group to measure against.")
        xp = self._share([earned_xp(books, hero) for hero in heroes])
        points = self._share([magic_points(books, hero).points for hero in heroes])
        return Allowed(xp=xp.whole, points=points.whole, xp_working=xp, points_working=points)

    def _share(self, amounts: Sequence[Amount]) -> Working:
        share = Working([Step("the group's average", average(amounts)), Step("fraction", self.fraction, "x")])
        return share.settled("rounded down", floor(share.total))
