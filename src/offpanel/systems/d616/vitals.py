"""Current Health and Focus, and the conditions that they bring."""

from typing import Annotated, ClassVar

from offpanel.core.commands import Action, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import because, figure
from offpanel.mechanics.characters import Actor, Someone
from offpanel.systems.d616 import scores
from offpanel.systems.d616.rules import VITALS, D616Books, D616Draft, Vital
from offpanel.systems.d616.sheet import sheet_of

CONDITIONS: dict[Vital, tuple[str, str]] = {
    "health": ("unconscious", "killed"),
    "focus": ("demoralized", "shattered"),
}
"""Below 1, and at minus the maximum."""
Reason = Annotated[str, Opt("Why, for the log")]


def full(books: D616Books, character: Character, vital: Vital) -> int:
    return scores.maximum(sheet_of(books, character), vital, books.rules).whole


def missing(books: D616Books, character: Character, vital: Vital) -> int:
    return max(0, full(books, character, vital) - books.balance(character, vital))


def condition(books: D616Books, character: Character, vital: Vital) -> str:
    held = books.balance(character, vital)
    down, out = CONDITIONS[vital]
    return "" if held >= 1 else out if held <= -full(books, character, vital) else down


def conditions(books: D616Books, character: Character) -> list[str]:
    return [found for vital in VITALS if (found := condition(books, character, vital))]


def shift(books: D616Draft, character: Character, vital: Vital, amount: int) -> int:
    """Change Health or Focus, no further than the maximum either way, and return the change made."""
    before = condition(books, character, vital)
    to_lose = max(0, books.balance(character, vital) + full(books, character, vital))
    change = min(max(amount, -to_lose), missing(books, character, vital))
    books.post(character, vital, change, "earned" if change > 0 else "lost")
    after = condition(books, character, vital)
    if after != before:
        books.tell(f"{character.name} is {after or f'no longer {before}'}", character)
    return change


class Hurt(Action[Receipt], frozen=True, tag="hurt"):
    """Take points off Health or Focus: damage from outside a recorded attack, or the cost of a power.

    Example: hurt Spark 12 --reason "a falling girder"
    Example: hurt Spark 5 --focus
    """

    who: ClassVar[Who] = "player"
    follows_roll: ClassVar[bool] = True  # Paying for a power leaves the roll that it went into open.
    hero: Actor
    points: Annotated[int, Arg("How many, after any damage reduction", least=1)]
    focus: Annotated[bool, Opt("From Focus, not Health")] = False
    reason: Reason = ""

    def decide(self, books: D616Draft) -> Receipt:
        hero = books.character(self.hero)
        vital: Vital = "focus" if self.focus else "health"
        if condition(books, hero, vital) == CONDITIONS[vital][1]:
            raise Refusal(f"{hero.name} is {CONDITIONS[vital][1]}, and has no more {vital.title()} to lose.")
        books.tell(f"{hero.name} loses {figure(self.points)} {vital.title()}{because(self.reason)}", hero)
        shift(books, hero, vital, -self.points)
        return DONE


class Heal(Action[Receipt], frozen=True, tag="heal"):
    """Restore Health or Focus, up to the maximum. Only this or `adjust` brings back the killed.

    Example: heal Spark 20 --reason "first aid"
    Example: heal Spark --focus
    """

    character: Someone
    points: Annotated[int | None, Arg("How many, if not all that is missing", least=1)] = None
    focus: Annotated[bool, Opt("To Focus, not Health")] = False
    reason: Reason = ""

    def decide(self, books: D616Draft) -> Receipt:
        character = books.character(self.character)
        vital: Vital = "focus" if self.focus else "health"
        short = missing(books, character, vital)
        if not short:
            raise Refusal(f"{character.name} is already at full {vital.title()}.")
        points = min(self.points or short, short)
        books.tell(
            f"{character.name} regains {figure(points)} {vital.title()}{because(self.reason)}", character
        )
        shift(books, character, vital, points)
        return DONE
