"""Getting things, and parting with them."""

from math import floor
from typing import Annotated, ClassVar

from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import figure
from offpanel.core.working import Step, Working
from offpanel.mechanics.characters import distinct
from offpanel.systems.hero import prices
from offpanel.systems.hero.belongings import (
    Holder,
    Some,
    Thing,
    check_can_leave,
    check_known,
    check_whole,
    parts_of,
    stow,
    take,
    titled,
)
from offpanel.systems.hero.designs import ACTIVE, Powers, Traits, built
from offpanel.systems.hero.heroes import Reason, because
from offpanel.systems.hero.items import Form, Item
from offpanel.systems.hero.kit import pack
from offpanel.systems.hero.rules import HeroDraft, PoolName, Rules
from offpanel.systems.hero.sheet import GP

ItemName = Annotated[str, Arg("What it is called")]
Paid = Annotated[int | None, Opt("The gp paid for each")]
Packed = Annotated[bool, Opt("Pack it in the Kit too")]


class NewItem(Traits, frozen=True, kw_only=True):
    """The options that describe something to own."""

    active: Annotated[int | None, Opt(ACTIVE, least=1)] = None
    real: Annotated[int | None, Opt("Its Real cost, if not from its limitations; 0 for no game effect")] = (
        None
    )
    power: Powers = ()
    form: Annotated[Form | None, Opt("What it is: item is a magic item, and gear is not magic")] = None
    pool: Annotated[PoolName, Opt("The pool that it is packed in")] = "equipment"
    arcana: Annotated[str, Opt("The Arcana that a scroll's reader needs, like Fire")] = ""
    about: Annotated[str, Opt("What it does, in words")] = ""

    def made(self, name: str, rules: Rules) -> Item:
        """The item, with no owner yet, at the price that the formulas give if they give one."""
        designs = self.designs(self.active, self.real if self.active else self.real or None, self.power)
        form = self.form or ("item" if designs and self.pool == "equipment" else "gear")
        if form not in ("item", "gear") and self.pool != "equipment":
            raise Refusal(f"A {form} is packed as Equipment. Leave the pool out.")
        if self.arcana and form != "scroll":
            raise Refusal("Only a scroll needs an Arcana skill. Give --form scroll, or leave the Arcana out.")
        powers = built(form, designs, self.doses, rules)
        item = Item(
            id="",
            name=name,
            form=form,
            pool=self.pool,
            powers=powers,
            count=self.count,
            doses=self.doses,
            arcana=self.arcana,
            about=self.about,
        )
        return replace(item, price=self.priced(item, rules).total) if prices.priceable(form, powers) else item

    def priced(self, item: Item, rules: Rules, *, self_made: bool = False) -> Working:
        return prices.price(
            item.form, item.powers, rules, dissimilar=self.dissimilar, self_made=self_made, plain=self.plain
        )


def pay_for(books: HeroDraft, holder: Character, what: str, cost: Working) -> None:
    if (gold := books.balance(holder, GP)) < cost.whole:
        raise Refusal(
            f"{what} costs {cost.whole:,} gp, and {holder.name} has {gold:,}: {cost.whole - gold:,} short."
        )
    books.post(holder, GP, -cost.whole, "spent")


def gain(books: HeroDraft, holder: Character, item: Item, each: Working | None, *, packed: bool) -> None:
    """Put something in an Armory, paid for or not, and perhaps in the Kit."""
    cost = prices.times(each, item.count) if each and each.total else None
    shown = cost if cost and len(cost.steps) > 1 else None
    books.tell(f"{holder.name} {'buys' if cost else 'acquires'} {titled(item)}", holder, working=shown)
    if cost:
        pay_for(books, holder, titled(item), cost)
    # More of something that is owned comes with the same slots.
    stowed = stow(books, holder, item, parts_of(books, holder, [item]) if item.id else ())
    if packed and stowed.place != "kit":
        pack(books, holder, [stowed])


def at_price(item: Item, gp: int | None) -> tuple[Item, Working | None]:
    return (replace(item, price=gp), Working([Step("price", gp)])) if gp else (item, None)


class Acquire(NewItem, Action[Receipt], frozen=True, tag="acquire"):
    """Add anything to an Armory, for a price that you set or for nothing.

    A thing with points is a magic item unless you give another form. One without has no game effect.

    Example: acquire Tamsin Ring --real 40 --price 400
    Example: acquire Tamsin Longsword --form gear --real 12 --pack
    Example: acquire Bram Warhorse --pool vehicle --real 20 --price 300
    """

    holder: Holder
    name: ItemName
    price: Paid = None
    pack: Packed = False

    def decide(self, books: HeroDraft) -> Receipt:
        item, each = at_price(self.made(self.name, books.rules), self.price)
        gain(books, books.character(self.holder), item, each, packed=self.pack)
        return DONE


class Buy(NewItem, Action[Receipt], frozen=True, tag="buy"):
    """Buy magic at the price that the formulas give or, by its name alone, more of something owned.

    Example: buy Tamsin Healing --form potion --active 22 --count 2 --pack
    Example: buy Tamsin Healing
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    name: ItemName
    pack: Packed = False

    def decide(self, books: HeroDraft) -> Receipt:
        holder = books.character(self.holder)
        owned = next((item for item in books.named(Item, self.name) if item.owner == holder.id), None)
        if owned and not self.designs(self.active, self.real, self.power):
            check_whole(books, check_known(owned))
            if not owned.price:
                raise Refusal(f"{owned.name} has no price. The game master can set one with `edit-item`.")
            item = replace(owned, count=self.count, spent=0, place="armory", found_in="", free=False)
            each = Working([Step("price", owned.price)])
        else:
            item = self.made(self.name, books.rules)
            if item.price is None:
                raise Refusal(
                    "The formulas price magic by its Active Points, so give those. "
                    "The game master adds anything else with `acquire`."
                )
            each = self.priced(item, books.rules)
        gain(books, holder, item, each, packed=self.pack)
        return DONE


def resale(item: Item, rules: Rules) -> Working | None:
    """What a sale would fetch, if the item's price is known. A potion that was drunk fetches nothing."""
    if item.price is None:
        return None
    count = item.left if item.consumable else item.count
    steps = [Step("price", item.price), *[Step("count", count, "x")] * (count != 1)]
    working = Working([*steps, Step("resale", rules.items.resale, "x")])
    return working.then(Step("rounded down", floor(working.total), "=")) if working.total % 1 else working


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
