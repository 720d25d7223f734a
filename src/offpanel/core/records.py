"""The things that the books describe, apart from balances."""

from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

if TYPE_CHECKING:
    from offpanel.core.books import AnyBooks

Role = Literal["hero", "villain", "npc"]
Status = Literal["active", "reserve", "retired"]
CAMPAIGN = "campaign"
"""The id of a record that a campaign has only one of."""


def oldest_first(id: str) -> list[int]:
    """Sorts ids in the order in which entries made them."""
    return [int(number) for number in id.split(".")]


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="record"):
    """One thing in the books. Its tag and fields are part of the file format.

    An id is permanent and unique within its kind, and is never shown to a player. `owner` is a
    character's id and never changes; the record is hidden whenever its owner is.
    """

    id: str
    owner: str = ""
    name: str = ""

    @classmethod
    @cache
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)

    def masked(self, books: "AnyBooks") -> Self | None:
        """What a player may know of this: a copy without its secrets, or nothing."""
        return self


class Character(Record, frozen=True, kw_only=True, tag="character"):
    """Anyone with a name and purses. A team is one too, with members."""

    role: Role = "hero"
    status: Status = "active"
    members: tuple[str, ...] | None = None

    @property
    def is_team(self) -> bool:
        return self.members is not None

    @property
    def in_cast(self) -> bool:
        return self.status != "reserve"

    @property
    def hidden(self) -> bool:
        return self.role != "hero" or not self.in_cast

    def masked(self, books: "AnyBooks") -> Self | None:
        if self.hidden:
            return None
        if self.members is None:
            return self
        return replace(self, members=tuple(m for m in self.members if not books.need(Character, m).hidden))


class Clock(Record, frozen=True, kw_only=True, tag="clock"):
    start: datetime
    now: datetime


class HouseRules(Record, frozen=True, kw_only=True, tag="house rules"):
    overlay: str
    """The settings that differ from the system's own, as JSON."""
