"""Two-step rolls: the die is saved first, and what is done about it is an entry of its own."""

from typing import ClassVar, Self, TypeVar

from msgspec.structs import replace

from offpanel.core.books import AnyBooks
from offpanel.core.commands import Action, ReceiptT, Who
from offpanel.core.records import Record
from offpanel.core.refusal import Refusal
from offpanel.mechanics.characters import Actor


class OpenRoll(Record, frozen=True, kw_only=True):
    """A hero's latest roll, until it stands. It has the hero's id."""

    serial: str
    """Which roll this is, for the entries that follow it up."""


RollT = TypeVar("RollT", bound=OpenRoll)


class _Pinned(Action[ReceiptT], frozen=True, kw_only=True):
    roll: str = ""


class FollowUp(_Pinned[ReceiptT], frozen=True):
    """An action on a hero's open roll. It names that roll, so a replay cannot move it to another."""

    who: ClassVar[Who] = "player"
    follows_roll: ClassVar[bool] = True
    hero: Actor

    def prepare(self, books: AnyBooks) -> Self:
        kind = books.system.open_roll
        assert kind and issubclass(kind, OpenRoll)
        return replace(self, roll=self.open_roll(books, kind).serial)

    def open_roll(self, books: AnyBooks, kind: type[RollT]) -> RollT:
        roll = books.get(kind, self.hero)
        if roll is None or self.roll not in ("", roll.serial):
            raise Refusal(
                f"{books.name(self.hero)} has no open roll. A roll stands once its hero acts again or time passes."
            )
        return roll
