"""Commands are declared once. The command line, the web app and the reference pages read the declaration.

A command's tag is its name. Its docstring gives a summary, any detail, and lines that start "Example: ".
An action's tag, fields and defaults are part of the file format.
"""

from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from msgspec import Struct

from offpanel.core.books import AnyBooks
from offpanel.core.draft import AnyDraft
from offpanel.core.reports import Receipt, Report

ReportT = TypeVar("ReportT", bound=Report)
ReceiptT = TypeVar("ReceiptT", bound=Receipt)
Who = Literal["judge", "player"]
"""`judge` is the game master alone, in any system. What a player may do, the game master may do too."""


class Command(
    Struct, Generic[ReportT], frozen=True, tag_field="command", omit_defaults=True, forbid_unknown_fields=True
):
    who: ClassVar[Who] = "player"

    @classmethod
    def command_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def from_values(cls, values: dict[str, Any]) -> "AnyCommand":
        """The command that a line of words or a form stands for."""
        return cls(**values)

    def given_by_player(self) -> Self:
        """The command as it stands when a player gives it, and not the game master: a proposal, say."""
        return self


class Calculator(Command[ReportT], frozen=True):
    """A question that needs rules but no campaign."""

    def calculate(self, rules: Any) -> ReportT:
        raise NotImplementedError


class Query(Command[ReportT], frozen=True):
    """A question about a campaign. It gets the reader's view, so it cannot give away a secret."""

    def answer(self, books: AnyBooks) -> ReportT:
        raise NotImplementedError


class Action(Command[ReceiptT], frozen=True):
    """Something that changes the books and becomes one entry."""

    who: ClassVar[Who] = "judge"
    reveals: ClassVar[bool] = False
    """True if it can show a player a secret. Then it has no preview, and no player may undo it."""
    follows_roll: ClassVar[bool] = False
    """True if it settles an open roll. Anything else that a hero does lets that roll stand."""

    def prepare(self, books: AnyBooks) -> Self:
        """The action as it will be stored, with anything pinned down that must not drift in a replay."""
        return self

    def decide(self, books: AnyDraft) -> ReceiptT:
        """Apply the rule, or raise a Refusal. Refuse before rolling, and never because of a secret."""
        raise NotImplementedError


AnyCommand = Command[Any]
AnyAction = Action[Any]
CommandT = TypeVar("CommandT", bound=AnyCommand)
