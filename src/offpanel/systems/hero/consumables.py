"""Drinking, reading and breaking things, and getting them back."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import Annotated, ClassVar

from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.dates import spoken
from offpanel.core.params import Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.system import Due
from offpanel.core.text import counted, figure
from offpanel.core.working import Step, Working
from offpanel.systems.hero import prices
from offpanel.systems.hero.acquiring import pay_for
from offpanel.systems.hero.belongings import Holder, Thing, check_known, details, take
from offpanel.systems.hero.items import Filling, Item, adventure_of
from offpanel.systems.hero.rules import HeroBooks, HeroDraft
from offpanel.systems.hero.sheet import sheet_of

VERBS = {"potion": "drinks", "flask": "drinks from", "scroll": "reads", "spellstone": "breaks"}
SECOND = timedelta(seconds=1)


class Use(Action[Receipt], frozen=True, tag="use"):
    """Drink a potion or a flask's dose, read a scroll or break a spellstone.

    It must be in the Kit, or be treasure of the adventure under way. A potion or a spellstone can be used
    before it is identified.

    Example: use Tamsin Healing
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    item: Thing
    early: Annotated[bool, Opt("Drink a weaker dose from a flask that is not ready", judge=True)] = False

    def decide(self, books: HeroDraft) -> Receipt:
        hero, item = books.character(self.holder), books.need(Item, self.item)
        sheet = sheet_of(books, hero)
        if item.form not in ("potion", "spellstone"):
            check_known(item)
        if item.form not in VERBS:
            raise Refusal(f"{item.name} is not used up. Only potions, flasks, scrolls and spellstones are.")
        if item.place != "kit" and not adventure_of(books).lends(item):
            raise Refusal(f"{item.name} is in the Armory, and {hero.name} can use only what is in the Kit.")
        if item.form == "scroll" and sheet.skill(f"arcana {item.arcana}") is None:
            needs = f"Arcana for {item.arcana}" if item.arcana else "an Arcana skill"
            raise Refusal(f"Reading {item.name} takes {needs}, which {hero.name} does not have.")
        filling = books.get(Filling, item.id)
        if self.early:
            return _drink_early(books, hero, item, filling)
        if not item.left:
            more = "Use `fill`." if item.form == "flask" else "Use `restock`."
            raise Refusal(
                f"{item.name} is used up. {f'More is ready on {spoken(filling.ready)}.' if filling else more}"
            )
        told = f"{hero.name} {VERBS[item.form]} {item.name}, with {item.left - 1:,} left"
        books.tell(told, hero, secret="" if item.identified else details(item))
        if item.free:
            take(books, item, 1)
        else:
            books.put(replace(item, spent=item.spent + 1))
        return DONE


def _drink_early(books: HeroDraft, hero: Character, flask: Item, filling: Filling | None) -> Receipt:
    if filling is None:
        raise Refusal(f"{flask.name} is not turning anything into a potion, so there is no early dose.")
    done, whole = (books.now - filling.since) // SECOND, (filling.ready - filling.since) // SECOND
    strength = f"{(flask.active or 0) * done // whole} of its {figure(flask.active or 0)} Active Points"
    books.tell(f"{hero.name} drinks early from {flask.name}, at {strength}", hero)
    if filling.doses > 1:
        books.put(replace(filling, doses=filling.doses - 1))
    else:
        books.remove(filling)
    return DONE


class Restock(Action[Receipt], frozen=True, tag="restock"):
    """Replace used potions, scrolls or spellstones, for their price. Their points were never freed.

    Example: restock Tamsin Healing
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    item: Thing
    count: Annotated[int | None, Opt("How many, if not all that were used", least=1)] = None
    price: Annotated[int | None, Opt("The gp for each, if not its own price", judge=True)] = None

    def decide(self, books: HeroDraft) -> Receipt:
        holder, item = books.character(self.holder), check_known(books.need(Item, self.item))
        if not item.consumable:
            raise Refusal(
                f"Only potions, scrolls and spellstones are replaced.{' Use `fill`.' * (item.form == 'flask')}"
            )
        count, each = self.count or item.spent, item.price if self.price is None else self.price
        if not 0 < count <= item.spent:
            raise Refusal(
                f"{holder.name} has used {item.spent or 'none'} of {item.name}. For more, use `buy`."
            )
        if each is None:
            raise Refusal(f"{item.name} has no price. The game master can give one.")
        cost = prices.times(Working([Step("price", each)]), count)
        books.tell(f"{holder.name} replaces {count:,} of {item.name}", holder, working=cost)
        pay_for(books, holder, "That", cost)
        books.put(replace(item, spent=item.spent - count))
        return DONE


class Fill(Action[Receipt], frozen=True, tag="fill"):
    """Fill a flask with any liquid. Its doses are ready a day later, on the calendar.

    Example: fill Tamsin "Flask of Haste"
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    item: Thing

    def decide(self, books: HeroDraft) -> Receipt:
        holder, flask = books.character(self.holder), check_known(books.need(Item, self.item))
        if flask.form != "flask":
            raise Refusal(f"{flask.name} is not a magic flask.{' Use `restock`.' * flask.consumable}")
        if filling := books.get(Filling, flask.id):
            raise Refusal(f"{flask.name} is already filled, and will be ready on {spoken(filling.ready)}.")
        if not flask.spent:
            raise Refusal(f"{flask.name} is full.")
        ready = books.now + timedelta(hours=books.rules.potions.refill_hours)
        books.tell(f"{holder.name} fills {flask.name}, to be ready on {spoken(ready)}", holder)
        books.put(Filling(id=flask.id, owner=holder.id, since=books.now, ready=ready, doses=flask.spent))
        return DONE


def flasks_due(books: HeroBooks) -> Iterator[Due]:
    for filling in books.all(Filling):
        name = books.need(Item, filling.id).name
        yield Due(
            filling.ready, 1, f"{name} is ready", books.character(filling.owner), partial(_ready, filling.id)
        )


def _ready(id: str, books: HeroDraft) -> None:
    filling, flask = books.need(Filling, id), books.need(Item, id)
    flask = replace(flask, spent=max(0, flask.spent - filling.doses))
    books.tell(f"{books.name(flask.owner)}'s {flask.name} is ready, with {counted(flask.left, 'dose')}")
    books.remove(filling)
    books.put(flask)
