"""How an open roll stands, and what can still be done about it."""

from collections.abc import Iterator
from typing import Annotated

from offpanel.core.blocks import Block, Text, Tone
from offpanel.core.books import AnyBooks
from offpanel.core.commands import Query
from offpanel.core.params import Arg
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Receipt
from offpanel.core.text import figure, signed
from offpanel.core.working import Working
from offpanel.systems.d616 import dice as d
from offpanel.systems.d616.advice import Advice, advise
from offpanel.systems.d616.rolls import Purpose, Roll
from offpanel.systems.d616.rules import D616Books
from offpanel.systems.d616.sheet import KARMA


class Rolled(Receipt, frozen=True, kw_only=True):
    name: str
    rolled: str
    purpose: Purpose
    dice: list[str]
    bonus: int
    total: int
    target: int | None
    against: str | None
    success: bool | None
    """None while there is trouble to roll, or no target number."""
    fantastic: bool
    verdict: str
    edges: int
    troubles: int
    damage: int | None
    """For an attack. Without a target number, it is what a hit would do."""
    recovered: int | None
    working: Working | None
    can_buy_edge: bool
    advice: Advice | None
    """None once nothing more can be done."""

    @property
    def tone(self) -> Tone:
        return "strong" if self.success is None else "good" if self.success else "bad"

    @property
    def consequence(self) -> str:
        if self.damage is None or self.working is None:
            return ""
        hit = " if it hits" if self.success is None else ""
        reduction = "" if self.against else ", before any reduction"
        return f"{figure(self.damage)} damage{hit}{reduction}"

    def blocks(self) -> Iterator[Block]:
        yield from Receipt.blocks(self)
        if not self.lines:
            against = "" if self.target is None else f" against {self.target}"
            sums = f"{' '.join(self.dice)} {signed(self.bonus)} = {self.total}{against}"
            yield Text(
                f"{self.name}'s {self.rolled}: {sums}{', ' * bool(self.verdict)}{self.verdict}", self.tone
            )
        if self.consequence and not (self.against and self.lines):
            yield Text(f"{self.consequence} ({self.working})", self.tone)
        if self.advice and self.advice.reroll:
            yield from self.advice.blocks()
            die = f" {self.advice.reroll}" if self.edges else ""
            yield Text(f"{d.luck(self.edges - self.troubles)} to roll, with `reroll {self._typed}{die}`.")
        elif self.advice and self.advice.with_karma and self.success is False:
            yield Text(
                f"{self.advice.offer} Use `reroll {self._typed} {self.advice.with_karma.reroll} --karma`."
            )

    @property
    def _typed(self) -> str:
        return self.name if self.name.isalnum() else f'"{self.name}"'


def has_spent(roll: Roll, spender: Character, books: D616Books) -> bool:
    """Whether they have put all the Karma on this roll that the rules allow."""
    return roll.spenders.count(spender.id) >= books.rules.karma.most_per_check


def standing(books: D616Books, roll: Roll) -> Rolled:
    roller, effect = books.character(roll.owner), roll.effect(books.rules)
    amount = effect.whole if effect else None if roll.edges < 0 else 0
    can_buy = (
        roll.dice != d.ULTIMATE and not has_spent(roll, roller, books) and books.balance(roller, KARMA) > 0
    )
    open_still = roll.edges or can_buy
    return Rolled(
        name=roller.name,
        rolled=roll.name,
        purpose=roll.purpose,
        dice=d.faces(roll.dice),
        bonus=roll.bonus,
        total=roll.total,
        target=roll.needs,
        against=books.name(roll.aim.foe) if roll.aim else None,
        success=roll.success,
        fantastic=d.fantastic(roll.dice),
        verdict=roll.verdict,
        edges=max(roll.edges, 0),
        troubles=max(-roll.edges, 0),
        damage=amount if roll.purpose == "attack" else None,
        recovered=roll.posted if roll.purpose == "recovery" else None,
        working=effect,
        can_buy_edge=can_buy,
        advice=advise(roll.dice, roll.bonus, roll.needs, roll.edges, karma=can_buy) if open_still else None,
    )


class LastRoll(Query[Rolled], frozen=True, tag="last-roll"):
    """Show a character's open roll, with advice on which die to reroll.

    Example: last-roll Spark
    """

    character: Annotated[str, Arg("Whose roll", names=Character)]

    def answer(self, books: AnyBooks) -> Rolled:
        roll = books.get(Roll, self.character)
        if roll is None:
            raise Refusal(
                f"{books.name(self.character)} has no open roll. Make one with `check` or `attack`."
            )
        return standing(books, roll)
