"""Describing something new, and adding it to an Armory."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.working import Step, Working
from offpanel.systems.hero import prices
from offpanel.systems.hero.belongings import (
    Holder,
    called,
    check_known,
    check_whole,
    parts_of,
    stow,
    titled,
)
from offpanel.systems.hero.builds import built
from offpanel.systems.hero.designs import ACTIVE, Powers, Traits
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
        owned = called(books, Item, holder, self.name)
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
