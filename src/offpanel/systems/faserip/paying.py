"""Paying a price: in Resource Points or, for groups that play without them, with a Resource FEAT."""

from fractions import Fraction
from typing import Annotated, ClassVar

from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.dates import next_weekly, spoken
from offpanel.core.dice import Typed
from offpanel.core.draft import Draft
from offpanel.core.params import Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Receipt
from offpanel.core.text import figure
from offpanel.core.working import Working
from offpanel.mechanics.calendar import pass_time
from offpanel.systems.faserip.karma import deeds_of, this_week
from offpanel.systems.faserip.ranks import Need, Rank, reaches
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft, Rules, rank_names
from offpanel.systems.faserip.sheet import RP
from offpanel.systems.faserip.wealth import fall_warning, means_of

PAYDAYS_AHEAD = 8
Payer = Annotated[str, Opt("Pay from this team's purse", names=Character, own=True)]
PriceRank = Annotated[
    str, Opt("Without points: its rank, if not by the cash chart", judge=True, choices=rank_names)
]
ResourceRoll = Annotated[Typed, Opt("Without points: the Resource FEAT's d100")]


class OutOfReach(Refusal):
    """No Resource FEAT can be made for this, or not this week."""


def need_points(books: FaseripBooks) -> None:
    if not books.rules.resources.points:
        raise Refusal("This campaign plays without Resource Points. Use `buy`, which makes a Resource FEAT.")


def check_rp(books: FaseripBooks, payer: Character, cost: int, what: str) -> None:
    held, means = books.balance(payer, RP), means_of(books, payer)
    if held >= cost:
        return
    short = f"{payer.name} has {figure(held)} RP and {what} costs {figure(cost)}."
    if means.maximum is not None and cost > means.maximum:
        raise Refusal(
            f"{short} {means.rank} Resources hold at most {figure(means.maximum)}, so it takes a higher rank."
        )
    future = Draft(books)
    for week in range(PAYDAYS_AHEAD):
        pass_time(future, next_weekly(future.start, future.now))
        if future.balance(payer, RP) >= cost:
            raise Refusal(
                f"{short} There will be enough after {'the' if week else 'next'} payday, on {spoken(future.now)}."
            )
    raise Refusal(f"{short} That is more than {PAYDAYS_AHEAD} paydays away; `plan` works out when.")


def pay_rp(books: FaseripDraft, payer: Character, cost: int, what: str) -> None:
    need_points(books)
    check_rp(books, payer, cost, what)
    books.post(payer, RP, -cost, "spent")
    warn_if_broke(books, payer)


def warn_if_broke(books: FaseripDraft, payer: Character) -> None:
    if not books.balance(payer, RP) and (warning := fall_warning(books, payer)):
        books.warn(f"This leaves {payer.name} with nothing. {warning}")


def payer_for(books: FaseripBooks, buyer: Character, team: str) -> Character:
    payer = books.character(team) if team else buyer
    if payer != buyer and buyer.id not in (payer.members or ()):
        raise Refusal(
            f"{buyer.name} can draw only on the purse of their own team, and {payer.name} is not one."
        )
    return payer


def rank_to_afford(dollars: Fraction, rules: Rules) -> Rank:
    """The lowest rank whose spare cash covers a price."""
    covering = (rules.ladder.rank(name) for name, row in rules.incomes.items() if row.most_cash >= dollars)
    return next(covering, rules.ladder.numbered[-1])


def resource_need(resources: Rank, item: Rank, rules: Rules) -> Need | None:
    """The colour that buys an item, or None if it is automatic."""
    below = resources.index - item.index
    if below < 0:
        raise OutOfReach(
            f"That is a purchase of {item} rank, beyond {resources} Resources. Someone richer must buy it."
        )
    return None if below >= rules.resources.automatic_below else "green" if below else "yellow"


def resource_feat(books: FaseripDraft, payer: Character, price: int, rank: str, dice: Typed) -> bool:
    """Whether a payer without points can raise a price. The Judge may name its `rank`."""
    rules, deeds, column = books.rules, deeds_of(books, payer), means_of(books, payer).rank
    item = rules.ladder.rank(rank) if rank else rank_to_afford(price * rules.resources.dollars, rules)
    need = resource_need(column, item, rules)
    if need is None:
        return True
    if deeds.resource_feat == this_week(books):
        coming = spoken(next_weekly(books.start, books.now))
        raise OutOfReach(
            f"{payer.name} has made this week's Resource FEAT. The next can be made on {coming}."
        )
    die = books.dice.d100("resource feat", typed=dice)
    success = reaches(column.colour(die), need)
    roll = f"{die} on {column} is {column.colour(die)}, needing {need}"
    books.tell(
        f"{payer.name} {'makes' if success else 'fails'} a Resource FEAT for {item} goods: {roll}", payer
    )
    books.put(replace(deeds, resource_feat=this_week(books)))
    return success


class Purchase(Action[Receipt], frozen=True, kw_only=True):
    """An action that has a price."""

    who: ClassVar[Who] = "player"
    rank: PriceRank = ""
    dice: ResourceRoll = None

    def pay(self, books: FaseripDraft, buyer: Character, payer: Character, deed: str, price: Working) -> bool:
        """Tell of a deed such as "buys a Camera", and pay for it. False if a Resource FEAT fails."""
        if books.rules.resources.points:
            books.tell(f"{buyer.name} {deed}", buyer, working=price)
            pay_rp(books, payer, price.whole, "this")
        elif resource_feat(books, payer, price.whole, self.rank, self.dice):
            books.tell(f"{buyer.name} {deed}", buyer)
        else:
            return False
        return True
