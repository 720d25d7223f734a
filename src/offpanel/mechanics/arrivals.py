"""What an import comes to: characters, already read from their file, joining the books or meeting themselves."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.amounts import Amount, exact
from offpanel.core.codec import convert
from offpanel.core.commands import Action
from offpanel.core.draft import AnyDraft
from offpanel.core.records import Character, Role, Status
from offpanel.core.reports import Receipt
from offpanel.core.text import figure
from offpanel.mechanics.characters import introduce, notes_on, put_notes

MOST_IN_PLAY = 20


class Arrival(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One character, as a file has them. It is part of the file format, and so is each game's sheet."""

    name: str
    id: str = ""
    """Who they already are in the books, if anyone."""
    role: Role | None = None
    status: Status = "active"
    sheet: Any = None
    notes: dict[str, str] = {}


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
        self.warnings: list[str] = []

    def overwrites(self, what: str, held: object, offered: object) -> bool:
        """Whether the file's value may replace one that came from play. If not, the user is told."""
        if held != offered and not (self.new or self.confirmed):
            self.kept.append(Kept(self.character.name, what, str(held), str(offered)))
            return False
        return True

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

    def decide(self, books: AnyDraft) -> Arrived:
        return Arrived(merges=[self._settle(books, arrival) for arrival in self.arrivals])

    def _settle(self, books: AnyDraft, arrival: Arrival) -> Merge:
        from offpanel.mechanics.importer import importer_of

        if arrival.id:
            character = books.character(arrival.id)
            books.tell(f"{character.name} is imported again", character)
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
        importer.settle(books, merge.character, convert(arrival.sheet, importer.sheet), merge)
        return merge
