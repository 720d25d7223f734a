"""Homes and bases: renting, building, and their monthly bills."""

from collections.abc import Iterator
from datetime import datetime
from fractions import Fraction
from functools import partial
from math import ceil
from typing import Annotated, ClassVar, Literal

from offpanel.core.commands import Action, Who
from offpanel.core.dates import WEEK, checked_date, midnight, months_after, next_monthly, next_weekly, spoken
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal, unknown
from offpanel.core.reports import DONE, Receipt
from offpanel.core.system import Due
from offpanel.core.text import counted, figure, percent
from offpanel.core.working import Step, Working
from offpanel.systems.faserip.money import Holder
from offpanel.systems.faserip.paying import Purchase, need_points
from offpanel.systems.faserip.prices import listed_as
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft, Home, Rules
from offpanel.systems.faserip.sheet import RP
from offpanel.systems.faserip.wealth import BILLS, bill, means_of

MOST_MONTHS = 1200
Called = Annotated[str, Opt("What to call it")]
SoldFor = Annotated[int, Opt("RP that it is sold for", judge=True)]


class Dwelling(Record, frozen=True, kw_only=True, tag="home"):
    tenure: Literal["rented", "owned"]
    since: datetime
    """When it was signed for, bought or finished. It is billed monthly from that day."""
    monthly: Working


def home_names(rules: Rules) -> list[str]:
    return list(rules.homes)


def listed_home(word: str, rules: Rules) -> tuple[str, Home]:
    name = listed_as(word, rules.homes)
    if name is None:
        raise unknown("kind of home", word, rules.homes)
    return name, rules.homes[name]


def _share(label: str, share: Fraction, amount: int) -> Step:
    return Step(f"{label}, {percent(share)} of {figure(amount)}", ceil(share * amount))


def home_price(books: FaseripDraft, name: str, judges: int | None) -> int:
    """The listed price, or the Judge's where the list gives a range or none."""
    home = books.rules.homes[name]
    if judges is None and home.price is not None and home.highest_price is None:
        return home.price
    usual = f"from {figure(home.price or 0)} to {figure(home.highest_price)} RP" if home.highest_price else ""
    if judges is None:
        raise Refusal(
            f"The {name} {f'costs {usual}' if usual else 'is listed only for rent'}. The Judge names a --price."
        )
    if home.highest_price and not (home.price or 0) <= judges <= home.highest_price:
        books.warn(f"The {name} usually costs {usual}.")
    return judges


def own_home(books: FaseripDraft, owner: Character, name: str, worth: int, since: datetime) -> None:
    upkeep = Working([_share("upkeep", books.rules.housing.upkeep, worth)])
    books.put(
        Dwelling(id=books.new_id(), owner=owner.id, name=name, tenure="owned", since=since, monthly=upkeep)
    )


