"""Ideas, and the things that Inventing Points make of them."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from offpanel.core.blocks import Block, Text
from offpanel.core.dice import Typed
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Receipt
from offpanel.core.text import counted, figure, folded
from offpanel.systems.newsalem.odds import Need, need
from offpanel.systems.newsalem.rules import SalemBooks, SalemDraft
from offpanel.systems.newsalem.sheet import POINTS, RESOURCES, dollars, sheet_of

Kind = Literal["puzzle", "one-use", "one-shot", "permanent", "gear"]
KINDS: dict[Kind, str] = {
    "puzzle": "solution",
    "one-use": "one-use application",
    "one-shot": "one-shot invention",
    "permanent": "permanent application",
    "gear": "gear",
}
Effect = Literal["no-test", "no-special-attack", "wider"]
EFFECTS: dict[Effect, str] = {
    "no-test": "does away with a test",
    "no-special-attack": "does away with a special attack",
    "wider": "widens the penumbra",
}
GearState = Literal["working", "broken", "taken"]


class Idea(Struct, frozen=True, omit_defaults=True):
    """What a player has in mind."""

    kind: Kind
    power: str = ""
    """The super-ability that it applies."""
    effect: Effect | None = None
    magical: bool = False
    about: str = ""

    def __str__(self) -> str:
        power = f" of {self.power}" if self.power else ""
        effect = f" that {EFFECTS[self.effect]}" if self.effect else ""
        return f"{'magical ' * self.magical}{KINDS[self.kind]}{power}{effect}"


class Proposal(Record, frozen=True, kw_only=True, tag="proposal"):
    """An idea that waits for the game master. It has cost nothing yet."""

    idea: Idea


class Invention(Record, frozen=True, kw_only=True, tag="invention"):
    """A permanent application, a piece of gear, or something for one use that awaits its outcome."""

    idea: Idea
    held: int = 0
    """The points that come back if its one use fails."""
    share: Fraction = Fraction(0)
    """How much of a super-ability it is worth."""
    level: int = 0
    """For a permanent application: the level in which it was developed."""
    state: GearState = "working"
    secure: bool = False
    """For gear: it cannot be broken or taken."""

    @property
    def for_one_use(self) -> bool:
        return self.idea.kind in ("one-use", "one-shot")


class Tested(Receipt, frozen=True, kw_only=True):
    success: bool
    dice: list[int]
    """Empty if it took no roll."""
    chance: Fraction

    def blocks(self) -> Iterator[Block]:
        yield from Receipt.blocks(self)
        if self.dice:
            yield Text("Success" if self.success else "Failure", "good" if self.success else "bad")


def roll_test(books: SalemDraft, needed: Need, typed: Typed) -> Tested:
    (die,) = books.dice.roll("test", needed.die, typed=typed)
    return Tested(success=die <= needed.under, dice=[die], chance=needed.chance)


def id_for(hero: Character, name: str) -> str:
    """An idea goes by its name, so that no retcon can turn an approval or an outcome on to another idea."""
    return f"{hero.id}/{folded(name)}"


def learning_test(books: SalemBooks, invention: Invention) -> Need | None:
    """The test that each use of a permanent application takes, until its hero has moved on a level."""
    sheet, rules = sheet_of(books, books.character(invention.owner)), books.rules
    if invention.idea.kind != "permanent" or sheet.level >= invention.level + rules.inventing.learning_levels:
        return None
    return need(sheet.charisma if invention.idea.magical else sheet.intelligence, rules.inventing.test, rules)


def check_points(books: SalemBooks, hero: Character) -> None:
    held, cost = books.exact_balance(hero, POINTS), books.rules.inventing.cost
    if held < cost:
        raise Refusal(
            f"{hero.name} has {counted(held, 'Inventing Point')}, and this takes {figure(cost)}. "
            "Each new level brings more."
        )


def pay(books: SalemDraft, hero: Character, cost: int) -> None:
    held = books.balance(hero, RESOURCES)
    if held < cost:
        raise Refusal(
            f"{hero.name} has {dollars(held)} in Resources, and this costs {dollars(cost)}. "
            "Set a lower cost, or grant more with `resources`."
        )
    books.post(hero, RESOURCES, -cost, "spent")


def check_one_use(invention: Invention) -> None:
    if not invention.for_one_use:
        raise Refusal(
            f"{invention.name} is for keeps, not for one use, so no point hangs on it. Record it with `use`."
        )


def conclude(books: SalemDraft, invention: Invention, *, success: bool) -> None:
    """Record how a one-use application or one-shot invention came out. A failure gives the point back."""
    hero = books.character(invention.owner)
    result = "works, and is used up" if success else "fails, and the point comes back"
    books.tell(f"{hero.name}'s {invention.name} {result}", hero)
    books.remove(invention)
    books.post(hero, POINTS, 0 if success else invention.held, "spent")
