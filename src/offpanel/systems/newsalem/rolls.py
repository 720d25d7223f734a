"""Tests and special attacks."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from offpanel.core.commands import Action, Who
from offpanel.core.dice import Typed
from offpanel.core.params import Arg, Opt
from offpanel.core.refusal import choose
from offpanel.core.text import listed, odds, percent
from offpanel.mechanics.characters import Actor
from offpanel.systems.newsalem.inventions import Invention, Tested, check_one_use, conclude, roll_test
from offpanel.systems.newsalem.odds import TO_HIT, DifficultyOption, need, special_chance
from offpanel.systems.newsalem.rules import SalemDraft
from offpanel.systems.newsalem.sheet import Characteristic, sheet_of

Using = Annotated[
    str, Opt("The one-use application or one-shot invention that this decides", names=Invention, of="hero")
]
Reason = Annotated[str, Opt("What is attempted, for the log")]


def _trial(books: SalemDraft, id: str) -> Invention | None:
    trial = books.need(Invention, id) if id else None
    if trial:
        check_one_use(trial)
    return trial


def _result(reason: str, *, success: bool) -> str:
    return ("success" if success else "failure") + (f" ({reason})" if reason else "")


class MakeTest(Action[Tested], frozen=True, tag="test"):
    """Test Intelligence or Charisma. Name a knowledge area only if the game master rules that it applies.

    Example: test Vera intelligence --difficulty hard --knowledge Chemistry
    Example: test Vera charisma --difficulty easy --dice 9 --using "Net gun"
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    characteristic: Annotated[Characteristic, Arg("What is tested")]
    difficulty: DifficultyOption = "moderate"
    knowledge: Annotated[Sequence[str], Opt("A knowledge area of theirs that covers it")] = ()
    using: Using = ""
    reason: Reason = ""
    dice: Annotated[Typed, Opt("The die, if it was rolled at the table")] = None

    def decide(self, books: SalemDraft) -> Tested:
        hero, trial = books.character(self.hero), _trial(books, self.using)
        sheet = sheet_of(books, hero)
        areas = dict.fromkeys(choose("knowledge area", area, sheet.knowledge) for area in self.knowledge)
        needed = need(sheet.score(self.characteristic), self.difficulty, books.rules, len(areas))
        rolled = roll_test(books, needed, self.dice)
        how: str = self.difficulty
        if areas:
            lowered = needed.difficulty != self.difficulty
            how += f", {'made' if lowered else 'and still'} {needed.difficulty} with {listed(areas)}"
        books.tell(
            f"{hero.name} tests {self.characteristic.title()} ({how}), needing {needed} ({percent(needed.chance)}), "
            f"and rolls {rolled.dice[0]}: {_result(self.reason, success=rolled.success)}",
            hero,
        )
        if trial:
            conclude(books, trial, success=rolled.success)
        return rolled


class SpecialAttack(Action[Tested], frozen=True, tag="special-attack"):
    """Roll a special attack: two rolls of d100 to hit, and both must succeed.

    Example: special-attack Vera --to-hit 60
    Example: special-attack Vera --to-hit 60 --dice 41,77 --using "Net gun"
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    to_hit: Annotated[int, Opt(f"{TO_HIT}, as the game master gives it", most=100)]
    using: Using = ""
    reason: Reason = ""
    dice: Annotated[Typed, Opt("Both d100s, if they were rolled at the table, like 41,77")] = None

    def decide(self, books: SalemDraft) -> Tested:
        hero, trial = books.character(self.hero), _trial(books, self.using)
        dice = books.dice.roll("to hit", 100, books.rules.special_attacks.hits, typed=self.dice)
        success, chance = max(dice) <= self.to_hit, special_chance(self.to_hit, books.rules)
        books.tell(
            f"{hero.name} makes a special attack, needing {self.to_hit} or less each time, a chance of "
            f"{odds(chance)}, and rolls {listed(map(str, dice))}: {_result(self.reason, success=success)}",
            hero,
        )
        if trial:
            conclude(books, trial, success=success)
        return Tested(success=success, dice=list(dice), chance=chance)
