"""All that the rest of Offpanel knows about a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, Generic

from msgspec import Struct

from offpanel.core.amounts import Amount
from offpanel.core.books import Books, RulesT
from offpanel.core.commands import AnyCommand
from offpanel.core.draft import Draft
from offpanel.core.piles import Pile
from offpanel.core.records import Character, Record
from offpanel.core.reports import Profile
from offpanel.core.rulebook import Rulebook
from offpanel.core.text import figure

Topics = Mapping[str, Sequence[type[AnyCommand]]]
"""Commands, under the headings that help and menus give them."""


class Purse(Struct, frozen=True):
    """A kind of balance that each character has."""

    label: str
    unit: str
    """What it is counted in. Only purses of one unit can trade."""
    fractions: bool = False
    overdraws: bool = False

    def say(self, amount: Amount) -> str:
        return f"{figure(amount)} {self.label}"


class Due(Struct, frozen=True):
    """A chore on the calendar. Those due at one moment run by `order`, lowest first."""

    at: datetime
    order: int
    text: str
    owner: Character | None
    run: Callable[[Draft[Any]], None]
    """It reads its records afresh, rolls no dice, and leaves itself no longer due at this moment."""


def _nothing_due(books: Books[Any]) -> Iterable[Due]:
    return ()


def _nothing_to_tidy(books: Draft[Any], character: Character) -> None:
    """For a system with no running records."""


class System(Struct, Generic[RulesT], frozen=True, kw_only=True):
    name: str
    title: str
    game_master: str
    """What the game calls the person who runs it."""
    rulebook: Rulebook[RulesT]
    purses: Mapping[str, Purse]
    commands: Topics
    profile: Callable[[Books[RulesT], Character], Profile]
    glance: Callable[[Books[RulesT], Character], Profile] | None = None
    """For the table of everyone in play: a profile without the lists that grow with a campaign."""
    piles: Sequence[Pile[Any]] = ()
    due: Callable[[Books[RulesT]], Iterable[Due]] = _nothing_due
    """The next of each chore that is due after now."""
    tidy: Callable[[Draft[RulesT], Character], None] = _nothing_to_tidy
    """Runs for each character that an action or a chore has touched."""
    open_roll: type[Record] | None = None
    """The record of a roll that can still be followed up. It has its roller's id."""

    def at_a_glance(self, books: Books[RulesT], character: Character) -> Profile:
        return (self.glance or self.profile)(books, character)


AnySystem = System[Any]
