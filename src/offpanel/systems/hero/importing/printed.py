"""A sheet as a file prints it, and what the books remember of the last one."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from offpanel.core.amounts import Amount, exact
from offpanel.core.books import AnyBooks
from offpanel.core.records import Record
from offpanel.systems.hero.items import Form, Place, Power
from offpanel.systems.hero.rules import PoolName


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An item, a spell or an ability. Its fields mean what an Item's do."""

    source_id: str
    name: str
    form: Form = "gear"
    pool: PoolName = "equipment"
    place: Place = "armory"
    part_of: str = ""
    """The source id of its framework."""
    powers: tuple[Power, ...] = ()
    count: int = 1
    price: Amount | None = None
    about: str = ""
    doubt: str = ""
    build: str = ""
    """For one in doubt, a fingerprint of how it is built."""

    def __post_init__(self) -> None:
        if self.price is not None:
            force_setattr(self, "price", exact(self.price))


class StatedPool(Struct, frozen=True, kw_only=True, omit_defaults=True):
    size: int | None = None
    cp: int | None = None


class Printed(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """None is a value that the file does not give."""

    source: Literal["roster", "character", "prefab"] = "roster"
    """A character's file lists all that they have, and a prefab only adds to it."""
    xp: int | None = None
    """All that was ever earned."""
    unspent_xp: int | None = None
    gp: int | None = None
    characteristics: dict[str, int] = {}
    skills: dict[str, int] = {}
    pools: dict[PoolName, StatedPool] = {}
    items: tuple[Entry, ...] = ()


class LastImport(Record, frozen=True, kw_only=True, tag="last import"):
    """What files last said, so that the next import can tell their changes from play's. It has its owner's id."""

    skills: tuple[str, ...] = ()
    items: tuple[Entry, ...] = ()
    prefabs: tuple[Entry, ...] = ()

    def masked(self, books: AnyBooks) -> None:
        return None
