"""Earning XP, and spending it."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from offpanel.core.commands import Action, Who
from offpanel.core.params import Arg
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import because, figure
from offpanel.mechanics.characters import Actor
from offpanel.systems.hero.heroes import MOST_XP, Reason, heroes_in
from offpanel.systems.hero.rules import HeroBooks, HeroDraft, PoolName
from offpanel.systems.hero.sheet import POOLS, XP, sheet_of


def award_xp(books: HeroDraft, heroes: Sequence[Character], xp: int, reason: str) -> None:
    for hero in heroes:
        books.tell(f"{hero.name} earns {figure(xp)} XP{because(reason)}", hero)
        books.post(hero, XP, xp, "earned")


class AwardXp(Action[Receipt], frozen=True, tag="xp"):
    """Award XP to each of some characters, or to each member of a party. Their pools grow with it.

    Example: xp Tamsin Bram 3 --reason "the drowned library"
    """

    heroes: Annotated[Sequence[str], Arg("Characters or parties", names=Character)]
    xp: Annotated[int, Arg("The XP for each", least=1, most=MOST_XP)]
    reason: Reason = ""

    def decide(self, books: HeroDraft) -> Receipt:
        award_xp(books, heroes_in(books, self.heroes), self.xp, self.reason)
        return DONE


class SpendXp(Action[Receipt], frozen=True, tag="spend-xp"):
    """Spend XP on something outside these books, such as a skill. Pools stay as they are.

    Example: spend-xp Tamsin 3 --reason Riding
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    cp: Annotated[int, Arg("How many CP", least=1, most=MOST_XP)]
    reason: Reason = ""

    def decide(self, books: HeroDraft) -> Receipt:
        hero = books.character(self.hero)
        books.tell(f"{hero.name} spends {figure(self.cp)} CP{because(self.reason)}", hero)
        books.post(hero, XP, -check_unspent(books, hero, self.cp), "spent")
        return DONE


class Grow(Action[Receipt], frozen=True, tag="grow"):
    """Put CP from unspent XP into a pool.

    Example: grow Tamsin equipment 2
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    pool: Annotated[PoolName, Arg("Which pool")]
    cp: Annotated[int, Arg("How many CP", least=1, most=MOST_XP)] = 1

    def decide(self, books: HeroDraft) -> Receipt:
        hero = books.character(self.hero)
        points = check_unspent(books, hero, self.cp) * books.rules.pools.growth(self.pool).per_cp
        books.tell(
            f"{hero.name}'s {POOLS[self.pool]} pool grows by {points:,} points, for {self.cp:,} CP", hero
        )
        books.move(hero, hero, XP, self.cp, to=self.pool)
        return DONE


def check_unspent(books: HeroBooks, hero: Character, cp: int) -> int:
    sheet_of(books, hero)
    if (unspent := books.balance(hero, XP)) < cp:
        raise Refusal(
            f"That takes {cp:,} CP, and {hero.name} has {unspent:,} XP unspent: {cp - unspent:,} too few."
        )
    return cp