def needed_for_bills(books: FaseripBooks, holder: Character) -> int:
    """What must stay in a purse to meet each home's next bill, given the paydays that come before it."""
    homes, weekly = books.all(Dwelling, holder), means_of(books, holder).weekly
    last_payday = next_weekly(books.start, books.now) - WEEK
    billed = needed = 0
    for day, rp in sorted((next_monthly(home.since, books.now), home.monthly.whole) for home in homes):
        billed += rp
        needed = max(needed, billed - weekly * ((day - last_payday) // WEEK))
    return needed


def home_chores(books: FaseripBooks, holders: list[Character]) -> Iterator[Due]:
    owners = {holder.id: holder for holder in holders}
    for home in books.all(Dwelling):
        if not (owner := owners.get(home.owner)):
            continue
        if home.since > books.now:
            yield Due(
                home.since, BILLS, f"{home.name} is finished", owner, partial(_finish, owner=owner, home=home)
            )
        elif books.rules.resources.points:
            text = f"{_charge(home).capitalize()} on {home.name}: {figure(home.monthly.total)} RP"
            yield Due(
                next_monthly(home.since, books.now),
                BILLS,
                text,
                owner,
                partial(_bill, owner=owner, home=home),
            )


def _charge(home: Dwelling) -> str:
    return "rent" if home.tenure == "rented" else "upkeep"


def _finish(books: FaseripDraft, owner: Character, home: Dwelling) -> None:
    books.tell(f"The builders finish {owner.name}'s {home.name}", owner)


def _bill(books: FaseripDraft, owner: Character, home: Dwelling) -> None:
    verb = "pays" if books.balance(owner, RP) >= home.monthly.total else "falls behind with"
    books.tell(f"{owner.name} {verb} the {_charge(home)} on {home.name}", owner, working=home.monthly)
    bill(books, owner, home.monthly.whole)


class Rent(Purchase, frozen=True, tag="rent"):
    """Rent a home or a base. The first month is paid now, and the rest on this day of each month.

    Example: rent Volt "efficiency apartment" --called "The Fuse Box"
    """

    tenant: Holder
    home: Annotated[str, Arg("A kind of home from `prices`", choices=home_names)]
    floors: Annotated[int, Opt("For a mansion or an office building", least=1, most=1000)] = 1
    called: Called = ""
    price: Annotated[
        int | None, Opt("The whole monthly rent, if the town is dearer or cheaper", judge=True)
    ] = None

    def decide(self, books: FaseripDraft) -> Receipt:
        tenant, (name, home) = books.character(self.tenant), listed_home(self.home, books.rules)
        if self.floors > 1 and not home.per_floor:
            raise Refusal(f"The {name} is not rented by the floor. Leave out the floors.")
        rent = home.rent * self.floors if self.price is None else self.price
        monthly = Working(
            [Step(f"rent for {counted(self.floors, 'floor')}" if home.per_floor else "rent", rent)]
        )
        if home.house:
            monthly = monthly.then(_share("utilities", books.rules.housing.utilities, rent))
        called = self.called or name
        if self.pay(books, tenant, tenant, f"rents {called}", monthly):
            since = midnight(books.now)
            books.put(
                Dwelling(
                    id=books.new_id(),
                    owner=tenant.id,
                    name=called,
                    tenure="rented",
                    since=since,
                    monthly=monthly,
                )
            )
        return DONE


class Construct(Purchase, frozen=True, tag="construct"):
    """Have a home or a base built, at 50 RP and one month a room.

    Example: construct Volt "The Substation" --rooms 1 --like "efficiency apartment"
    """

    who: ClassVar[Who] = "judge"
    owner: Holder
    name: Annotated[str, Arg("What it is called")]
    rooms: Annotated[int, Opt("How many rooms", least=1)]
    like: Annotated[str, Opt("The listed home whose upkeep it will have", choices=home_names)]
    price: Annotated[int | None, Opt("What that home is worth, where the list does not say")] = None

    def decide(self, books: FaseripDraft) -> Receipt:
        owner, housing = books.character(self.owner), books.rules.housing
        worth = home_price(books, listed_home(self.like, books.rules)[0], self.price)
        months = self.rooms * housing.months_per_room
        if months > MOST_MONTHS:
            raise Refusal(f"Building takes at most {MOST_MONTHS:,} months, and that would take {months:,}.")
        finished = midnight(checked_date(months_after(books.now, months)))
        cost = Working(
            [Step(f"{counted(self.rooms, 'room')} at {housing.per_room}", self.rooms * housing.per_room)]
        )
        if self.pay(books, owner, owner, f"starts building {self.name}, ready on {spoken(finished)}", cost):
            own_home(books, owner, self.name, worth, finished)
        return DONE


def sell_off(books: FaseripDraft, owner: Character, thing: Record, verb: str, sold_for: int) -> None:
    books.tell(f"{owner.name} {'sells' if sold_for else verb} {thing.name}", owner)
    books.remove(thing)
    if sold_for:
        need_points(books)
        books.post(owner, RP, sold_for, "earned")


class Vacate(Action[Receipt], frozen=True, tag="vacate"):
    """Give up a home or a base, and its bills. Arrears are still owed.

    Example: vacate Volt "The Fuse Box"
    """

    who: ClassVar[Who] = "player"
    owner: Holder
    home: Annotated[str, Arg("The home", names=Dwelling, of="owner")]
    sold_for: SoldFor = 0

    def decide(self, books: FaseripDraft) -> Receipt:
        home = books.need(Dwelling, self.home)
        if self.sold_for and home.tenure == "rented":
            raise Refusal(f"{home.name} is rented, so it cannot be sold.")
        sell_off(books, books.character(self.owner), home, "moves out of", self.sold_for)
        return DONE
