"""Adventures, and the treasure that is found in them and settled after."""

from collections.abc import Iterator
from math import ceil
from typing import Annotated, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.amounts import Amount
from offpanel.core.blocks import Block, Cell, Heading, Table, Text
from offpanel.core.commands import Action, Query, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt, Report
from offpanel.core.text import counted, listed
from offpanel.systems.hero.armory import ItemName, NewItem, resale
from offpanel.systems.hero.belongings import (
    Holder,
    Thing,
    Things,
    check_known,
    check_unlocked,
    check_whole,
    details,
    parts_of,
    stow,
    take,
    titled,
)
from offpanel.systems.hero.heroes import MOST_XP, award_xp, check_unspent, table_heroes
from offpanel.systems.hero.items import Adventure, Item, State, adventure_of
from offpanel.systems.hero.kit import items_named
from offpanel.systems.hero.pools import check_room, pools_of
from offpanel.systems.hero.profile import Holding, holding, or_unknown
from offpanel.systems.hero.rules import HeroBooks, HeroDraft
from offpanel.systems.hero.sheet import XP

STEPS: dict[str, tuple[tuple[State, ...], State, str]] = {
    "start": (("over",), "running", "begins, and every Kit is locked"),
    "pause": (("running",), "paused", "comes to a dramatic pause, and Kits can be repacked"),
    "resume": (("paused",), "running", "goes on, and every Kit is locked again"),
    "end": (("running", "paused"), "over", "ends"),
}
"""For each step: the states that it can follow, the state that it leads to, and what the log says."""
STATES: dict[State, str] = {
    "running": "An adventure is under way. Pause or end it.",
    "paused": "The adventure is paused. Resume or end it.",
    "over": "No adventure is under way. Start one.",
}


def treasure_of(books: HeroBooks, holder: Character, adventure: Adventure) -> list[Item]:
    return [item for item in books.all(Item, holder) if adventure.is_treasure(item)]


class RunAdventure(Action[Receipt], frozen=True, tag="adventure"):
    """Start, pause, resume or end an adventure. Kits are locked while it runs.

    When it ends, its treasure can no longer be used for free. Whatever is not sold, packed or
    internalized stays in the Armory.

    Example: adventure start --name "The drowned library"
    Example: adventure end --xp 3
    """

    step: Annotated[Literal["start", "pause", "resume", "end"], Arg("What happens")]
    name: Annotated[str, Opt("What the adventure is called")] = ""
    xp: Annotated[int, Opt("At its end, the XP for each hero in play", most=MOST_XP)] = 0

    def decide(self, books: HeroDraft) -> Receipt:
        adventure, (follows, state, told) = adventure_of(books), STEPS[self.step]
        if adventure.state not in follows:
            raise Refusal(STATES[adventure.state])
        if self.xp and self.step != "end":
            raise Refusal("XP comes with the end of an adventure. At any other time, use `xp`.")
        if self.step == "start":
            adventure = replace(adventure, serial=books.new_id(), name="")
        adventure = replace(adventure, state=state, name=self.name or adventure.name)
        for hero in table_heroes(books) if state == "running" else ():
            check_room(books, hero, books.all(Item, hero))
        books.tell(f"{adventure.name or 'The adventure'} {told}")
        books.put(adventure)
        for holder in books.in_play() if state == "over" else ():
            if finds := treasure_of(books, holder, adventure):
                books.tell(f"{holder.name} has treasure to settle: {listed(map(titled, finds))}", holder)
        award_xp(books, table_heroes(books) if self.xp else [], self.xp, adventure.name)
        return DONE


class Find(NewItem, Action[Receipt], frozen=True, tag="find"):
    """Give a hero or a party treasure, which is free to use until the adventure ends.

    Of an unidentified find, players see only its name, how many there are, and whether it is a potion,
    a scroll or a spellstone. Name it for how it looks.

    Example: find Tamsin Necklace --real 15
    Example: find Lanterns "Green ring" --unidentified --really "Ring of Gills" --active 10 --kind life-support
    """

    holder: Holder
    name: ItemName
    price: Annotated[int | None, Opt("The gp that each is worth, if not what the formulas give")] = None
    unidentified: Annotated[bool, Opt("Keep its powers, points and price from the players")] = False
    really: Annotated[str, Opt("Its name once it is identified; this makes it unidentified")] = ""

    def decide(self, books: HeroDraft) -> Receipt:
        holder, item = books.character(self.holder), self.made(self.name, books.rules)
        item = replace(
            item,
            price=item.price if self.price is None else self.price,
            found_in=adventure_of(books).serial,
            free=item.consumable,
            identified=not (self.unidentified or self.really),
            true_name=self.really,
        )
        told = f"{holder.name} finds {titled(item)}"
        if item.identified:
            books.tell(f"{told}: {details(item)}", holder)
        else:
            books.tell(f"{told}, unidentified", holder, secret=details(item))
        stow(books, holder, item)
        return DONE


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
        packs += f", {or_unknown(-self.room)} over" if self.room is not None and self.room < 0 else ""
        return [
            self.holder,
            [Text(self.item.title), Text(self.item.remarks, "faint" if self.item.identified else "secret")],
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
    pools = pools_of(books, holder, books.all(Item, holder)) if finds and not holder.is_team else {}
    for item in finds:
        held, sale, usable = (
            holding(books, item, adventure, rules),
            resale(item, rules),
            pools and item.identified,
        )
        yield Loot(
            holder=holder.name,
            party=holder.is_team,
            item=held,
            sells_for=sale.whole if sale else None,
            room=pools[item.pool].free - held.points if usable and held.points is not None else None,
            cp=cp_to_internalize(item) if usable else None,
            unspent_xp=books.balance(holder, XP),
        )
