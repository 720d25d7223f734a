"""Reading the books: balances and records as one reader sees them at one moment."""

from datetime import date, datetime
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from offpanel.core.amounts import Amount
from offpanel.core.dates import day_end, spoken
from offpanel.core.entry import Flow, Tally, account, balance_of
from offpanel.core.piles import Pile
from offpanel.core.records import CAMPAIGN, Character, Clock, HouseRules, Record
from offpanel.core.refusal import Refusal, unknown
from offpanel.core.text import folded, listed

if TYPE_CHECKING:
    from offpanel.core.system import System

R = TypeVar("R", bound=Record)
RulesT = TypeVar("RulesT")
SOMEONE = "someone off-panel"


class Source(Protocol):
    """Where books come from: the file, a scratch copy, a player's view or the past."""

    def tally(self, account: str) -> Tally: ...

    def get(self, kind: type[R], id: str) -> R | None: ...

    def all(self, kind: type[R], owner: str | None) -> list[R]: ...

    def named(self, kind: type[R], folded_name: str) -> list[R]: ...

    def pile(self, pile: Pile[R], owner: str, rows: slice) -> tuple[list[R], int]:
        """Some rows of one owner's pile, by name, and how many it has in all."""

    def cast(self) -> list[Character]:
        """Everyone but those in reserve, however many of them there are."""
        return [character for character in self.all(Character, None) if character.in_cast]

    def headcount(self) -> int:
        """How many characters there are, with those in reserve."""
        return len(self.all(Character, None))

    def as_of(self, moment: datetime) -> "Source": ...


class Books(Generic[RulesT]):
    """A campaign's balances, records, date and rules."""

    def __init__(self, source: Source, system: "System[RulesT]", moment: datetime | None = None) -> None:
        self.source = source
        self.system = system
        self.moment = moment
        """Stands in for the clock, in the past and part-way through a wait."""

    @property
    def now(self) -> datetime:
        return self.moment or self.need(Clock, CAMPAIGN).now

    @property
    def start(self) -> datetime:
        return self.need(Clock, CAMPAIGN).start

    @property
    def overlay(self) -> str:
        house = self.get(HouseRules, CAMPAIGN)
        return house.overlay if house else "{}"

    @property
    def rules(self) -> RulesT:
        return self.system.rulebook.rules(self.overlay)

    def tally(self, holder: Character, purse: str) -> Tally:
        return self.source.tally(account(holder.id, purse))

    def exact_balance(self, holder: Character, purse: str) -> Amount:
        return balance_of(self.tally(holder, purse))

    def balance(self, holder: Character, purse: str) -> int:
        """The balance of a purse that holds whole numbers."""
        return int(self.exact_balance(holder, purse))

    def total(self, holder: Character, purse: str, flow: Flow) -> Amount:
        """All that was ever earned, spent and so on. What went out is negative."""
        return self.tally(holder, purse).get(flow, 0)

    def get(self, kind: type[R], id: str) -> R | None:
        return self.source.get(kind, id)

    def need(self, kind: type[R], id: str) -> R:
        record = self.source.get(kind, id)
        if record is None:
            raise Refusal(f"That {kind.kind()} is not in the books.")
        return record

    def all(self, kind: type[R], owner: Character | None = None) -> list[R]:
        """Every record of a kind, or one owner's, by name and then oldest first."""
        return _in_order(self.source.all(kind, owner.id if owner else None))

    def pile(self, pile: Pile[R], owner: Character, rows: slice = slice(None)) -> list[R]:
        return self.source.pile(pile, owner.id, rows)[0]

    def count(self, pile: Pile[R], owner: Character) -> int:
        return self.source.pile(pile, owner.id, slice(0))[1]

    def named(self, kind: type[R], name: str) -> list[R]:
        return _in_order(self.source.named(kind, folded(name)))

    def find(self, kind: type[R], name: str, owner: Character | None = None) -> R:
        """The record that a name means. "Volt/Blaster" picks among several owners' things."""
        found = [r for r in self.named(kind, name) if owner is None or r.owner == owner.id]
        if not found and "/" in name:
            tails = (name[at + 1 :] for at, letter in enumerate(name) if letter == "/")
            named = (r for tail in tails for r in self.named(kind, tail) if not owner or r.owner == owner.id)
            found = [r for r in named if folded(self.full_name(r)) == folded(name)]
        if not found:
            what = f"{kind.kind()} of {owner.name}'s" if owner else kind.kind()
            raise unknown(what, name, (record.name for record in self.all(kind, owner)))
        if len({record.owner for record in found}) > 1:
            choices = dict.fromkeys(f'"{self.full_name(record)}"' for record in found)
            raise Refusal(f"More than one {kind.kind()} has that name. Say {listed(choices, 'or')}.")
        return found[0]

    def full_name(self, record: Record) -> str:
        return f"{self.name(record.owner)}/{record.name}" if record.owner else record.name

    def character(self, id: str) -> Character:
        return self.need(Character, id)

    def name(self, id: str) -> str:
        """A character's name, if this reader may know it."""
        character = self.get(Character, id)
        return character.name if character else SOMEONE

    def in_play(self) -> list[Character]:
        """The characters and teams that the calendar looks after."""
        return _in_order([character for character in self.source.cast() if character.status == "active"])

    def on(self, day: date) -> "Books[RulesT]":
        """The books as they stood at the end of a past day. Before their start, they hold only imported logs."""
        if day > self.now.date():
            raise self.silent_on(day)
        if day == self.now.date():
            return self
        return Books(self.source.as_of(day_end(day)), self.system, day_end(day))

    def silent_on(self, day: date) -> Refusal:
        return Refusal(
            f"The books run from {spoken(self.start.date())} to {spoken(self.now.date())}, "
            f"so they say nothing of {spoken(day)}."
        )


def _in_order(records: list[R]) -> list[R]:
    return sorted(records, key=lambda record: (record.name.casefold(), len(record.id), record.id))


AnyBooks = Books[Any]
