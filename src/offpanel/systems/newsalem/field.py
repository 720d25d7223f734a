"""Inventions in the field: using them, how one use came out, and gear that is broken or taken."""

from fractions import Fraction
from typing import Annotated, ClassVar, Literal

from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.dice import Typed
from offpanel.core.params import Arg, Opt
from offpanel.core.refusal import Refusal, unknown
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import because, folded, percent
from offpanel.mechanics.characters import Actor
from offpanel.systems.newsalem.inventions import (
    KINDS,
    GearState,
    Invention,
    Tested,
    check_one_use,
    conclude,
    learning_test,
    pay,
    roll_test,
)
from offpanel.systems.newsalem.rules import SalemDraft

OUTCOMES = {"succeeded": True, "failed": False}
SAID_OTHERWISE = {"worked": True, "success": True, "failure": False}
Fate = Literal["broken", "taken", "repaired", "recovered", "secure", "insecure", "discarded"]
CHANGES: dict[Fate, tuple[GearState, GearState]] = {
    "broken": ("working", "broken"),
    "taken": ("working", "taken"),
    "repaired": ("broken", "working"),
    "recovered": ("taken", "working"),
}
"""The state that gear must be in, and the one that it ends in."""


class Outcome(Action[Receipt], frozen=True, tag="outcome"):
    """Record how a one-use application or one-shot invention came out. If it failed, the point comes back.

    Example: outcome "Net gun" failed
    """

    invention: Annotated[str, Arg("What was tried", names=Invention)]
    result: Annotated[str, Arg("succeeded or failed", choices=lambda rules: OUTCOMES)]

    def decide(self, books: SalemDraft) -> Receipt:
        invention = books.need(Invention, self.invention)
        check_one_use(invention)
        success = (OUTCOMES | SAID_OTHERWISE).get(folded(self.result))
        if success is None:
            raise unknown("outcome", self.result, OUTCOMES)
        conclude(books, invention, success=success)
        return DONE


class Use(Action[Tested], frozen=True, tag="use"):
    """Use a permanent application or gear. Only an application from this level takes a test.

    Example: use Vera "Smoke doubles" --dice 52
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    invention: Annotated[str, Arg("The application or gear", names=Invention, of="hero")]
    dice: Annotated[Typed, Opt("The d100, if it was rolled at the table")] = None

    def decide(self, books: SalemDraft) -> Tested:
        hero, made = books.character(self.hero), books.need(Invention, self.invention)
        if made.for_one_use:
            raise Refusal(
                f"{made.name} is for one use. Name it in a test or a special attack, or record its `outcome`."
            )
        if made.state != "working":
            raise Refusal(f"{made.name} is {made.state}. The game master can set it right with `gear`.")
        test = learning_test(books, made)
        if test is None:
            if self.dice is not None:
                books.warn(f"{made.name} takes no test, so the die is left out.")
            books.tell(f"{hero.name} uses {made.name}, which works with no test", hero)
            return Tested(success=True, dice=[], chance=Fraction(1))
        rolled = roll_test(books, test, self.dice)
        result = "it works" if rolled.success else "the effect is weakened, but the action is not lost"
        needing = f"needing {test} ({percent(test.chance)})"
        books.tell(f"{hero.name} uses {made.name}, {needing}, and rolls {rolled.dice[0]}: {result}", hero)
        return rolled


class Gear(Action[Receipt], frozen=True, tag="gear"):
    """Record what becomes of gear. It keeps its strength; secure gear cannot be broken or taken.

    Example: gear Grapnel taken --reason "left on the clock tower"
    Example: gear Grapnel repaired --cost 40
    """

    gear: Annotated[str, Arg("The gear", names=Invention)]
    fate: Annotated[Fate, Arg("What it is now")]
    cost: Annotated[int, Opt("The Resources that this takes, in dollars")] = 0
    reason: Annotated[str, Opt("Why, for the log")] = ""

    def decide(self, books: SalemDraft) -> Receipt:
        gear = books.need(Invention, self.gear)
        hero = books.character(gear.owner)
        if gear.idea.kind != "gear":
            raise Refusal(f"{gear.name} is a {KINDS[gear.idea.kind]}, not gear.")
        books.tell(f"{hero.name}'s {gear.name} is {self.fate}{because(self.reason)}", hero)
        if self.fate == "discarded":
            books.remove(gear)
        else:
            books.put(self._changed(gear))
        pay(books, hero, self.cost)
        return DONE

    def _changed(self, gear: Invention) -> Invention:
        if self.fate not in CHANGES:
            if gear.secure == (self.fate == "secure"):
                raise Refusal(f"{gear.name} is already {self.fate}.")
            return replace(gear, secure=not gear.secure)
        before, after = CHANGES[self.fate]
        if gear.state != before:
            fates = [fate for fate, (start, _) in CHANGES.items() if start == gear.state]
            raise Refusal(f"{gear.name} is {gear.state}, so it can only be {' or '.join(fates)}.")
        if gear.secure and after != "working":
            raise Refusal(f"{gear.name} is secure, so it cannot be {self.fate}. Mark it insecure first.")
        return replace(gear, state=after)
