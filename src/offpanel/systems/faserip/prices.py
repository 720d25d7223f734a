"""The price lists and the cash chart."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import groupby
from math import ceil
from typing import Annotated

from msgspec import Struct

from offpanel.core.blocks import Block, Table, Text
from offpanel.core.commands import Calculator
from offpanel.core.params import Arg
from offpanel.core.refusal import unknown
from offpanel.core.reports import Report
from offpanel.core.text import figure, squashed
from offpanel.core.working import Step, Working
from offpanel.systems.faserip.paying import rank_to_afford
from offpanel.systems.faserip.rules import Listed, Rules, rank_names
from offpanel.systems.faserip.wealth import means_at


def listed_as(word: str, rows: Mapping[str, Listed]) -> str | None:
    """The name under which something is on a price list."""
    wanted = squashed(word)
    return next((name for name, row in rows.items() if wanted in map(squashed, (name, *row.also))), None)


def from_dollars(dollars: Fraction, rules: Rules) -> Working:
    rate, (fewest, most) = rules.resources.dollars, dollar_range(dollars, rules)
    label = f"{_dollars(dollars)} at {_dollars(rate)} a point (could be {figure(fewest)} to {figure(most)})"
    return Working([Step(label, ceil(dollars / rate))])


def dollar_range(dollars: Fraction, rules: Rules) -> tuple[int, int]:
    return ceil(dollars / rules.resources.most_dollars), ceil(dollars / rules.resources.fewest_dollars)


def _dollars(amount: Fraction | int) -> str:
    cents = round(amount * 100)
    return f"${cents // 100:,}" + (f".{cents % 100:02}" if cents % 100 else "")


class Offer(Struct, frozen=True):
    name: str
    list: str
    rp: int
    highest_rp: int | None = None
    """Given if the Judge names the price, from `rp` up to this."""
    per: str = ""

    @property
    def price(self) -> str:
        upto = f" to {figure(self.highest_rp)}" if self.highest_rp else ""
        return f"{figure(self.rp)}{upto} RP{f' per {self.per}' * bool(self.per)}"

    def matches(self, search: str) -> bool:
        return squashed(search) in squashed(f"{self.name}|{self.list}")


def offers(rules: Rules) -> Iterator[Offer]:
    wares = [Offer(name, ware.list, ware.price, per=ware.per) for name, ware in rules.shop.items()]
    lists = list(dict.fromkeys(offer.list for offer in wares))
    yield from sorted(wares, key=lambda offer: lists.index(offer.list))
    for name, home in rules.homes.items():
        yield Offer(name, "to rent", home.rent, per="floor per month" if home.per_floor else "month")
    for name, home in rules.homes.items():
        if home.price is not None:
            yield Offer(name, "homes", home.price, home.highest_price)
    yield Offer("Construction", "to build", rules.housing.per_room, per="room")


class PriceList(Report, frozen=True, kw_only=True):
    offers: list[Offer]

    def blocks(self) -> Iterator[Block]:
        for title, group in groupby(self.offers, key=lambda offer: offer.list):
            yield Table((), [[offer.name, offer.price] for offer in group], title.capitalize())


class Prices(Calculator[PriceList], frozen=True, tag="prices"):
    """Show the price lists: vehicles, travel, goods and homes.

    Example: prices car
    """

    search: Annotated[str, Arg("Only those with this in their name or list")] = ""

    def calculate(self, rules: Rules) -> PriceList:
        found = [offer for offer in offers(rules) if offer.matches(self.search)]
        if not found:
            raise unknown("item", self.search, (offer.name for offer in offers(rules)))
        return PriceList(offers=found)


class Quoted(Report, frozen=True, kw_only=True):
    rp: int
    fewest_rp: int
    most_rp: int
    rank: str
    working: Working

    def blocks(self) -> Iterator[Block]:
        yield Text(f"{figure(self.rp)} RP", "strong")
        yield Text(f"{self.working.steps[0].label}. Without points, it is a purchase of {self.rank} rank.")


class Quote(Calculator[Quoted], frozen=True, tag="quote"):
    """Turn a price in dollars into RP.

    Example: quote 900
    """

    dollars: Annotated[Fraction, Arg("The price in dollars")]

    def calculate(self, rules: Rules) -> Quoted:
        working, (fewest, most) = from_dollars(self.dollars, rules), dollar_range(self.dollars, rules)
        rank = rank_to_afford(self.dollars, rules).name
        return Quoted(rp=working.whole, fewest_rp=fewest, most_rp=most, rank=rank, working=working)


class CashRow(Struct, frozen=True):
    rank: str
    weekly: int
    maximum: int | None
    cash: tuple[int, int]


class CashChart(Report, frozen=True, kw_only=True):
    ranks: list[CashRow]

    def blocks(self) -> Iterator[Block]:
        rows = [
            [
                row.rank,
                figure(row.weekly),
                "none" if row.maximum is None else figure(row.maximum),
                spare_cash(row.cash),
            ]
            for row in self.ranks
        ]
        yield Table(["Resources", "RP a week", "Maximum", "Spare cash"], rows, figures=[1, 2])


def spare_cash(cash: tuple[int, int]) -> str:
    return " to ".join(map(_dollars, cash))


class Cash(Calculator[CashChart], frozen=True, tag="cash"):
    """Show what each Resources rank earns, can hold, and has in spare cash.

    Example: cash Gd
    """

    rank: Annotated[str, Arg("Only this rank", choices=rank_names)] = ""

    def calculate(self, rules: Rules) -> CashChart:
        ranks = [rules.ladder.rank(name) for name in ([self.rank] if self.rank else rules.incomes)]
        means = [means_at(rank, rules) for rank in ranks]
        return CashChart(ranks=[CashRow(m.rank.name, m.weekly, m.maximum, m.cash) for m in means])
