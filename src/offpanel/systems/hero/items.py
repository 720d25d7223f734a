"""The things that characters own, and the adventure that decides which of them can be used."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from offpanel.core.amounts import Amount, exact
from offpanel.core.books import AnyBooks
from offpanel.core.piles import Pile
from offpanel.core.records import CAMPAIGN, Character, Record
from offpanel.core.working import Step
from offpanel.systems.hero.rules import HeroBooks, PoolName

Form = Literal["item", "gear", "spell", "flask", "potion", "scroll", "spellstone"]
"""An `item` is magic, and `gear` is not."""
Place = Literal["armory", "kit", "internalized", "own"]
"""What is `own` was bought with CP, like a skill or a perk on an imported sheet."""
State = Literal["running", "paused", "over"]
CONSUMABLES = ("potion", "scroll", "spellstone")


def _keep_exact(struct: Struct, *fields: str) -> None:
    for field in fields:
        if (amount := getattr(struct, field)) is not None:
            force_setattr(struct, field, exact(amount))


class Power(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One part of an item or a spell. A cost that nobody knows yet is None."""

    name: str = ""
    active: Amount | None = None
    real: Amount | None = None
    """Without the Independent limitation."""
    limitations: Amount | None = None
    """Their total as a positive number, if it is known."""
    kind: str = "standard"
    complex: bool = False
    dispel: int = 0
    constant: bool = False
    spell: int | None = None
    """The Active Points of the spell that a scroll or a spellstone holds."""
    working: tuple[Step, ...] = ()
    """How an import came by its costs."""

    def __post_init__(self) -> None:
        _keep_exact(self, "active", "real", "limitations")


class Study(Struct, frozen=True):
    """One character's failed tries to identify an item."""

    tries: int
    last: datetime


class Item(Record, frozen=True, kw_only=True, tag="item"):
    """Anything that a character or a party owns. With no powers it has no game effect, and costs no points."""

    form: Form = "item"
    pool: PoolName = "equipment"
    powers: tuple[Power, ...] = ()
    count: int = 1
    price: Amount | None = None
    """In gp, for one."""
    place: Place = "armory"
    about: str = ""
    verified: bool = True
    """False if an import could not be sure of the costs."""
    doubt: str = ""
    """Why not."""
    part_of: str = ""
    """The id of the item that it always goes with, as a slot does with its Multipower."""
    source_id: str = ""
    """Its id in the file that it came from."""
    doses: int = 1
    """In each flask."""
    spent: int = 0
    """Doses or castings used, and not yet replaced."""
    arcana: str = ""
    """The skill that a scroll's reader needs, if not just any Arcana."""
    found_in: str = ""
    """The serial of the adventure in which it was found, until it is settled or the next one starts."""
    free: bool = False
    """True for a consumable that was found. It costs no points, and is gone once used."""
    identified: bool = True
    true_name: str = ""
    """What it will be called once it is identified."""
    studies: dict[str, Study] = {}
    """By the id of whoever studied it."""

    def __post_init__(self) -> None:
        _keep_exact(self, "price")

    @property
    def active(self) -> Amount | None:
        return self._total(power.active for power in self.powers)

    @property
    def real(self) -> Amount | None:
        return self._total(power.real for power in self.powers)

    def _total(self, costs: Iterable[Amount | None]) -> Amount | None:
        listed = list(costs)
        if None in listed or not (listed or self.identified):
            return None
        return exact(sum(cost or 0 for cost in listed))

    @property
    def consumable(self) -> bool:
        return self.form in CONSUMABLES

    @property
    def remaining(self) -> int:
        """How many of the stack there still are. A flask outlasts its doses."""
        return self.left if self.consumable else self.count

    @property
    def has_doses(self) -> bool:
        return self.consumable or self.form == "flask"

    @property
    def innate(self) -> bool:
        """Whether it is a part of its owner, and so needs no pool and cannot change hands."""
        return self.place in ("internalized", "own")

    @property
    def left(self) -> int:
        """The doses or castings that remain."""
        return self.count * self.doses - self.spent

    def masked(self, books: AnyBooks) -> Self:
        if self.identified:
            return self
        # Built from what anyone can see, so that a new field is a secret unless it is named here.
        blank = type(self)(id=self.id, owner=self.owner, name=self.name, identified=False)
        form = self.form if self.consumable else "item"
        return replace(
            blank, form=form, count=self.count, found_in=self.found_in, free=self.free, studies=self.studies
        )


PLACED = Pile(Item, having=("place",))
"""What is in the Kit, or is a part of its owner."""
STORED = Pile(Item, lacking=("place", "part_of", "found_in"))
FINDS = Pile(Item, having=("found_in",))
PARTS = Pile(Item, having=("part_of",))
UNIDENTIFIED = Pile(Item, having=("identified",))
UNVERIFIED = Pile(Item, having=("verified",))
PILES = (PLACED, STORED, FINDS, PARTS, UNIDENTIFIED, UNVERIFIED)
"""An Armory has no limit, so everyday rules and pages read these and never all that someone owns."""


def kit_of(books: HeroBooks, hero: Character) -> list[Item]:
    return [item for item in books.pile(PLACED, hero) if item.place == "kit"]


class Filling(Record, frozen=True, kw_only=True, tag="filling"):
    """Liquid that a flask is turning into its potion. It has the flask's id."""

    since: datetime
    ready: datetime
    doses: int


class Loadout(Record, frozen=True, kw_only=True, tag="loadout"):
    """A Kit that was saved under a name."""

    items: tuple[str, ...]

    def owned(self, books: HeroBooks) -> list[Item]:
        """Those of its things that have not been sold, given away or lost."""
        return [item for id in self.items if (item := books.get(Item, id))]


class Adventure(Record, frozen=True, kw_only=True, tag="adventure"):
    """The adventure under way, or else the last one."""

    serial: str = ""
    state: State = "over"

    def is_treasure(self, item: Item) -> bool:
        """Whether an item was found in this adventure, and is not settled yet."""
        return bool(item.found_in) and item.found_in == self.serial

    def lends(self, item: Item) -> bool:
        """Whether an item is treasure that is still free to use."""
        return self.state != "over" and self.is_treasure(item)


def adventure_of(books: HeroBooks) -> Adventure:
    return books.get(Adventure, CAMPAIGN) or Adventure(id=CAMPAIGN)
