"""Packing the Kit, and saved loadouts."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import counted, figure, listed
from offpanel.systems.hero.belongings import (
    Holder,
    Things,
    called,
    check_known,
    check_unlocked,
    check_whole,
    parts_of,
    titled,
)
from offpanel.systems.hero.items import Item, Loadout, adventure_of, kit_of
from offpanel.systems.hero.pools import check_room, kit_points, pools_of
from offpanel.systems.hero.rules import HeroBooks, HeroDraft
from offpanel.systems.hero.sheet import sheet_of

SavedKit = Annotated[str, Arg("The loadout", names=Loadout, of="holder")]


def items_named(books: HeroBooks, ids: Sequence[str]) -> list[Item]:
    return [books.need(Item, id) for id in dict.fromkeys(ids)]


def pack(books: HeroDraft, hero: Character, items: Sequence[Item], leave: Sequence[Item] = ()) -> None:
    """Change a Kit in one step, so that only how it ends up has to fit."""
    sheet_of(books, hero)
    check_unlocked(books, hero)
    for item in leave:
        check_whole(books, item)
        if item.place != "kit":
            raise Refusal(f"{item.name} is not in {hero.name}'s Kit.")
    for item in items:
        check_whole(books, check_known(item))
        _check_packable(books, item)
    added = [replace(item, place="kit", found_in="") for item in (*items, *parts_of(books, hero, items))]
    left = [replace(item, place="armory") for item in (*leave, *parts_of(books, hero, leave))]
    for item in (*left, *added):
        books.put(item)
    check_room(books, hero, added)
    moves = [
        f"{verb} {listed(map(titled, moved))}"
        for verb, moved in (("unpacks", leave), ("packs", items))
        if moved
    ]
    pools = pools_of(books, hero)
    touched = [pools[name] for name in pools if any(item.pool == name for item in [*items, *leave])]
    meters = ", ".join(f"{pool.title} {figure(pool.used)} of {figure(pool.size)}" for pool in touched)
    books.tell(f"{hero.name} {' and '.join(moves)}: {meters}", hero)


def _check_packable(books: HeroBooks, item: Item) -> None:
    if item.place != "armory":
        raise Refusal(f"{item.name} is already {'packed' if item.place == 'kit' else 'a part of its owner'}.")
    if adventure_of(books).lends(item):
        raise Refusal(f"{item.name} is treasure, and free to use until the adventure ends. Pack it then.")
    if kit_points(item, books.rules) is None:
        raise Refusal(f"{item.name} has no Real cost yet. The game master sets it with `edit-item`.")


class Pack(Action[Receipt], frozen=True, tag="pack"):
    """Put things from the Armory in the Kit, if the pools have room.

    Example: pack Tamsin Ring Cloak
    Example: pack Tamsin Necklace --leave Ring
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    items: Things
    leave: Annotated[Sequence[str], Opt("Something to unpack to make room", names=Item, of="holder")] = ()

    def decide(self, books: HeroDraft) -> Receipt:
        pack(
            books,
            books.character(self.holder),
            items_named(books, self.items),
            items_named(books, self.leave),
        )
        return DONE


class Unpack(Action[Receipt], frozen=True, tag="unpack"):
    """Leave things from the Kit in the Armory.

    Example: unpack Tamsin Ring
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    items: Things

    def decide(self, books: HeroDraft) -> Receipt:
        pack(books, books.character(self.holder), [], items_named(books, self.items))
        return DONE


class SaveKit(Action[Receipt], frozen=True, tag="save-kit"):
    """Save what is packed now as a loadout, in place of any with that name.

    Example: save-kit Tamsin "At sea"
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    name: Annotated[str, Arg("A name for the loadout")]

    def decide(self, books: HeroDraft) -> Receipt:
        hero = books.character(self.holder)
        sheet_of(books, hero)
        ids = tuple(item.id for item in kit_of(books, hero) if not item.part_of)
        old = called(books, Loadout, hero, self.name)
        books.tell(f"{hero.name} saves a Kit of {counted(len(ids), 'item')} as {self.name}", hero)
        books.put(Loadout(id=old.id if old else books.new_id(), owner=hero.id, name=self.name, items=ids))
        return DONE


class LoadKit(Action[Receipt], frozen=True, tag="load-kit"):
    """Pack a saved loadout, and nothing else.

    Example: load-kit Tamsin "At sea"
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    loadout: SavedKit

    def decide(self, books: HeroDraft) -> Receipt:
        hero, saved = books.character(self.holder), books.need(Loadout, self.loadout)
        wanted = [item for item in saved.owned(books) if not (item.innate or item.part_of)]
        missing = [item for item in wanted if item.place != "kit"]
        extra = [item for item in kit_of(books, hero) if not item.part_of and item.id not in saved.items]
        if not (missing or extra):
            raise Refusal(f"{hero.name} already has {saved.name} packed.")
        pack(books, hero, missing, extra)
        if gone := len(saved.items) - len(wanted):
            books.warn(f"{saved.name} had {counted(gone, 'item')} that {hero.name} can no longer pack.")
        return DONE


class ForgetKit(Action[Receipt], frozen=True, tag="forget-kit"):
    """Remove a saved loadout. The things in it stay where they are.

    Example: forget-kit Tamsin "At sea"
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    loadout: SavedKit

    def decide(self, books: HeroDraft) -> Receipt:
        saved = books.need(Loadout, self.loadout)
        books.tell(f"{books.name(self.holder)} forgets the loadout {saved.name}")
        books.remove(saved)
        return DONE
