"""Spending, giving and lending Resource Points."""

from typing import Annotated, ClassVar

from msgspec import field
from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import figure, listed
from offpanel.mechanics.characters import Someone
from offpanel.systems.faserip.paying import Payer, need_points, pay_rp, payer_for, warn_if_broke
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft
from offpanel.systems.faserip.sheet import RP
from offpanel.systems.faserip.wealth import means_of

Holder = Annotated[str, Arg("The hero or team", names=Character, own=True)]
Points = Annotated[int, Arg("How many RP", least=1)]
OUTSIDER = "an outside lender"


class Debt(Record, frozen=True, kw_only=True, tag="debt"):
    lender: str = ""
    """A character's id; empty for someone outside the books."""
    rp: int


def check_room(books: FaseripBooks, taker: Character, rp: int) -> None:
    need_points(books)
    means = means_of(books, taker)
    if (room := means.room(books.balance(taker, RP), rp)) < rp:
        raise Refusal(
            f"{means.rank} Resources hold at most {figure(means.maximum or 0)} RP, "
            f"so {taker.name} has room for only {figure(room)} more."
        )


def hand_over(books: FaseripDraft, giver: Character, taker: Character, rp: int) -> None:
    if giver == taker:
        raise Refusal(f"{giver.name} is at both ends of that. Name someone else.")
    check_room(books, taker, rp)
    books.move(giver, taker, RP, rp)
    warn_if_broke(books, giver)


class Spend(Action[Receipt], frozen=True, tag="spend"):
    """Spend RP on anything that is not listed and not kept.

    Example: spend Volt 3 --on "flowers for Aunt Rosa"
    """

    who: ClassVar[Who] = "player"
    hero: Holder
    rp: Points
    on: Annotated[str, Opt("What it was for")] = ""
    payer: Payer = field(default="", name="from")

    def decide(self, books: FaseripDraft) -> Receipt:
        hero = books.character(self.hero)
        books.tell(f"{hero.name} spends RP{f' on {self.on}' * bool(self.on)}", hero)
        pay_rp(books, payer_for(books, hero, self.payer), self.rp, "this")
        return DONE


class Give(Action[Receipt], frozen=True, tag="give"):
    """Give RP to a hero or a team, up to their maximum. A member draws on a team's purse this way too.

    Example: give Volt Sage 5
    """

    who: ClassVar[Who] = "player"
    giver: Holder
    taker: Annotated[str, Arg("Who gets it", names=Character)]
    rp: Points

    def decide(self, books: FaseripDraft) -> Receipt:
        giver, taker = books.character(self.giver), books.character(self.taker)
        books.tell(f"{giver.name} gives RP to {taker.name}")
        hand_over(books, giver, taker, self.rp)
        return DONE


class Lend(Action[Receipt], frozen=True, tag="lend"):
    """Lend RP to a hero or a team, up to their maximum. It is a debt until it is repaid.

    Example: lend Volt Sage 5
    """

    who: ClassVar[Who] = "player"
    lender: Holder
    borrower: Annotated[str, Arg("Who will owe it", names=Character)]
    rp: Points

    def decide(self, books: FaseripDraft) -> Receipt:
        lender, borrower = books.character(self.lender), books.character(self.borrower)
        books.tell(f"{lender.name} lends RP to {borrower.name}")
        hand_over(books, lender, borrower, self.rp)
        books.put(Debt(id=books.new_id(), owner=borrower.id, lender=lender.id, rp=self.rp))
        return DONE


class Loan(Action[Receipt], frozen=True, tag="loan"):
    """Grant a loan from a bank or anyone else outside the books, up to the borrower's maximum.

    Example: loan Volt 40
    """

    borrower: Someone
    rp: Points

    def decide(self, books: FaseripDraft) -> Receipt:
        borrower = books.character(self.borrower)
        check_room(books, borrower, self.rp)
        books.tell(f"{borrower.name} borrows RP from {OUTSIDER}")
        books.post(borrower, RP, self.rp, "adjusted")
        books.put(Debt(id=books.new_id(), owner=borrower.id, rp=self.rp))
        return DONE


def _repayable(books: FaseripBooks, borrower: Character, lender: Character | None, owed: int) -> int:
    """As much as the one purse holds and the other has room for. If that is nothing, all, to be refused."""
    rp = min(owed, books.balance(borrower, RP))
    return (means_of(books, lender).room(books.balance(lender, RP), rp) if lender else rp) or owed


class Repay(Action[Receipt], frozen=True, tag="repay"):
    """Pay back a loan: all of it, as far as both purses allow, unless an amount is given.

    Example: repay Sage --to Volt
    """

    who: ClassVar[Who] = "player"
    borrower: Holder
    rp: Annotated[int | None, Arg("How many RP", least=1)] = None
    to: Annotated[str, Opt("The lender, if there are several", names=Character)] = ""
    forgive: Annotated[bool, Opt("Cancel the debt with no payment", judge=True)] = False

    def decide(self, books: FaseripDraft) -> Receipt:
        borrower = books.character(self.borrower)
        debts = self._debts(books, borrower)
        lender = books.get(Character, debts[0].lender)
        name, owed = lender.name if lender else OUTSIDER, sum(debt.rp for debt in debts)
        rp = self.rp or (owed if self.forgive else _repayable(books, borrower, lender, owed))
        if rp > owed:
            raise Refusal(f"{borrower.name} owes {name} only {figure(owed)} RP.")
        deed = f"is forgiven {figure(rp)} RP by" if self.forgive else "repays"
        books.tell(
            f"{borrower.name} {deed} {name}, and owes {figure(owed - rp)} RP",
            borrower,
            *filter(None, [lender]),
        )
        if not self.forgive:
            self._pay(books, borrower, lender, rp)
        for debt in debts:
            settled = min(rp, debt.rp)
            rp -= settled
            if settled == debt.rp:
                books.remove(debt)
            elif settled:
                books.put(replace(debt, rp=debt.rp - settled))
        return DONE

    def _pay(self, books: FaseripDraft, borrower: Character, lender: Character | None, rp: int) -> None:
        if lender:
            hand_over(books, borrower, lender, rp)
        else:
            books.post(borrower, RP, -rp, "adjusted")
            warn_if_broke(books, borrower)

    def _debts(self, books: FaseripBooks, borrower: Character) -> list[Debt]:
        debts = books.all(Debt, borrower)
        # A hidden lender's purse is a secret, so only the Judge, by naming them, can pay into it.
        known = {debt.lender for debt in debts if not debt.lender or not books.character(debt.lender).hidden}
        if not self.to and len(known) > 1 and "" not in known:
            raise Refusal(
                f"{borrower.name} owes {listed(sorted(map(books.name, known)))}. Say which, with --to."
            )
        lender = self.to or min(known, default="")
        if owed := [debt for debt in debts if debt.lender == lender]:
            return owed
        if debts and not self.to:
            raise Refusal("That lender is off-panel. The Judge can repay them, with --to.")
        raise Refusal(f"{borrower.name} owes nothing{f' to {books.name(self.to)}' * bool(self.to)}.")
