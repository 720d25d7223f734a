"""The cast: naming, hiding, retiring and annotating characters."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from msgspec.structs import replace

from offpanel.core.books import AnyBooks
from offpanel.core.commands import Action, Who
from offpanel.core.draft import AnyDraft
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character, Record, Role, Status
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import folded

MOST_TOPICS = 200
Someone = Annotated[str, Arg("The character or team", names=Character)]
Actor = Annotated[str, Arg("The hero", names=Character, own=True)]
"""The hero who acts: for a player, their own."""
NewName = Annotated[str, Arg("A name that nobody in the campaign has")]
RoleOption = Annotated[Role, Opt("Players see heroes only")]
Cast = Annotated[Sequence[str], Arg("One or more characters", names=Character)]


class Notes(Record, frozen=True, kw_only=True, tag="notes"):
    """Text about a character that no rule uses. It has the character's id."""

    topics: dict[str, str]


def notes_on(books: AnyBooks, character: Character) -> dict[str, str]:
    notes = books.get(Notes, character.id)
    return notes.topics if notes else {}


def put_notes(books: AnyDraft, character: Character, topics: dict[str, str]) -> None:
    """Add or replace topics. An empty one is removed."""
    known = notes_on(books, character)
    spellings = {folded(topic): topic for topic in known}
    known |= {spellings.get(folded(topic), topic): text for topic, text in topics.items()}
    books.put(
        Notes(id=character.id, owner=character.id, topics={t: text for t, text in known.items() if text})
    )


def introduce(
    books: AnyDraft,
    name: str,
    role: Role = "hero",
    status: Status = "active",
    members: tuple[str, ...] | None = None,
) -> Character:
    """Put a new character or team in the books, on a line of its own."""
    _check_free(books, name)
    character = Character(id=books.new_id(), name=name, role=role, status=status, members=members)
    joins = (
        "is formed" if character.is_team else "joins the reserve" if status == "reserve" else "joins the cast"
    )
    books.tell(f"{name} {joins}")
    books.put(character)
    return character


def _check_free(books: AnyBooks, name: str, but: str = "") -> None:
    for other in books.named(Character, name):
        if other.id != but:
            raise Refusal(f"There is already someone called {other.name}. Choose another name.")


def distinct(books: AnyBooks, ids: Sequence[str]) -> list[Character]:
    """The characters with these ids. Naming one twice is a slip that would skew a split."""
    found: dict[str, Character] = {}
    for id in ids:
        if id in found:
            raise Refusal(f"{found[id].name} is named twice. Name each character once.")
        found[id] = books.character(id)
    return list(found.values())


def identity(books: AnyBooks, character: Character) -> dict[str, Any]:
    """The fields that every system's Profile starts with."""
    members = character.members
    return {
        "name": character.name,
        "role": character.role,
        "status": character.status,
        "members": None if members is None else [books.name(member) for member in members],
        "notes": notes_on(books, character),
    }


class Rename(Action[Receipt], frozen=True, tag="rename"):
    """Give a character or team a new name. Their history stays theirs.

    Example: rename Volt Livewire
    """

    character: Someone
    name: NewName

    def decide(self, books: AnyDraft) -> Receipt:
        character = books.character(self.character)
        _check_free(books, self.name, but=character.id)
        books.tell(f"{character.name} is now called {self.name}")
        books.put(replace(character, name=self.name))
        return DONE


class Mark(Action[Receipt], frozen=True, tag="mark"):
    """Mark a character as a hero, a villain or another non-player character.

    Players see heroes only. A character who becomes a hero brings their whole history into view.

    Example: mark Anvil villain
    """

    character: Someone
    role: Annotated[Role, Arg("What they are from now on")]

    def decide(self, books: AnyDraft) -> Receipt:
        character = books.character(self.character)
        role = "non-player character" if self.role == "npc" else self.role
        if character.role == self.role:
            raise Refusal(f"{character.name} is already a {role}.")
        books.tell(f"{character.name} is now a {role}")
        books.put(replace(character, role=self.role))
        return DONE


class _SetStatus(Action[Receipt], frozen=True):
    status: ClassVar[Status]
    state: ClassVar[str]
    characters: Cast

    def decide(self, books: AnyDraft) -> Receipt:
        for character in distinct(books, self.characters):
            if character.status == self.status:
                raise Refusal(f"{character.name} is already {self.state}.")
            books.tell(f"{character.name} is now {self.state}")
            books.put(replace(character, status=self.status))
        return DONE


class BringIn(_SetStatus, frozen=True, tag="bring-in"):
    """Bring characters into play, from the reserve or from retirement.

    Example: bring-in Volt Sage
    """

    status = "active"
    state = "in play"


class Reserve(_SetStatus, frozen=True, tag="reserve"):
    """Take characters off the table. Players no longer see them, and the calendar passes them by.

    Example: reserve Anvil
    """

    status = "reserve"
    state = "in reserve"


class Retire(_SetStatus, frozen=True, tag="retire"):
    """Retire characters. Their history stays in view, and the calendar passes them by.

    Example: retire Anvil
    """

    status = "retired"
    state = "retired"


class Annotate(Action[Receipt], frozen=True, tag="annotate"):
    """Write a note on a character's sheet, which everyone who sees the character can read.

    Example: annotate Volt Identity "Dana Reyes, electrician"
    """

    who: ClassVar[Who] = "player"
    character: Annotated[str, Arg("Whose sheet", names=Character, own=True)]
    topic: Annotated[str, Arg("What the note is about")]
    text: Annotated[str, Arg("The note; leave it out to remove the topic", prose=True)] = ""

    def decide(self, books: AnyDraft) -> Receipt:
        character = books.character(self.character)
        topics = set(map(folded, notes_on(books, character)))
        if self.text and len(topics) >= MOST_TOPICS and folded(self.topic) not in topics:
            raise Refusal(f"A sheet holds at most {MOST_TOPICS} notes. Add this to one of them.")
        books.tell(f"{character.name}'s note on {self.topic} is {'written' if self.text else 'removed'}")
        put_notes(books, character, {self.topic: self.text})
        return DONE
