"""An item as a reader sees it: in a list, or up close."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Struct

from offpanel.core.amounts import Amount
from offpanel.core.blocks import Block, Cell, Heading, Table, Text
from offpanel.core.commands import Query
from offpanel.core.dates import spoken
from offpanel.core.params import Arg
from offpanel.core.records import Character
from offpanel.core.reports import Report
from offpanel.core.text import counted, figure, stacked
from offpanel.systems.hero import prices
from offpanel.systems.hero.belongings import Thing
from offpanel.systems.hero.items import Adventure, Filling, Form, Item, Power, adventure_of
from offpanel.systems.hero.pools import kit_points
from offpanel.systems.hero.rules import HeroBooks, PoolName, Rules
from offpanel.systems.hero.sheet import POOLS

Where = Literal["kit", "treasure", "armory", "internalized", "own"]
PLACES: dict[Where, str] = {
    "kit": "Kit",
    "treasure": "Treasure",
    "armory": "Armory",
    "internalized": "Internalized",
    "own": "Bought with CP",
}


def or_unknown(amount: Amount | None) -> str:
    return "?" if amount is None else figure(amount)


class Holding(Struct, frozen=True, kw_only=True):
    """An item as a reader sees it. A figure that the reader cannot know is None."""

    name: str
    form: Form
    pool: PoolName
    place: Where
    count: int
    active: Amount | None
    real: Amount | None
    points: Amount | None
    """What all of them take from the pool when packed."""
    price: Amount | None
    powers: Sequence[Power]
    about: str
    verified: bool
    doubt: str
    part_of: str | None
    source_id: str | None
    identified: bool
    true_name: str
    left: int | None
    """Doses or castings, for a thing that has them."""
    spent: int
    ready: dt.datetime | None
    arcana: str
    free: bool

    @property
    def title(self) -> str:
        return stacked(self.name, self.count)

    @property
    def remarks(self) -> str:
        form = {"item": "magic item" * self.identified, "gear": "gear" * (self.pool == "equipment")}
        remarks = [
            form.get(self.form, self.form),
            POOLS[self.pool] * (self.pool != "equipment"),
            "unidentified" * (not self.identified),
            f"really {self.true_name}" * bool(self.true_name),
            "" if self.left is None else f"{self.left:,} of {self.left + self.spent:,} left",
            f"ready on {spoken(self.ready)}" if self.ready else "",
            f"needs Arcana for {self.arcana}" * bool(self.arcana),
            "found, so it costs no points" * self.free,
            f"part of {self.part_of}" * bool(self.part_of),
            f"costs not verified{f': {self.doubt}' * bool(self.doubt)}" * (not self.verified),
            self.about,
        ]
        return "; ".join(filter(None, remarks))

    @property
    def label(self) -> list[Text]:
        return [Text(self.title), Text(self.remarks, "faint" if self.identified else "secret")]

    def row(self) -> list[Cell]:
        price = "" if self.price is None and self.identified else or_unknown(self.price)
        return [self.label, *map(or_unknown, (self.active, self.real, self.points)), price]


def holdings(books: HeroBooks, items: Iterable[Item]) -> list[Holding]:
    adventure, rules = adventure_of(books), books.rules
    return [_holding(books, item, adventure, rules) for item in items]


def _holding(books: HeroBooks, item: Item, adventure: Adventure, rules: Rules) -> Holding:
    filling = books.get(Filling, item.id) if item.form == "flask" else None
    whole = books.get(Item, item.part_of) if item.part_of else None
    return Holding(
        name=item.name,
        form=item.form,
        pool=item.pool,
        place="treasure" if adventure.is_treasure(item) else item.place,
        count=item.count,
        active=item.active,
        real=item.real,
        points=kit_points(item, rules),
        price=item.price,
        powers=item.powers,
        about=item.about,
        verified=item.verified,
        doubt=item.doubt,
        part_of=whole.name if whole else None,
        source_id=item.source_id or None,
        identified=item.identified,
        true_name=item.true_name,
        left=item.left if item.has_doses else None,
        spent=item.spent,
        ready=filling.ready if filling else None,
        arcana=item.arcana,
        free=item.free,
    )


def holdings_table(title: str, holdings: Sequence[Holding]) -> Table:
    return Table([title, "Active", "Real", "Points", "gp"], [h.row() for h in holdings], figures=range(1, 5))


class Closeup(Report, frozen=True, kw_only=True):
    holder: str
    item: Holding

    def blocks(self) -> Iterator[Block]:
        item = self.item
        yield Heading(f"{self.holder}'s {item.title} ({PLACES[item.place]})")
        yield Text(item.remarks, "faint" if item.identified else "secret")
        rows = [
            [
                prices.label(item.powers, index),
                _traits(power),
                or_unknown(power.active),
                or_unknown(power.real),
            ]
            for index, power in enumerate(item.powers)
        ]
        if rows:
            yield Table(["Part", "", "Active", "Real"], rows, figures=[2, 3])
        for index, power in enumerate(item.powers):
            if power.working:
                yield Text(
                    f"{prices.label(item.powers, index)}: {'; '.join(map(str, power.working))}", "faint"
                )
        if item.points is not None and item.place not in ("own", "internalized"):
            yield Text(f"Packed, it takes {counted(item.points, 'point')}.")
        if item.price is not None:
            yield Text(f"It is worth {figure(item.price)} gp{' each' * (item.count > 1)}.")


def _traits(power: Power) -> str:
    traits = [
        power.kind,
        "Complex" * power.complex,
        "made constant" * power.constant,
        f"Difficult to Dispel {power.dispel}" * bool(power.dispel),
        f"a spell of {power.spell} Active" * bool(power.spell),
    ]
    return ", ".join(filter(None, traits))


class Inspect(Query[Closeup], frozen=True, tag="item"):
    """Show one item, with each of its parts.

    Example: item Tamsin Ring
    """

    holder: Annotated[str, Arg("The character or party", names=Character)]
    item: Thing

    def answer(self, books: HeroBooks) -> Closeup:
        (item,) = holdings(books, [books.need(Item, self.item)])
        return Closeup(holder=books.name(self.holder), item=item)
