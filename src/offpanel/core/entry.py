"""What the journal stores. Every field here is part of the file format."""

from datetime import date, datetime
from typing import Literal

from msgspec import Raw, Struct
from msgspec.structs import force_setattr

from offpanel.core.amounts import Amount, exact
from offpanel.core.dice import Faces
from offpanel.core.working import Step

Flow = Literal["opening", "earned", "spent", "lost", "moved", "adjusted"]
"""Why a balance changed. What is `moved` goes to another purse, so it sums to zero."""
Tally = dict[Flow, Amount]
"""An account's total for each flow. They add up to its balance."""
NOTHING = Raw(b"null")


class Posting(Struct, frozen=True, array_like=True):
    account: str
    amount: Amount
    flow: Flow

    def __post_init__(self) -> None:
        force_setattr(self, "amount", exact(self.amount))

    @property
    def owner(self) -> str:
        return self.account.partition(":")[0]

    @property
    def purse(self) -> str:
        return self.account.partition(":")[2]


class Change(Struct, frozen=True, array_like=True):
    """A record before and after, as JSON. It is null where the record does not exist."""

    kind: str
    id: str
    before: Raw
    after: Raw


class Event(Struct, omit_defaults=True):
    """One dated thing that happened within an entry: a line of the log, or silent if it has no text."""

    at: datetime
    text: str = ""
    about: list[str] = []
    """The characters that it names or touches. It is public if they all are."""
    working: list[Step] = []
    secret: str = ""
    postings: list[Posting] = []
    changes: list[Change] = []
    chore: bool = False
    """True if it follows from the calendar or the books, and not from anyone's choice."""


class Outcome(Struct, frozen=True, omit_defaults=True):
    events: list[Event] = []
    dice: dict[str, Faces] = {}


class Amendment(Struct, frozen=True, omit_defaults=True):
    """How an undo or a retcon changed the story. The entry's own events hold the difference it made."""

    strikes: list[int] = []
    restores: list[int] = []
    revised: dict[int, Outcome] = {}
    """The entries that came out differently when decided again."""


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    number: int
    kind: str
    """The name of the command."""
    action: Raw
    at: datetime
    real: datetime
    night: date
    actor: str = ""
    """The id of the acting player's character; empty for the game master."""
    note: str = ""
    outcome: Outcome
    amends: Amendment | None = None
    before: int = 0
    """For an entry written into the past: the entry that it comes before."""
    stem: int = 0
    """For one that replaces another: the number from which the ids that it creates are made."""


def account(owner: str, purse: str) -> str:
    return f"{owner}:{purse}"


def posted(tally: Tally, posting: Posting, sign: int = 1) -> Tally:
    """A tally with one more posting. Its flows are in order and never 0, so equal tallies are stored alike."""
    after = {**tally, posting.flow: exact(tally.get(posting.flow, 0) + sign * posting.amount)}
    return {flow: after[flow] for flow in sorted(after) if after[flow]}


def balance_of(tally: Tally) -> Amount:
    return exact(sum(tally.values()))


def exact_tally(tally: Tally) -> Tally:
    """A tally as decoded from JSON, with its fractions restored."""
    return {flow: exact(amount) for flow, amount in tally.items()}
