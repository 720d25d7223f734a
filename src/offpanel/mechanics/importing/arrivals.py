"""What an import comes to: characters, already read from their file, joining the books or meeting themselves."""

from collections.abc import Sequence
from datetime import date
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from offpanel.core.amounts import Amount, exact
from offpanel.core.codec import convert
from offpanel.core.commands import Action
from offpanel.core.draft import AnyDraft
from offpanel.core.entry import Flow
from offpanel.core.records import Character, Role, Status
from offpanel.core.reports import Receipt
from offpanel.core.text import figure
from offpanel.mechanics.characters import introduce, notes_on, put_notes
from offpanel.mechanics.progress import tracked

MOST_IN_PLAY = 20
Balances = Literal["add", "keep"]
"""Whether a history is added to a balance, or is already counted in it."""


class Skipped(Struct, frozen=True):
    row: int
    """Its row in a spreadsheet, its line in a text, or its place in a list, from 1."""
    reason: str
    name: str = ""


class Past(Struct, frozen=True, omit_defaults=True):
    """A row of an old log."""

    row: int
    purse: str
    amount: Amount
    day: date | None = None
    text: str = ""
    flow: Flow | None = None
    """If it is not simply earned or spent."""

    def __post_init__(self) -> None:
        force_setattr(self, "amount", exact(self.amount))


class Arrival(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One character, as a file has them. It is part of the file format, and so is each game's sheet."""

    name: str
    id: str = ""
    """Who they already are in the books, if anyone."""
    role: Role | None = None
    status: Status = "active"
    sheet: Any = None
    """None for a log, which has only history."""
    notes: dict[str, str] = {}
    history: Sequence[Past] = ()


class Kept(Struct, frozen=True):
    """Something that play has changed, and that the file would have overwritten."""

    name: str
    what: str
    held: str
    offered: str


class Merge:
    """One character's meeting with the file. A game's importer asks it before overwriting anything."""

    def __init__(self, books: AnyDraft, character: Character, *, new: bool, confirmed: bool) -> None:
        self.books = books
        self.character = character
        self.new = new
        self.confirmed = confirmed
        self.kept: list[Kept] = []
        self.skipped: list[Skipped] = []
        self.warnings: list[str] = []
        self.summaries: list[str] = []

    def overwrites(self, what: str, held: object, offered: object) -> bool:
        """Whether the file's value may replace one that came from play. If not, the user is told."""
        if held != offered and not (self.new or self.confirmed):
            self.kept.append(Kept(self.character.name, what, str(held), str(offered)))
            return False
        return True

    def raised(self, what: str, held: int, offered: int) -> int:
        """The value to keep, for a game that does not note what play has raised: any fall needs confirming."""
        return offered if offered >= held or self.overwrites(what, held, offered) else held

    def balance(self, purse: str, offered: Amount | None) -> None:
        """Open a purse with the file's figure or, if that is confirmed, set an old one to it."""
        books, character = self.books, self.character
        held, label = books.exact_balance(character, purse), books.system.purses[purse].label
        if offered is None or not (change := exact(exact(offered) - held)):
            return
        if self.new:
            books.tell(f"{character.name}'s starting {label}", character)
            books.post(character, purse, change, "opening")
        elif self.overwrites(label, figure(held), figure(exact(offered))):
            books.tell(f"{character.name}'s {label} is set by an import", character)
            books.post(character, purse, change, "adjusted")


class Arrived(Receipt, frozen=True, kw_only=True):
    merges: list[Merge]


class Arrive(Action[Arrived], frozen=True, tag="import"):
    """The entry that an import makes."""

    arrivals: Sequence[Arrival]
    overwrite: bool = False
    balances: Balances | None = None

    def decide(self, books: AnyDraft) -> Arrived:
        return Arrived(
            merges=[self._settle(books, arrival) for arrival in tracked(self.arrivals, "Entering")]
        )

    def _settle(self, books: AnyDraft, arrival: Arrival) -> Merge:
        from offpanel.mechanics.importing.history import History
        from offpanel.mechanics.importing.importer import importer_of

        if arrival.id:
            character = books.character(arrival.id)
            what = "'s old log is imported" if arrival.sheet is None else " is imported again"
            books.tell(character.name + what, character)
        else:
            character = introduce(books, arrival.name, arrival.role or "hero", arrival.status)
        merge = Merge(books, character, new=not arrival.id, confirmed=self.overwrite)
        role = arrival.role or character.role
        if role != character.role and merge.overwrites("Role", character.role, role):
            merge.character = replace(character, role=role)
            books.put(merge.character)
        if arrival.notes and not arrival.notes.items() <= notes_on(books, character).items():
            put_notes(books, character, arrival.notes)
        importer = importer_of(books.system.name)
        if arrival.sheet is not None:
            importer.settle(books, merge.character, convert(arrival.sheet, importer.sheet), merge)
        for account in importer.accounts:
            if rows := [past for past in arrival.history if past.purse == account.purse]:
                # A sheet that comes with its history has counted it.
                History(merge, account).write(rows, self.balances if arrival.sheet is None else "keep")
        return merge
