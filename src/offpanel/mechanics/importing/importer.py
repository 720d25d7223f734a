"""All that an import knows about a game. Each game offers an IMPORTER, in its `importing` module."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from msgspec import Struct

from offpanel.core.amounts import Amount
from offpanel.core.books import AnyBooks
from offpanel.core.draft import AnyDraft
from offpanel.core.records import Character
from offpanel.mechanics.importing.arrivals import Merge
from offpanel.mechanics.importing.harvest import Found, Harvest

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

SheetT = TypeVar("SheetT", bound=Struct)


class Column(Struct, frozen=True):
    """A column of a roster."""

    title: str
    also: tuple[str, ...] = ()
    """Other headings that mean it, best first."""
    required: bool = False
    example: str = ""
    """Its cell in the template's one row."""
    fractions: bool = False


class Roster(Struct, frozen=True):
    """A game's characters as a spreadsheet. Name, Role and Status are everyone's; other columns are notes."""

    columns: Sequence[Column]
    read: Callable[[Mapping[str, str], Found, Any], None]
    """Given a row's filled cells by title, and the rules."""
    write: Callable[[Any], Mapping[str, object]]
    """A profile's cells by title."""
    derived: tuple[str, ...] = ()
    """The titles that `write` adds to `columns`, and that an import passes over."""


class Account(Struct, frozen=True):
    """A purse that a group may have kept a log of."""

    purse: str
    words: tuple[str, ...] = ()
    """What else a heading, a title or a file's name may call it."""
    usual: Callable[[AnyBooks, Character], Amount] = lambda books, character: 0
    """What the rules start a character with, which no log has counted."""
    lifetime: bool = False
    """True if the rules go by all that was ever earned, so a history that is already counted must not add to that."""


class Foundry(Struct, frozen=True):
    """A game's Foundry VTT actors."""

    systems: tuple[str, ...]
    """Its ids in Foundry."""
    ability: str
    """A key of `system.abilities` that tells it from other games, for a file that names no system."""
    read: Callable[[Any, Found, Any], None]
    """Given the actor's JSON, and the rules."""


class Xml(Struct, frozen=True):
    """The XML that a game's character builder saves."""

    title: str
    roots: tuple[str, ...]
    read: Callable[["Element", Harvest], None]


class Importer(Struct, Generic[SheetT], frozen=True, kw_only=True):
    sheet: type[SheetT]
    """What the readers make of one character. It is stored in the journal, so it holds no path or float."""
    settle: Callable[[AnyDraft, Character, SheetT, Merge], None]
    """Write a sheet into the books. It is decided again by undo, so the readers should do the refusing."""
    roster: Roster | None = None
    foundry: Foundry | None = None
    xml: Xml | None = None
    text: Callable[[str, Harvest], None] | None = None
    """Finds stat blocks in plain text."""
    accounts: Sequence[Account] = ()


@cache
def importer_of(system: str) -> Importer[Any]:
    """It is found by name and loaded late, so that no other command pays for it."""
    return cast("Importer[Any]", import_module(f"offpanel.systems.{system}.importing").IMPORTER)
