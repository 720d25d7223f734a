"""Balances: the game master's adjustment, even splits, and the story of a total."""

from fractions import Fraction
from typing import Annotated

from offpanel.core.amounts import MOST, exact
from offpanel.core.books import AnyBooks
from offpanel.core.commands import Action
from offpanel.core.draft import AnyDraft
from offpanel.core.entry import Flow
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal, choose
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import figure
from offpanel.core.working import Step, Working
from offpanel.mechanics.characters import Someone

FLOWS: dict[Flow, str] = {
    "opening": "Started with",
    "earned": "Earned",
    "spent": "Spent",
    "lost": "Lost",
    "moved": "Moved in or out",
    "adjusted": "Adjusted",
}


def split(working: Working, ways: int) -> Working:
    """One even share of a total, with any remainder dropped."""
    if ways == 1:
        return working
    share, dropped = divmod(working.whole, ways)
    label = f"{figure(working.total)} split {ways} ways" + (f", {dropped} dropped" if dropped else "")
    return working.then(Step(label, share, "="))


def statement(books: AnyBooks, holder: Character, purse: str) -> Working:
    """Why a balance is what it is."""
    tally = books.tally(holder, purse)
    return Working([Step(label, tally[flow]) for flow, label in FLOWS.items() if flow in tally])


class Adjust(Action[Receipt], frozen=True, tag="adjust"):
    """Change any balance, with a reason that goes in the log.

    Example: adjust Volt karma -15 --reason "counted the robbery twice"
    """

    character: Someone
    purse: Annotated[str, Arg("Which balance")]
    amount: Annotated[Fraction, Arg("How much to add; negative to take away", least=-MOST)]
    reason: Annotated[str, Opt("Why")]
    exactly: Annotated[bool, Opt("Set the balance to the amount instead")] = False

    def decide(self, books: AnyDraft) -> Receipt:
        character = books.character(self.character)
        purse = choose("balance", self.purse, books.system.purses)
        change = exact(self.amount - (books.exact_balance(character, purse) if self.exactly else 0))
        if not change:
            raise Refusal("That would leave the balance as it is. Give another amount.")
        books.tell(f"{character.name}'s {books.system.purses[purse].label} is adjusted: {self.reason}")
        books.post(character, purse, change, "adjusted")
        return DONE
