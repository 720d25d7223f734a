"""Selling, swapping, giving away and losing things."""

from math import floor
from typing import Annotated, ClassVar

from offpanel.core.commands import Action, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import because, figure
from offpanel.core.working import Step, Working
from offpanel.mechanics.characters import distinct
from offpanel.systems.hero.acquiring import NewItem, at_price, gain
from offpanel.systems.hero.belongings import (
    Holder,
    Some,
    Thing,
    check_can_leave,
    parts_of,
    stow,
    take,
    titled,
)
from offpanel.systems.hero.heroes import Reason
from offpanel.systems.hero.items import Item
from offpanel.systems.hero.rules import HeroDraft, Rules
from offpanel.systems.hero.sheet import GP


def resale(item: Item, rules: Rules) -> Working | None:
    """What a sale would fetch, if the item's price is known. A potion that was drunk fetches nothing."""
    if item.price is None:
        return None
    count = item.remaining
    steps = [Step("price", item.price), *[Step("count", count, "x")] * (count != 1)]
    working = Working([*steps, Step("resale", rules.items.resale, "x")])
    return working.settled("rounded down", floor(working.total))


def sell(books: HeroDraft, item: Item, count: int | None, gp: int | None) -> None:
    holder = books.character(item.owner)
    check_can_leave(books, item)
    if gp is None and not item.identified:
        raise Refusal(
            f"Half its price would give {item.name} away, so say what it fetches, or `reveal` it first."
        )
    sold = take(books, item, count)
    working = resale(sold, books.rules) if gp is None else None
    if gp is None and working is None:
        raise Refusal(f"{item.name} has no price to take a part of. Say what it fetches.")
    fetched = working.whole if working else gp or 0
    books.tell(f"{holder.name} sells {titled(sold)} for {figure(fetched)} gp", holder, working=working)
    books.post(holder, GP, fetched, "earned")


class Sell(Action[Receipt], frozen=True, tag="sell"):
    """Sell something, for half its price unless you say otherwise.

    Example: sell Tamsin Necklace
    Example: sell Tamsin Healing --count 1 --price 50
    """

    holder: Holder
    item: Thing
    count: Some = None
    price: Annotated[int | None, Opt("The gp that it all fetches")] = None

    def decide(self, books: HeroDraft) -> Receipt:
        sell(books, books.need(Item, self.item), self.count, self.price)
        return DONE


class Swap(NewItem, Action[Receipt], frozen=True, tag="swap"):
    """Sell one thing and buy another in one step. The new one takes the old one's place in the Kit.

    Example: swap Tamsin "Ring of Swimming" "Ring of Fire Protection" --real 10 --price 900
    """

    holder: Holder
    item: Thing
    name: Annotated[str, Arg("What the new one is called")]
    price: Annotated[int | None, Opt("The gp paid for each new one, if not what the formulas give")] = None
    credit: Annotated[int | None, Opt("The gp that the old one fetches, if not half its price")] = None

    def decide(self, books: HeroDraft) -> Receipt:
        old = books.need(Item, self.item)
        new, each = at_price(self.made(self.name, books.rules), self.price)
        if self.price is None:
            if new.price is None:
                raise Refusal(f"The formulas cannot price {new.name}. Give its Active Points, or a price.")
            each = self.priced(new, books.rules)
        sell(books, old, None, self.credit)
        gain(books, books.character(self.holder), new, each, packed=old.place == "kit")
        return DONE


class Give(Action[Receipt], frozen=True, tag="give"):
    """Hand something to another character or a party. Treasure stays treasure.

    Example: give Lanterns Necklace Bram
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    item: Thing
    to: Annotated[str, Arg("Who gets it", names=Character)]
    count: Some = None

    def decide(self, books: HeroDraft) -> Receipt:
        giver, taker = distinct(books, [self.holder, self.to])
        item = books.need(Item, self.item)
        check_can_leave(books, item)
        parts = parts_of(books, giver, [item])
        given = take(books, item, self.count)
        books.tell(f"{giver.name} gives {titled(given)} to {taker.name}", giver, taker)
        stow(books, taker, given, parts)
        return DONE


class Discard(Action[Receipt], frozen=True, tag="discard"):
    """Strike off something that is lost, destroyed or thrown away, even from a locked Kit.

    Example: discard Tamsin Cloak --reason "burnt by the drake"
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    item: Thing
    count: Some = None
    reason: Reason = ""

    def decide(self, books: HeroDraft) -> Receipt:
        holder, item = books.character(self.holder), books.need(Item, self.item)
        gone = take(books, item, self.count, used_first=True)
        books.tell(f"{holder.name} no longer has {titled(gone)}{because(self.reason)}", holder)
        return DONE
