"""A character, as `show` gives them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct

from offpanel.core import reports
from offpanel.core.amounts import Amount
from offpanel.core.blocks import Block, Cell, Table, Text
from offpanel.core.records import Character
from offpanel.core.text import figure, percent, squashed
from offpanel.core.working import Step, Working
from offpanel.mechanics.characters import identity
from offpanel.mechanics.purses import statement
from offpanel.systems.newsalem.developing import worth
from offpanel.systems.newsalem.inventions import GearState, Invention, Kind, learning_test
from offpanel.systems.newsalem.odds import Need, need
from offpanel.systems.newsalem.proposals import Proposed, proposed
from offpanel.systems.newsalem.rules import DIFFICULTIES, SalemBooks
from offpanel.systems.newsalem.sheet import POINTS, RESOURCES, dollars, sheet_of, suggested_resources


class Made(Struct, frozen=True):
    """An invention on the sheet."""

    name: str
    kind: Kind
    what: str
    about: str
    share: Fraction
    state: GearState
    secure: bool
    test: Need | None
    """What each use needs, while a permanent application is new."""

    @property
    def standing(self) -> str:
        if self.kind == "gear":
            marks = [self.state] * (self.state != "working") + ["cannot be broken or taken"] * self.secure
            return "; ".join([worth(self.share), *marks])
        if self.kind != "permanent":
            return "its point is held until the outcome is known"
        test = f"each use needs {self.test} ({percent(self.test.chance)})" if self.test else "no test"
        return f"adds {self.share}; {test}"

    def row(self) -> list[Cell]:
        told = [Text(f"{self.what}: {self.standing}")]
        return [self.name, [*told, Text(self.about, "faint")] if self.about else told]


class Profile(reports.Profile, frozen=True, kw_only=True):
    level: int
    intelligence: int
    charisma: int
    knowledge: Sequence[str]
    powers: dict[str, Working]
    """Each super-ability's strength: 1, and what its permanent applications add."""
    tests: dict[str, list[Need]]
    """What each characteristic needs at each difficulty."""
    inventions: list[Made]
    proposals: list[Proposed]
    gimmick: str
    age: int | None
    inventing_points: Amount
    points_working: Working
    resources: int
    resources_working: Working
    suggested_resources: Working | None

    @property
    def strengths(self) -> list[str]:
        return [
            power if strength.total == 1 else f"{power}, at {figure(strength.total)} times its strength"
            for power, strength in self.powers.items()
        ]

    def summary(self) -> dict[str, str]:
        return {
            "Level": str(self.level),
            "Inventing Points": figure(self.inventing_points),
            "Resources": dollars(self.resources),
        }

    def sheet(self) -> Iterator[Block]:
        facts: dict[str, Cell] = {
            "Level": str(self.level),
            "Intelligence": str(self.intelligence),
            "Charisma": str(self.charisma),
            "Inventing Points": [
                Text(figure(self.inventing_points), "strong"),
                Text(str(self.points_working), "faint"),
            ],
            "Resources": [
                Text(dollars(self.resources), "strong"),
                Text(str(self.resources_working), "faint"),
            ],
            "Age": str(self.age or ""),
            "Gimmick": self.gimmick,
            "Knowledge areas": ", ".join(self.knowledge),
            "Super-abilities": [Text(power) for power in self.strengths],
        }
        yield Table((), [[label, cell] for label, cell in facts.items() if cell])
        rows = [
            [name.title(), *(f"{n} ({percent(n.chance)})" for n in needs)]
            for name, needs in self.tests.items()
        ]
        yield Table(["Tests", *(difficulty.title() for difficulty in DIFFICULTIES)], rows)
        if self.inventions:
            yield Table((), [made.row() for made in self.inventions], "Inventions")


def _strength(power: str, inventions: list[Invention]) -> Working:
    applied = [made for made in inventions if made.share and squashed(made.idea.power) == squashed(power)]
    return Working([Step(power, 1), *(Step(made.name, made.share) for made in applied)])


def _made(books: SalemBooks, made: Invention) -> Made:
    idea, test = made.idea, learning_test(books, made)
    return Made(made.name, idea.kind, str(idea), idea.about, made.share, made.state, made.secure, test)


def profile(books: SalemBooks, character: Character) -> Profile:
    sheet, inventions = sheet_of(books, character), books.all(Invention, character)
    proposals = proposed(books, character)
    waiting = f"{proposals[0].name} waits" if len(proposals) == 1 else f"{len(proposals)} ideas wait"
    scores = {"intelligence": sheet.intelligence, "charisma": sheet.charisma}
    return Profile(
        **identity(books, character),
        alerts=[f"{waiting} for the game master's approval."] * bool(proposals),
        level=sheet.level,
        intelligence=sheet.intelligence,
        charisma=sheet.charisma,
        knowledge=sheet.knowledge,
        powers={power: _strength(power, inventions) for power in sheet.powers},
        tests={name: [need(score, d, books.rules) for d in DIFFICULTIES] for name, score in scores.items()},
        inventions=[_made(books, made) for made in inventions],
        proposals=proposals,
        gimmick=sheet.gimmick,
        age=sheet.age,
        inventing_points=books.exact_balance(character, POINTS),
        points_working=statement(books, character, POINTS),
        resources=books.balance(character, RESOURCES),
        resources_working=statement(books, character, RESOURCES),
        suggested_resources=suggested_resources(sheet),
    )
