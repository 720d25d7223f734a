"""Settling an adventure's treasure."""

from collections.abc import Iterator
from math import ceil
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.amounts import Amount
from offpanel.core.blocks import Block, Cell, Heading, Table, Text
from offpanel.core.commands import Action, Query, Who
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt, Report
from offpanel.core.text import counted, figure, listed
from offpanel.systems.hero.adventures import treasure_of
from offpanel.systems.hero.belongings import (
    Holder,
    Thing,
    Things,
    check_known,
    check_unlocked,
    check_whole,
    parts_of,
    stow,
    take,
    titled,
)
from offpanel.systems.hero.experience import check_unspent
from offpanel.systems.hero.holdings import Holding, holdings
from offpanel.systems.hero.items import Adventure, Item, State, adventure_of
from offpanel.systems.hero.kit import items_named
from offpanel.systems.hero.parting import resale
from offpanel.systems.hero.pools import pools_of
from offpanel.systems.hero.rules import HeroBooks, HeroDraft
from offpanel.systems.hero.sheet import XP


def _check_over(books: HeroBooks, item: Item) -> None:
    if adventure_of(books).lends(item):
        raise Refusal(f"{item.name} is free to use until the adventure ends. Settle it then.")


class Keep(Action[Receipt], frozen=True, tag="keep"):
    """Settle treasure by leaving it in the Armory. It stays there anyway if nobody says otherwise.

    Example: keep Tamsin Necklace
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    items: Things

    def decide(self, books: HeroDraft) -> Receipt:
        items = items_named(books, self.items)
        books.tell(f"{books.name(self.holder)} keeps {listed(map(titled, items))} in the Armory")
        for item in items:
            _check_over(books, item)
            if not adventure_of(books).is_treasure(item):
                raise Refusal(f"{item.name} is not treasure that waits to be settled.")
            books.put(replace(item, found_in=""))
        return DONE


def cp_to_internalize(item: Item, *parts: Item) -> int | None:
    """None unless it is a magic item whose Real cost is known."""
    costs = [one.real for one in (item, *parts)]
    return None if item.form != "item" or None in costs else ceil(sum(cost or 0 for cost in costs)) or None


class Internalize(Action[Receipt], frozen=True, tag="internalize"):
    """Make a magic item's power a character's own, for CP equal to its Real cost. It then needs no pool.

    Example: internalize Tamsin Necklace
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    item: Thing

    def decide(self, books: HeroDraft) -> Receipt:
        hero, item = books.character(self.holder), check_known(books.need(Item, self.item))
        _check_over(books, item)
        check_unlocked(books, hero)
        if item.innate:
            raise Refusal(f"{item.name} is already a part of {hero.name}.")
        check_whole(books, item)
        parts = parts_of(books, hero, [item])
        cp = cp_to_internalize(item, *parts)
        if cp is None:
            raise Refusal(
                f"Only a magic item with a Real cost can be internalized, and {item.name} is not one."
            )
        books.tell(f"{hero.name} internalizes {item.name}, for {cp:,} CP", hero)
        books.post(hero, XP, -check_unspent(books, hero, cp), "spent")
        if item.count > 1:
            stow(books, hero, replace(take(books, item, 1), place="internalized", found_in=""), parts)
        else:
            for one in (item, *parts):
                books.put(replace(one, place="internalized", found_in=""))
        return DONE


class Loot(Struct, frozen=True, kw_only=True):
    """A find, and what each way of settling it would take. What cannot be done, or known, is None."""

    holder: str
    party: bool
    item: Holding
    sells_for: int | None
    room: Amount | None
    """What would be left in its pool once it is packed. Negative if it does not fit."""
    cp: int | None
    unspent_xp: int

    def row(self) -> list[Cell]:
        packs = "" if self.room is None else counted(self.item.points or 0, "point")
        packs += f", {figure(-self.room)} over" if self.room is not None and self.room < 0 else ""
        return [
            self.holder,
            self.item.label,
            "" if self.sells_for is None else f"{self.sells_for:,} gp",
            packs,
            "" if self.cp is None else f"{self.cp:,} CP of {self.unspent_xp:,}",
        ]


class Haul(Report, frozen=True, kw_only=True):
    adventure: str
    state: State
    finds: list[Loot]

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"{self.adventure or 'The adventure'} is {self.state}")
        if self.finds:
            yield Table(
                ["Who", "Treasure", "Sell", "Pack", "Internalize"], [find.row() for find in self.finds]
            )
        else:
            yield Text("No treasure waits to be settled.", "faint")


class Treasure(Query[Haul], frozen=True, tag="treasure"):
    """List the treasure that is not settled yet, with what selling, packing or internalizing it would take.

    Example: treasure
    """

    def answer(self, books: HeroBooks) -> Haul:
        adventure = adventure_of(books)
        finds = [loot for holder in books.in_play() for loot in _loot(books, holder, adventure)]
        return Haul(adventure=adventure.name, state=adventure.state, finds=finds)


def _loot(books: HeroBooks, holder: Character, adventure: Adventure) -> Iterator[Loot]:
    finds, rules = treasure_of(books, holder, adventure), books.rules
    pools = pools_of(books, holder) if finds and not holder.is_team else {}
    for item, held in zip(finds, holdings(books, finds), strict=True):
        sale, usable = resale(item, rules), pools and item.identified
        yield Loot(
            holder=holder.name,
            party=holder.is_team,
            item=held,
            sells_for=sale.whole if sale else None,
            room=pools[item.pool].free - held.points if usable and held.points is not None else None,
            cp=cp_to_internalize(item) if usable else None,
            unspent_xp=books.balance(holder, XP),
        )
