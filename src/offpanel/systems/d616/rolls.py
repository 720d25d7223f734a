"""A roll on the table: its dice, the rerolls left, and what it has done so far.

Damage and recovery are posted at once, and put right after each reroll. So the books always
follow the dice as they stand, and a roll needs no closing step.
"""

from datetime import datetime
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.books import AnyBooks
from offpanel.core.dice import Faces, Typed
from offpanel.core.records import Character, Record
from offpanel.core.text import figure, signed
from offpanel.core.working import Step, Working
from offpanel.mechanics.rolls import OpenRoll
from offpanel.systems.d616 import dice as d
from offpanel.systems.d616.damage import Blow
from offpanel.systems.d616.rules import Ability, D616Draft, Rules, Vital
from offpanel.systems.d616.vitals import shift

Purpose = Literal["check", "attack", "recovery", "initiative"]


class Aim(Struct, frozen=True):
    """Whom a roll is against. It is as secret as they are."""

    foe: str
    defence: int
    reduction: int


class Roll(OpenRoll, frozen=True, kw_only=True, tag="roll"):
    """It is named for what was rolled."""

    purpose: Purpose
    ability: Ability
    bonus: int
    target: int | None = None
    edges: int = 0
    """Still to be rolled. Trouble is negative."""
    dice: Faces = ()
    multiplier: int = 0
    """Of the Marvel die, for damage or recovery."""
    vital: Vital = "health"
    aim: Aim | None = None
    amount: int = 0
    """The damage to the foe, or the recovery, so far."""
    posted: int = 0
    """As much of that as there was room for."""
    spenders: tuple[str, ...] = ()
    """Who has spent Karma on it, once for each point."""

    def masked(self, books: AnyBooks) -> Self:
        known = replace(self, spenders=tuple(id for id in self.spenders if not books.character(id).hidden))
        hidden_foe = self.aim and books.character(self.aim.foe).hidden
        return replace(known, aim=None, amount=0, posted=0) if hidden_foe else known

    @property
    def total(self) -> int:
        return d.total(self.dice) + self.bonus

    @property
    def needs(self) -> int | None:
        return self.aim.defence if self.aim else self.target

    @property
    def success(self) -> bool | None:
        """None while it cannot be told: there is trouble to roll, or no target number."""
        if self.dice == d.ULTIMATE and self.purpose != "initiative":
            return True
        return None if self.needs is None or self.edges < 0 else d.succeeds(self.dice, self.bonus, self.needs)

    @property
    def verdict(self) -> str:
        """Such as "Fantastic success", or nothing yet."""
        result = {True: "success", False: "failure", None: ""}[self.success]
        if self.dice == d.ULTIMATE:
            return f"ultimate Fantastic {result or 'roll'}"
        return f"Fantastic {result or 'roll'}" if d.fantastic(self.dice) and self.edges >= 0 else result

    @property
    def blow(self) -> Blow | None:
        reduction = self.aim.reduction if self.aim else 0
        return Blow(self.multiplier, self.bonus, reduction) if self.purpose == "attack" else None

    def effect(self, rules: Rules) -> Working | None:
        """The damage or recovery that the dice come to, unless they fail or still face trouble."""
        if self.success is False or self.edges < 0:
            return None
        if self.blow:
            return self.blow.damage(self.dice, rules)
        return self._recovery(rules) if self.purpose == "recovery" else None

    def _recovery(self, rules: Rules) -> Working:
        die = d.marvel_value(self.dice)
        working = Working([Step(f"Marvel die {die} x rank {self.multiplier}", die * self.multiplier)])
        if rules.recovery.adds_ability:
            working = working.then(Step(self.ability.title(), self.bonus))
        if working.whole < 0:
            return working.then(Step("never negative", 0, "="))
        if d.fantastic(self.dice) and rules.recovery.fantastic > 1:
            return working.then(Step("Fantastic", rules.recovery.fantastic, "x"))
        return working


class Place(Record, frozen=True, kw_only=True, tag="initiative"):
    """A character's initiative in the fight now on. It has their id."""

    at: datetime
    """When it was rolled. The fight is over once time passes."""
    dice: Faces
    modifier: int


