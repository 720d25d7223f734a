"""What is written on a character's sheet, and the two balances that go with it."""

from fractions import Fraction
from typing import Literal

from offpanel.core.records import Character, Record
from offpanel.core.system import Purse
from offpanel.core.text import figure
from offpanel.core.working import Step, Working
from offpanel.systems.newsalem.rules import Inventing, SalemBooks

POINTS, RESOURCES = "inventing-points", "resources"
PURSES = {POINTS: Purse("Inventing Points", POINTS, fractions=True), RESOURCES: Purse("Resources", "dollars")}
MOST_SCORE = 1000
MOST_LEVEL = 100
MOST_AGE = 10_000
Characteristic = Literal["intelligence", "charisma"]


class Sheet(Record, frozen=True, kw_only=True, tag="sheet"):
    """It has its character's id."""

    intelligence: int
    charisma: int
    level: int = 1
    knowledge: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    """The super-abilities."""
    gimmick: str = ""
    age: int | None = None

    def score(self, characteristic: Characteristic) -> int:
        return self.intelligence if characteristic == "intelligence" else self.charisma


def sheet_of(books: SalemBooks, character: Character) -> Sheet:
    return books.need(Sheet, character.id)


def dollars(amount: int) -> str:
    return f"${figure(amount)}"


def points_for(intelligence: int, levels: int, rules: Inventing) -> Working:
    """The Inventing Points for so many levels at one Intelligence."""
    share: Fraction = rules.per_level * intelligence
    steps = [Step(f"{rules.per_level} of Intelligence {intelligence}", share)]
    if share % 1 and not rules.keep_fractions:
        steps.append(Step("rounded down", int(share), "="))
    return Working(steps if levels == 1 else [*steps, Step("levels", levels, "x")])


def suggested_resources(sheet: Sheet) -> Working | None:
    """A figure for the game master to start from. It needs an age."""
    if sheet.age is None:
        return None
    factors = {"Charisma": sheet.charisma, "age": sheet.age, "level": sheet.level}
    return Working([Step("Intelligence", sheet.intelligence), *(Step(*f, "x") for f in factors.items())])
