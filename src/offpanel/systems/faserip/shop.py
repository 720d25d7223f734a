"""Buying, borrowing and returning things."""

from fractions import Fraction
from math import ceil
from typing import Annotated, ClassVar

from msgspec import field
from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.dates import midnight
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal, unknown
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import counted, percent, stacked
from offpanel.core.working import Step, Working
from offpanel.systems.faserip.homes import Called, SoldFor, home_price, own_home, sell_off
from offpanel.systems.faserip.money import Holder
from offpanel.systems.faserip.paying import Payer, Purchase, payer_for, warn_if_broke
from offpanel.systems.faserip.prices import from_dollars, listed_as
from offpanel.systems.faserip.rules import FaseripDraft, Rules
from offpanel.systems.faserip.wealth import bill


class Possession(Record, frozen=True, kw_only=True, tag="possession"):
    count: int = 1


class Borrowed(Record, frozen=True, kw_only=True, tag="borrowed item"):
    count: int = 1
    worth: int


def for_sale(rules: Rules) -> list[str]:
    return [*rules.shop, *(name for name, home in rules.homes.items() if home.price is not None)]


class Buy(Purchase, frozen=True, tag="buy"):
    """Buy or borrow something from the price lists, or anything else by its price in dollars.

    Example: buy Volt camera
    Example: buy Volt "used mini-car" --borrow
    Example: buy Sage "Electric guitar" --dollars 300
    """

    buyer: Holder
    item: Annotated[str, Arg("Its name in `prices`, or any name with --dollars", choices=for_sale)]
    count: Annotated[int, Opt("How many, or how many acres, areas or rooms", least=1, most=10**6)] = 1
    borrow: Annotated[bool, Opt("Borrow it, for half the price")] = False
    dollars: Annotated[Fraction | None, Opt("The dollar price of one, if it is not listed")] = None
    price: Annotated[int | None, Opt("The Judge's price for one, in RP", judge=True)] = None
    called: Called = ""
    payer: Payer = field(default="", name="from")

    def decide(self, books: FaseripDraft) -> Receipt:
        buyer, rules = books.character(self.buyer), books.rules
        payer = payer_for(books, buyer, self.payer)
        ware, home = listed_as(self.item, rules.shop), listed_as(self.item, rules.homes)
        if self.dollars is not None and (ware or home or self.price is not None):
            raise Refusal(f"{ware or home or self.item} already has a price in RP. Leave out the dollars.")
        if home:
            self._buy_home(books, buyer, payer, home)
            return DONE
        name, worth = self.called or ware or self.item, self._worth(ware, rules)
        kept = ware is None or rules.shop[ware].kept
        if self.borrow and not kept:
            raise Refusal(f"The {ware} is used up, so it cannot be borrowed. Buy it.")
        what = stacked(name, self.count)
        if self.borrow:
            share = rules.resources.borrowing
            cost = worth.then(Step(f"borrowed, for {percent(share)}", ceil(worth.total * share), "="))
            if self.pay(books, buyer, payer, f"borrows {what}", cost):
                books.put(
                    Borrowed(
                        id=books.new_id(), owner=buyer.id, name=name, count=self.count, worth=worth.whole
                    )
                )
        elif self.pay(books, buyer, payer, f"buys {what}", worth) and kept:
            books.put(Possession(id=books.new_id(), owner=buyer.id, name=name, count=self.count))
        return DONE

    def _worth(self, ware: str | None, rules: Rules) -> Working:
        if self.price is not None:
            one = Working([Step("the Judge's price", self.price)])
        elif ware:
            one = Working([Step(ware, rules.shop[ware].price)])
        elif self.dollars is not None:
            return from_dollars(self.dollars * self.count, rules)
        else:
            raise Refusal(
                f"{unknown('listed item', self.item, for_sale(rules))} For anything else, give --dollars."
            )
        unit = (rules.shop[ware].per if ware else "") or "item"
        return one if self.count == 1 else one.then(Step(counted(self.count, unit), self.count, "x"))

    def _buy_home(self, books: FaseripDraft, buyer: Character, payer: Character, name: str) -> None:
        if self.borrow or self.count > 1:
            raise Refusal("Homes are bought one at a time, and cannot be borrowed. `rent` rents one.")
        price = Working([Step(name, home_price(books, name, self.price))])
        if self.pay(books, buyer, payer, f"buys {self.called or name}", price):
            own_home(books, buyer, self.called or name, price.whole, midnight(books.now))


class Return(Action[Receipt], frozen=True, tag="return"):
    """Give back something borrowed. If it is damaged or lost, the repair is a bill.

    Example: return Volt "used mini-car" --damaged
    """

    who: ClassVar[Who] = "player"
    borrower: Holder
    item: Annotated[str, Arg("What was borrowed", names=Borrowed, of="borrower")]
    damaged: Annotated[bool, Opt("It is in bad shape")] = False
    lost: Annotated[bool, Opt("It is not coming back")] = False
    repair: Annotated[int | None, Opt("The bill in RP, if not the full price", judge=True)] = None

    def decide(self, books: FaseripDraft) -> Receipt:
        borrower, item = books.character(self.borrower), books.need(Borrowed, self.item)
        if self.damaged or self.lost or self.repair is not None:
            cost = (
                Step("the full price", item.worth) if self.repair is None else Step("the repair", self.repair)
            )
            deed = f"cannot return {item.name}" if self.lost else f"returns {item.name}, damaged"
            books.tell(f"{borrower.name} {deed}", borrower, working=Working([cost]))
            if books.rules.resources.points:
                bill(books, borrower, int(cost.amount))
                warn_if_broke(books, borrower)
        else:
            books.tell(f"{borrower.name} returns {item.name}", borrower)
        books.remove(item)
        return DONE


class Discard(Action[Receipt], frozen=True, tag="discard"):
    """Take a possession off the sheet, because it is lost, broken, given away or sold.

    Example: discard Volt camera
    """

    who: ClassVar[Who] = "player"
    owner: Holder
    item: Annotated[str, Arg("The possession; one goes, if there are several", names=Possession, of="owner")]
    sold_for: SoldFor = 0

    def decide(self, books: FaseripDraft) -> Receipt:
        item = books.need(Possession, self.item)
        sell_off(books, books.character(self.owner), item, "parts with", self.sold_for)
        if item.count > 1:
            books.put(replace(item, count=item.count - 1))
        return DONE
