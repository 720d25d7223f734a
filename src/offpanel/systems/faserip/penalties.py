"""Losing Karma."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from offpanel.core.commands import Action
from offpanel.core.params import Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import because, counted, figure
from offpanel.core.working import Step, Working
from offpanel.systems.faserip.awards import Heroes, Reason, crime, crime_names, heroes_among
from offpanel.systems.faserip.karma import pool_of
from offpanel.systems.faserip.rules import FaseripDraft, Rules
from offpanel.systems.faserip.sheet import FUND, KARMA

DEATHS = {
    "noble": "a noble death",
    "mysterious": "a mysterious death",
    "self-destruction": "a self-destruction",
}


class Penalty(Action[Receipt], frozen=True, tag="penalty"):
    """Take Karma away. Each hero named loses the whole amount, and stops at 0.

    Example: penalty Volt --defeat public --areas 2
    Example: penalty Anvil --kill
    """

    heroes: Heroes
    commit: Annotated[Sequence[str], Opt("A crime that they committed", choices=crime_names)] = ()
    permit: Annotated[Sequence[str], Opt("A crime that they let happen", choices=crime_names)] = ()
    defeat: Annotated[Literal["private", "public"] | None, Opt("They were beaten")] = None
    areas: Annotated[int, Opt("Areas of property destroyed")] = 0
    kill: Annotated[bool, Opt("They killed, even by accident or under control")] = False
    death: Annotated[
        Literal["noble", "mysterious", "self-destruction"] | None, Opt("A death that they did not cause")
    ] = None
    missed: Annotated[int, Opt("Commitments broken or missed")] = 0
    left_early: Annotated[int, Opt("Commitments left early")] = 0
    karma: Annotated[int, Opt("Any other amount")] = 0
    reason: Reason = ""

    def decide(self, books: FaseripDraft) -> Receipt:
        loss = Working(list(self._losses(books.rules)))
        if not loss.steps and not self.kill:
            raise Refusal("Say what the penalty is for, such as --defeat public or --karma 10.")
        for hero in heroes_among(books, self.heroes):
            pool = pool_of(books, hero) if books.rules.penalties.reach_pool else None
            if self.kill:
                self._wipe(books, hero, pool)
            else:
                self._lose(books, hero, pool, loss)
        return DONE

    def _losses(self, rules: Rules) -> Iterator[Step]:
        penalties = rules.penalties
        for name, values in (crime(word, rules) for word in self.commit):
            times = penalties.commit_times
            yield Step(f"committing {name}, {times} x {values.stop}", times * values.stop)
        for name, values in (crime(word, rules) for word in self.permit):
            yield Step(f"permitting {name}", values.arrest)
        if self.defeat:
            public = self.defeat == "public"
            yield Step(
                f"a {self.defeat} defeat", penalties.public_defeat if public else penalties.private_defeat
            )
        if self.areas:
            yield Step(f"wrecking {counted(self.areas, 'area')}", self.areas * penalties.per_area)
        if self.death:
            yield Step(DEATHS[self.death], penalties.death)
        if self.missed:
            yield Step(f"missing {counted(self.missed, 'commitment')}", self.missed * penalties.missed)
        if self.left_early:
            label = f"leaving {counted(self.left_early, 'commitment')} early"
            yield Step(label, self.left_early * penalties.left_early)
        if self.karma:
            yield Step(self.reason or "the Judge's penalty", self.karma)

    def _lose(self, books: FaseripDraft, hero: Character, pool: Character | None, loss: Working) -> None:
        own = min(loss.whole, books.balance(hero, KARMA))
        pooled = min(loss.whole - own, books.balance(pool, KARMA)) if pool else 0
        if own + pooled < loss.whole:
            loss = loss.then(Step(f"only {figure(own + pooled)} left to lose", own + pooled, "="))
        books.tell(f"{hero.name} loses Karma{because(self.reason)}", hero, working=loss)
        books.post(hero, KARMA, -own, "lost")
        if pool:
            books.post(pool, KARMA, -pooled, "lost")

    def _wipe(self, books: FaseripDraft, hero: Character, pool: Character | None) -> None:
        books.tell(f"{hero.name} has killed, and loses all Karma{because(self.reason)}", hero)
        purses = [(hero, KARMA), *[(hero, FUND)] * books.rules.penalties.kill_wipes_fund]
        for holder, purse in [*purses, (pool, KARMA)] if pool else purses:
            books.post(holder, purse, -books.balance(holder, purse), "lost")
