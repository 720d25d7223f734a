"""A character, as `show` gives them."""

from collections.abc import Iterator, Sequence

from offpanel.core import reports
from offpanel.core.amounts import Amount
from offpanel.core.blocks import Block, Cell, Table, Text
from offpanel.core.records import Character
from offpanel.core.text import figure
from offpanel.core.working import Working
from offpanel.mechanics.characters import identity
from offpanel.mechanics.purses import statement
from offpanel.systems.newsalem.rules import SalemBooks
from offpanel.systems.newsalem.sheet import POINTS, RESOURCES, dollars, sheet_of, suggested_resources


class Profile(reports.Profile, frozen=True, kw_only=True):
    level: int
    intelligence: int
    charisma: int
    knowledge: Sequence[str]
    gimmick: str
    age: int | None
    inventing_points: Amount
    points_working: Working
    resources: int
    resources_working: Working
    suggested_resources: Working | None

    def summary(self) -> dict[str, str]:
        return {
            "Level": str(self.level),
            "Intelligence": str(self.intelligence),
            "Charisma": str(self.charisma),
            "Inventing Points": figure(self.inventing_points),
            "Resources": dollars(self.resources),
        }

    def sheet(self) -> Iterator[Block]:
        facts: dict[str, Cell] = {
            **self.summary(),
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
        }
        yield Table((), [[label, cell] for label, cell in facts.items() if cell])


def profile(books: SalemBooks, character: Character) -> Profile:
    sheet = sheet_of(books, character)
    return Profile(
        **identity(books, character),
        level=sheet.level,
        intelligence=sheet.intelligence,
        charisma=sheet.charisma,
        knowledge=sheet.knowledge,
        gimmick=sheet.gimmick,
        age=sheet.age,
        inventing_points=books.exact_balance(character, POINTS),
        points_working=statement(books, character, POINTS),
        resources=books.balance(character, RESOURCES),
        resources_working=statement(books, character, RESOURCES),
        suggested_resources=suggested_resources(sheet),
    )
