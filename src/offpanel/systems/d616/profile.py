"""A character, as `show` gives them."""

from collections.abc import Iterator

from offpanel.core import reports
from offpanel.core.blocks import Block, Table, Text
from offpanel.core.records import Character
from offpanel.core.text import figure
from offpanel.mechanics.characters import identity
from offpanel.systems.d616.derived import Derived, derive
from offpanel.systems.d616.dice import luck
from offpanel.systems.d616.rolls import Roll
from offpanel.systems.d616.rules import AttackAbility, D616Books
from offpanel.systems.d616.sheet import KARMA, sheet_of
from offpanel.systems.d616.vitals import conditions


class Profile(reports.Profile, frozen=True, kw_only=True):
    rank: int
    health: int
    focus: int
    current_health: int
    current_focus: int
    conditions: list[str]
    karma: int
    """What can be spent now."""
    run: int
    initiative: int
    initiative_edge: bool
    multipliers: dict[AttackAbility, int]
    derived: Derived
    """Every score, as `sheet` gives it."""

    def summary(self) -> dict[str, str]:
        return {
            "Health": f"{figure(self.current_health)} of {figure(self.health)}",
            "Focus": f"{figure(self.current_focus)} of {figure(self.focus)}",
            "Karma": figure(self.karma),
        }

    def sheet(self) -> Iterator[Block]:
        yield Table((), [[label, Text(now, "strong")] for label, now in self.summary().items()])
        yield from self.derived.blocks()


def profile(books: D616Books, character: Character) -> Profile:
    derived, suffered = derive(sheet_of(books, character), books.rules), conditions(books, character)
    roll = books.get(Roll, character.id)
    waiting = [f"{luck(roll.edges)} to roll on the {roll.name}."] if roll and roll.edges else []
    return Profile(
        **identity(books, character),
        alerts=[*(f"{condition.capitalize()}." for condition in suffered), *waiting],
        rank=derived.rank,
        health=derived.health,
        focus=derived.focus,
        current_health=books.balance(character, "health"),
        current_focus=books.balance(character, "focus"),
        conditions=suffered,
        karma=books.balance(character, KARMA),
        run=derived.run,
        initiative=derived.initiative,
        initiative_edge=derived.initiative_edge,
        multipliers=derived.multipliers,
        derived=derived,
    )