def throw(books: D616Draft, roll: Roll, typed: Typed, bonus: Working) -> Roll:
    """Roll the dice. Offpanel's own go through any trouble at once; the table's wait for its rerolls."""
    roller, key = books.character(roll.owner), f"{roll.purpose} {roll.owner}"
    roll = replace(roll, dice=d.roll_three(books.dice, key, typed))
    if roll.dice == d.ULTIMATE:
        roll = replace(roll, edges=0)
    rerolls = f", with {d.luck(roll.edges)}" if roll.edges else ""
    working = Working([Step(" ".join(d.faces(roll.dice)), d.total(roll.dice)), *bonus.steps])
    books.tell(f"{roller.name} rolls {roll.name}{rerolls}: {_result(books, roll)}", roller, working=working)
    while typed is None and roll.edges < 0:
        roll = reroll(books, roll, d.best_die(roll.dice), None)
    return settle(books, roll)


def reroll(books: D616Draft, roll: Roll, place: int, typed: Typed) -> Roll:
    """Use up one edge or one trouble on a die."""
    roller, trouble, old = books.character(roll.owner), roll.edges < 0, roll.dice[place]
    face = d.roll_one(books.dice, f"reroll {roll.owner} {abs(roll.edges)}", place, typed)
    dice = d.after_trouble(roll.dice, face) if trouble else d.after_edge(roll.dice, place, face)
    roll = replace(roll, dice=dice, edges=0 if dice == d.ULTIMATE else roll.edges + (1 if trouble else -1))
    came = f"comes up {d.shown(place, face)}, {'so' if dice[place] == old else 'and'}"
    kept = f"the {d.shown(place, old)} {'stays' if dice[place] == old else 'goes'}"
    why = "trouble" if trouble else "an edge"
    books.tell(
        f"For {why}, {roller.name}'s {d.DIE_NAMES[place]} {came} {kept}: {_result(books, roll)}", roller
    )
    return roll


def _result(books: D616Draft, roll: Roll) -> str:
    """Such as "3 M 5 +5 = 19 against 14, Fantastic success", with nothing of a hidden foe in it."""
    known = roll.masked(books)
    # A foe's defence has a line of its own, which is as secret as they are.
    told = replace(known, aim=None, target=None if known.aim else known.target)
    against = "" if told.target is None else f" against {told.target}"
    sums = f"{' '.join(d.faces(roll.dice))} {signed(roll.bonus)} = {figure(roll.total)}{against}"
    return f"{sums}, {told.verdict}" if told.verdict else sums


def settle(books: D616Draft, roll: Roll) -> Roll:
    """Bring the books into line with the dice as they now stand, and save the roll."""
    roller, effect = books.character(roll.owner), roll.effect(books.rules)
    amount = effect.whole if effect else 0
    if roll.aim and roll.edges >= 0:
        foe = books.character(roll.aim.foe)
        damage = f", for {figure(amount)} damage" if effect else ""
        text = f"{roller.name}'s {roll.total} against {foe.name}'s defence of {roll.aim.defence}"
        books.tell(f"{text}: {roll.verdict}{damage}", roller, foe, working=effect)
        roll = apply(books, roll, foe, amount)
    elif roll.purpose == "recovery":
        roll = apply(books, roll, roller, amount, effect)
    elif roll.purpose == "initiative":
        books.put(Place(id=roll.id, owner=roll.owner, at=books.now, dice=roll.dice, modifier=roll.bonus))
    books.tell("")
    books.put(roll)
    return roll


def apply(
    books: D616Draft, roll: Roll, character: Character, amount: int, working: Working | None = None
) -> Roll:
    """Make the damage or the recovery of a roll come to this much, whatever it came to before."""
    if amount == roll.amount:
        return roll
    sums, instead = figure(amount) if amount else "no", f", not {figure(roll.amount)}" if roll.amount else ""
    sign, what = (-1, f"takes {sums} damage") if roll.blow else (1, f"recovers {sums} {roll.vital.title()}")
    books.tell(f"{character.name} {what}{instead}", character, working=working)
    # What a maximum cut off was never posted, so it is not taken back either.
    change = amount - roll.amount if amount > roll.amount else min(0, amount - roll.posted)
    return replace(
        roll, amount=amount, posted=roll.posted + sign * shift(books, character, roll.vital, sign * change)
    )
