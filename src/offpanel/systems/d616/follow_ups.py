"""What can be done about a roll after seeing it."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from offpanel.core.books import AnyBooks
from offpanel.core.commands import Action, Who
from offpanel.core.dice import Typed
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character, oldest_first
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.mechanics.characters import Actor
from offpanel.mechanics.rolls import FollowUp
from offpanel.systems.d616 import dice as d
from offpanel.systems.d616.checks import BuyEdge, aimed, pay_for
from offpanel.systems.d616.damage import TargetOption
from offpanel.systems.d616.rolls import Roll, apply, reroll, settle
from offpanel.systems.d616.rules import D616Draft
from offpanel.systems.d616.standing import Rolled, standing
from offpanel.systems.d616.vitals import condition

TypedDie = Annotated[Typed, Opt("The new face, if it was rolled at the table: 1 to 6, or M")]


def _cancelled(books: D616Draft, roll: Roll, typed: Typed, what: str) -> Roll:
    """A roll whose bought edge or trouble has cancelled one of the other kind."""
    if typed is not None:
        raise Refusal(f"That Karma cancels {what}, so no die is rolled. Leave the die out.")
    roller = books.character(roll.owner)
    books.tell(f"That cancels {what} on {roller.name}'s {roll.name}", roller)
    return roll


class Reroll(FollowUp[Rolled], frozen=True, tag="reroll"):
    """Use an edge on the die of your choice, or roll a trouble, which takes the best die.

    Karma buys one more edge. While there is trouble still to roll, it cancels one instead.

    Example: reroll Spark 2
    Example: reroll Spark 1 --karma --dice 5
    """

    die: Annotated[int | None, Arg("For an edge: 1, 2 (the Marvel die) or 3", least=1, most=3)] = None
    karma: BuyEdge = False
    dice: TypedDie = None
    by_player: bool = False

    def given_by_player(self) -> Self:
        return replace(self, by_player=True)

    def decide(self, books: D616Draft) -> Rolled:
        hero, roll = books.character(self.hero), self.open_roll(books, Roll)
        if roll.dice == d.ULTIMATE:
            raise Refusal(f"{hero.name} has 6 M 6, and no roll is better.")
        if condition(books, hero, "health") == "killed":
            raise Refusal(f"{hero.name} is killed, so the roll stands.")
        in_trouble = roll.edges < 0
        if self.karma:
            roll = replace(pay_for(books, roll, hero, "an edge"), edges=roll.edges + 1)
        if self.karma and in_trouble:
            roll = _cancelled(books, roll, self.dice, "a trouble")
        else:
            roll = reroll(books, roll, self._place(hero, roll), self.dice)
        roll = settle(books, roll)
        return standing(books, roll.masked(books) if self.by_player else roll)

    def _place(self, hero: Character, roll: Roll) -> int:
        if not roll.edges:
            raise Refusal(f"{hero.name}'s roll has no edge or trouble left. Only Karma buys another reroll.")
        if roll.edges < 0:
            best = d.best_die(roll.dice)
            if self.die not in (None, best + 1):
                raise Refusal(f"Trouble takes the best die, and that is the {d.DIE_NAMES[best]}.")
            return best
        if self.die is None:
            raise Refusal(
                f"Say which of {' '.join(d.faces(roll.dice))} to reroll: 1, 2 (the Marvel die) or 3."
            )
        return self.die - 1


class Stand(FollowUp[Receipt], frozen=True, tag="stand"):
    """Let a roll stand, with no more rerolls. Acting again does the same.

    Example: stand Spark
    """

    def decide(self, books: D616Draft) -> Receipt:
        hero, roll = books.character(self.hero), self.open_roll(books, Roll)
        if roll.edges < 0:
            raise Refusal(f"{hero.name} has {d.luck(roll.edges)} to roll first, with `reroll`.")
        books.tell(f"{hero.name} lets the {roll.name} stand at {roll.total}", hero)
        books.remove(roll)
        return DONE


class AimRoll(FollowUp[Rolled], frozen=True, tag="aim"):
    """Say whom an open check or attack was against. Their defence decides it, and they take any damage.

    Example: aim Spark Rustjaw
    """

    who: ClassVar[Who] = "judge"
    foe: Annotated[str, Arg("Whom it was against", names=Character)]
    target: TargetOption = None

    def decide(self, books: D616Draft) -> Rolled:
        roll = self.open_roll(books, Roll)
        if roll.purpose not in ("check", "attack"):
            raise Refusal(f"{books.name(self.hero)}'s open roll is for {roll.name}, which is against nobody.")
        if roll.aim and roll.aim.foe != self.foe:
            roll = replace(apply(books, roll, books.character(roll.aim.foe), 0), posted=0)
        if roll.edges < 0:
            roller, foe = books.character(self.hero), books.character(self.foe)
            books.tell(
                f"{roller.name}'s {roll.name} is against {foe.name}, with trouble to roll", roller, foe
            )
        return standing(books, settle(books, aimed(books, roll, self.foe, self.target)))


class Hinder(Action[Receipt], frozen=True, tag="hinder"):
    """Spend 1 Karma to put trouble on the open roll against you. It cancels an unused edge first.

    A player cannot see a villain's roll, so they can hinder one once it has done them damage. With no such
    roll, no Karma is spent.

    Example: hinder Spark
    Example: hinder Rustjaw --by Spark --dice 2
    """

    who: ClassVar[Who] = "player"
    reveals: ClassVar[bool] = True
    follows_roll: ClassVar[bool] = True
    hero: Actor
    by: Annotated[str, Opt("Whose roll, if not the latest against you", names=Character)] = ""
    dice: TypedDie = None
    roll: str = ""
    by_player: bool = False

    def given_by_player(self) -> Self:
        return replace(self, by_player=True)

    def prepare(self, books: AnyBooks) -> Self:
        latest = max(self._threats(books), key=lambda roll: oldest_first(roll.serial), default=None)
        return replace(self, roll=latest.serial if latest else "")

    def decide(self, books: D616Draft) -> Receipt:
        hero = books.character(self.hero)
        roll = next((roll for roll in self._threats(books) if roll.serial == self.roll), None)
        if roll is None:
            raise Refusal(
                f"No open {'hit on' if self.by_player else 'roll against'} {hero.name} can take trouble, "
                "so the Karma is kept. For a roll that is not in the books, spend it with `karma`."
            )
        typed, unseen = self.dice, self._unseen(roll, books)
        if roll.dice == d.ULTIMATE and not unseen:
            raise Refusal("That roll is 6 M 6, which ignores trouble. Keep the Karma.")
        if unseen and typed is not None:
            # No refusal may say which die is rerolled, or that an edge is cancelled instead.
            face = d.read_die(d.MARVEL, typed)
            typed = None if roll.edges > 0 else face
        after = _trouble(books, pay_for(books, roll, hero, "trouble on a roll against them"), typed)
        if unseen and after.amount == roll.amount:
            books.tell(f"The damage to {hero.name} stands", hero)
        return DONE

    def _threats(self, books: AnyBooks) -> Iterator[Roll]:
        for roll in books.all(Roll):
            aimed_here = roll.aim and roll.aim.foe == self.hero and self.by in ("", roll.owner)
            # All that a player knows of a hidden roll is the damage that it has done them.
            if aimed_here and (roll.posted or not self._unseen(roll, books)):
                yield roll

    def _unseen(self, roll: Roll, books: AnyBooks) -> bool:
        return self.by_player and books.character(roll.owner).hidden


def _trouble(books: D616Draft, roll: Roll, typed: Typed) -> Roll:
    if roll.dice == d.ULTIMATE:
        return settle(books, roll)
    roll = replace(roll, edges=roll.edges - 1)
    if roll.edges >= 0:
        return settle(books, _cancelled(books, roll, typed, "an edge"))
    return settle(books, reroll(books, roll, d.best_die(roll.dice), typed))
