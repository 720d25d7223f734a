"""Adding characters, changing their sheets, levels and Resources."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from offpanel.core.commands import Action
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal, choose
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import because, listed, squashed
from offpanel.mechanics.characters import Cast, NewName, RoleOption, Someone, distinct, introduce
from offpanel.systems.newsalem.rules import SalemDraft
from offpanel.systems.newsalem.sheet import (
    MOST_AGE,
    MOST_LEVEL,
    MOST_SCORE,
    POINTS,
    RESOURCES,
    Sheet,
    dollars,
    points_for,
    sheet_of,
    suggested_resources,
)

INTELLIGENCE = Opt("The Intelligence score", least=1, most=MOST_SCORE)
CHARISMA = Opt("The Charisma score", least=1, most=MOST_SCORE)
LEVEL = Opt("The level", least=1, most=MOST_LEVEL)
Areas = Annotated[Sequence[str], Opt("A knowledge area")]
Powers = Annotated[Sequence[str], Opt("A super-ability")]
Gimmick = Annotated[str, Opt("The theme that their super-abilities share")]
Age = Annotated[int | None, Opt("Their age in years", least=1, most=MOST_AGE)]


def enrol(books: SalemDraft, character: Character, sheet: Sheet, resources: int = 0) -> None:
    """Give a newcomer their sheet, their Resources, and the Inventing Points of every level so far."""
    books.put(replace(sheet, id=character.id, owner=character.id))
    points = points_for(sheet.intelligence, sheet.level, books.rules.inventing)
    books.tell(f"{character.name}'s starting Inventing Points", character, working=points)
    books.post(character, POINTS, points.total, "opening")
    if resources:
        books.tell(f"{character.name}'s starting Resources", character)
        books.post(character, RESOURCES, resources, "opening")


def differences(old: Sheet, new: Sheet) -> list[str]:
    """What an edit changed, in words."""
    was, now = (
        {
            "Intelligence": sheet.intelligence,
            "Charisma": sheet.charisma,
            "level": sheet.level,
            "age": sheet.age,
            "the gimmick": sheet.gimmick,
        }
        for sheet in (old, new)
    )
    had, has = ([*sheet.knowledge, *sheet.powers] for sheet in (old, new))
    return [
        *(
            f"{label} {value}" if value else f"loses {label}"
            for label, value in now.items()
            if value != was[label]
        ),
        *(f"gains {name}" for name in has if name not in had),
        *(f"loses {name}" for name in had if name not in has),
    ]


def each_once(*names: str) -> tuple[str, ...]:
    """The names in order, without blanks or second spellings."""
    first: dict[str, str] = {}
    for name in filter(None, names):
        first.setdefault(squashed(name), name)
    return tuple(first.values())


class Add(Action[Receipt], frozen=True, tag="add"):
    """Add a character, with a tenth of their Intelligence in Inventing Points for each level.

    Example: add Vera --intelligence 15 --charisma 11 --resources 500 --knowledge Chemistry --power Smoke
    """

    name: NewName
    intelligence: Annotated[int, INTELLIGENCE]
    charisma: Annotated[int, CHARISMA]
    level: Annotated[int, LEVEL] = 1
    resources: Annotated[int | None, Opt("Dollars for crime-fighting, apart from living costs")] = None
    knowledge: Areas = ()
    power: Powers = ()
    gimmick: Gimmick = ""
    age: Age = None
    role: RoleOption = "hero"

    def decide(self, books: SalemDraft) -> Receipt:
        sheet = Sheet(
            id="",
            intelligence=self.intelligence,
            charisma=self.charisma,
            level=self.level,
            knowledge=each_once(*self.knowledge),
            powers=each_once(*self.power),
            gimmick=self.gimmick,
            age=self.age,
        )
        enrol(books, introduce(books, self.name, self.role), sheet, self.resources or 0)
        if self.resources is None and (suggested := suggested_resources(sheet)):
            books.warn(
                f"{self.name} has no Resources yet. Intelligence x Charisma x age x level suggests "
                f"{dollars(suggested.whole)}, which `resources --suggested` grants."
            )
        return DONE


class Edit(Action[Receipt], frozen=True, tag="edit"):
    """Correct a sheet. Inventing Points already given stay as they are.

    Example: edit Vera --charisma 12 --knowledge "City history" --remove Chemistry
    """

    character: Someone
    intelligence: Annotated[int | None, INTELLIGENCE] = None
    charisma: Annotated[int | None, CHARISMA] = None
    level: Annotated[int | None, LEVEL] = None
    knowledge: Areas = ()
    power: Powers = ()
    gimmick: Gimmick = ""
    age: Age = None
    remove: Annotated[
        Sequence[str], Opt("A knowledge area or super-ability to take away; or gimmick, or age")
    ] = ()

    def decide(self, books: SalemDraft) -> Receipt:
        character = books.character(self.character)
        old = sheet_of(books, character)
        removable = [*old.knowledge, *old.powers, "gimmick", "age"]
        gone = {choose("knowledge area or super-ability", word, removable) for word in self.remove}
        new = replace(
            old,
            intelligence=self.intelligence or old.intelligence,
            charisma=self.charisma or old.charisma,
            level=self.level or old.level,
            knowledge=each_once(*(area for area in old.knowledge if area not in gone), *self.knowledge),
            powers=each_once(*(power for power in old.powers if power not in gone), *self.power),
            gimmick=self.gimmick or ("" if "gimmick" in gone else old.gimmick),
            age=self.age or (None if "age" in gone else old.age),
        )
        changes = differences(old, new)
        if not changes:
            raise Refusal(f"That leaves {character.name}'s sheet as it is. Give something to change.")
        books.tell(f"{character.name}'s sheet is edited: {listed(changes)}", character)
        books.put(new)
        if new.level > old.level:
            books.warn("A corrected level brings no Inventing Points. `level-up` does.")
        return DONE


class LevelUp(Action[Receipt], frozen=True, tag="level-up"):
    """Gain a level and its Inventing Points. Permanent applications then need no more tests.

    Example: level-up Vera
    Example: level-up Vera --intelligence 16
    """

    characters: Cast
    intelligence: Annotated[int | None, Opt("A new Intelligence, which counts", least=1, most=MOST_SCORE)] = (
        None
    )

    def decide(self, books: SalemDraft) -> Receipt:
        if self.intelligence and len(self.characters) > 1:
            raise Refusal("A new Intelligence is for one character. Level the others up separately.")
        for character in distinct(books, self.characters):
            old = sheet_of(books, character)
            if old.level >= MOST_LEVEL:
                raise Refusal(f"{character.name} is at level {MOST_LEVEL}, the highest that the books hold.")
            new = replace(old, level=old.level + 1, intelligence=self.intelligence or old.intelligence)
            points = points_for(new.intelligence, 1, books.rules.inventing)
            books.tell(f"{character.name} reaches level {new.level}", character, working=points)
            books.put(new)
            books.post(character, POINTS, points.total, "earned")
        return DONE


class SetResources(Action[Receipt], frozen=True, tag="resources"):
    """Set a character's Resources, add to them, or spend them on something other than inventing.

    Example: resources Vera 800
    Example: resources Vera --gain 250 --reason "a reward from the museum"
    Example: resources Vera --suggested
    """

    character: Someone
    amount: Annotated[int | None, Arg("The new balance, in dollars")] = None
    gain: Annotated[int, Opt("Dollars to add")] = 0
    spend: Annotated[int, Opt("Dollars to take")] = 0
    suggested: Annotated[bool, Opt("Set it to Intelligence x Charisma x age x level")] = False
    reason: Annotated[str, Opt("Why, for the log")] = ""

    def decide(self, books: SalemDraft) -> Receipt:
        character = books.character(self.character)
        name, why = character.name, because(self.reason)
        if sum([self.amount is not None, bool(self.gain), bool(self.spend), self.suggested]) != 1:
            raise Refusal("Give just one of these: a new balance, a gain, a sum to spend, or suggested.")
        if self.gain or self.spend:
            verb = "gains" if self.gain else "spends"
            books.tell(f"{name} {verb} {dollars(self.gain or self.spend)}{why}", character)
            books.post(character, RESOURCES, self.gain - self.spend, "earned" if self.gain else "spent")
            return DONE
        working = suggested_resources(sheet_of(books, character)) if self.suggested else None
        amount = working.whole if working else self.amount
        if amount is None:
            raise Refusal(f"The suggestion needs {name}'s age. Add it with `edit`, or give an amount.")
        books.tell(f"{name}'s Resources are set to {dollars(amount)}{why}", character, working=working)
        books.post(character, RESOURCES, amount - books.balance(character, RESOURCES), "adjusted")
        return DONE
