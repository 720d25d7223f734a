"""Running an adventure, and what is found in it."""

from functools import partial
from typing import Annotated, Literal

from msgspec.structs import replace

from offpanel.core.commands import Action
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import listed
from offpanel.systems.hero.acquiring import ItemName, NewItem
from offpanel.systems.hero.belongings import (
    Holder,
    details,
    stow,
    titled,
)
from offpanel.systems.hero.experience import award_xp
from offpanel.systems.hero.heroes import MOST_XP, table_heroes
from offpanel.systems.hero.items import FINDS, Adventure, Item, State, adventure_of, kit_of
from offpanel.systems.hero.pools import check_room
from offpanel.systems.hero.rules import HeroBooks, HeroDraft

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
    return [item for item in books.pile(FINDS, holder) if adventure.is_treasure(item)]


def _keep_unsettled(books: HeroDraft) -> None:
    for holder in books.in_play():
        for item in books.pile(FINDS, holder):
            books.put(replace(item, found_in=""))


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
            books.chore(partial(_keep_unsettled, books))
            adventure = replace(adventure, serial=books.new_id(), name="")
        adventure = replace(adventure, state=state, name=self.name or adventure.name)
        for hero in table_heroes(books) if state == "running" else ():
            check_room(books, hero, kit_of(books, hero))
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
