"""Checks, attacks and recovery: setting each up from the sheet, then rolling it or giving its odds."""

from typing import Annotated, ClassVar, cast

from msgspec.structs import replace

from offpanel.core.commands import Action, Query, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal, choose
from offpanel.core.text import listed, squashed
from offpanel.core.working import Working
from offpanel.mechanics.characters import Actor, Someone
from offpanel.systems.d616 import scores
from offpanel.systems.d616.damage import TargetOption
from offpanel.systems.d616.dice import Edges, Troubles, TypedDice, net_edges
from offpanel.systems.d616.odds import Chances, chances
from offpanel.systems.d616.rest import spend_karma
from offpanel.systems.d616.rolls import Aim, Purpose, Roll, throw
from offpanel.systems.d616.rules import ATTACKS, VITALS, Ability, AttackAbility, D616Books, D616Draft, Vital
from offpanel.systems.d616.sheet import Sheet, read_weapon, sheet_of
from offpanel.systems.d616.standing import Rolled, has_spent, standing
from offpanel.systems.d616.vitals import condition, conditions, missing

Foe = Annotated[str, Opt("Whose defence is the target number", names=Character, judge=True)]
Harms = Annotated[Vital | None, Opt("What it damages, if not the usual for the ability")]
BuyEdge = Annotated[bool, Opt("Spend 1 Karma for an edge")]
WeaponOption = Annotated[
    str,
    Opt("The weapon, if not the best on the sheet; or none", choices=lambda rules: ["none", *rules.weapons]),
]


def set_up(
    books: D616Books, hero: Character, purpose: Purpose, ability: Ability, edges: int, troubles: int
) -> tuple[Roll, Working]:
    """A roll that has no dice yet, and the working of its bonus."""
    sheet = sheet_of(books, hero)
    if purpose == "check":
        bonus = scores.check_bonus(sheet, ability, books.rules)
    else:
        bonus = Working([scores.ability_step(sheet, ability)])
    if condition(books, hero, "focus") == "demoralized" and purpose != "initiative":
        troubles += books.rules.checks.demoralized_trouble
    name = purpose if purpose == "initiative" else f"{ability.title()} {purpose}"
    roll = Roll(
        id=hero.id, owner=hero.id, name=name, serial="", purpose=purpose, ability=ability, bonus=bonus.whole
    )
    return replace(roll, edges=net_edges(edges, troubles)), bonus


def armed(books: D616Books, roll: Roll, weapon: str, harms: Vital | None = None) -> Roll:
    """An attack with its multiplier. Melee and Agility harm Health; Ego and Logic harm Focus."""
    ability = cast("AttackAbility", choose("attack ability", roll.ability, ATTACKS))
    sheet = books.need(Sheet, roll.owner)
    if squashed(weapon) == "none":
        sheet = replace(sheet, weapons=())
    elif weapon:
        held = next((w for w in sheet.weapons if squashed(w.name) == squashed(weapon)), None)
        held = held or read_weapon(weapon, books.rules)
        if held.ability != ability:
            raise Refusal(f"The {held.name} attacks with {held.ability.title()}, not {ability.title()}.")
        sheet = replace(sheet, weapons=(held,))
    usual: Vital = "health" if ability in ("melee", "agility") else "focus"
    return replace(
        roll, multiplier=scores.multiplier(sheet, ability, books.rules).whole, vital=harms or usual
    )


def aimed(books: D616Books, roll: Roll, foe: str, target: int | None) -> Roll:
    """The roll against a foe's defence in the same ability, a target number, or a foe at that number."""
    if not foe:
        return replace(roll, target=target)
    if foe == roll.owner:
        raise Refusal(f"{books.name(foe)} cannot roll against themselves. Name someone else.")
    sheet = books.need(Sheet, foe)
    defence = scores.defence(sheet, roll.ability, books.rules).whole if target is None else target
    return replace(roll, aim=Aim(foe, defence, scores.reduction(sheet, roll.vital, books.rules).whole))


def pay_for(books: D616Draft, roll: Roll, spender: Character, what: str) -> Roll:
    """Spend 1 Karma on a roll."""
    if has_spent(roll, spender, books):
        most = books.rules.karma.most_per_check
        raise Refusal(f"{spender.name} can spend at most {most} Karma on one check, so it stands as it is.")
    books.tell(f"{spender.name} spends 1 Karma for {what}", spender)
    spend_karma(books, spender)
    return replace(roll, spenders=(*roll.spenders, spender.id))


def _attempt(books: D616Draft, roll: Roll, bonus: Working, asked: "Check | Attack") -> Rolled:
    hero = books.character(roll.owner)
    if down := [state for state in conditions(books, hero) if state != "demoralized"]:
        raise Refusal(f"{hero.name} is {listed(down)}, and cannot act until that is healed.")
    roll = replace(aimed(books, roll, asked.against, asked.target), serial=books.new_id())
    if asked.karma:
        roll = replace(pay_for(books, roll, hero, "an edge"), edges=roll.edges + 1)
    return _thrown(books, roll, bonus, asked.dice)


def _thrown(books: D616Draft, roll: Roll, bonus: Working, dice: TypedDice) -> Rolled:
    hero = books.character(roll.owner)
    if condition(books, hero, "focus") == "demoralized" and books.rules.checks.demoralized_trouble:
        books.warn(f"{hero.name} is demoralized, and the trouble for that is counted.")
    return standing(books, throw(books, roll, dice, bonus))


class Check(Action[Rolled], frozen=True, tag="check"):
    """Roll a check that is not an attack. Mighty and its kin add to it.

    Edges are then used one at a time with `reroll`. So is trouble, if the dice were typed in.

    Example: check Spark agility --target 14 --edges 1
    Example: check Spark logic --target 12 --dice 4,M,3
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    ability: Annotated[Ability, Arg("The ability")]
    target: TargetOption = None
    against: Foe = ""
    edges: Edges = 0
    troubles: Troubles = 0
    karma: BuyEdge = False
    dice: TypedDice = None

    def decide(self, books: D616Draft) -> Rolled:
        hero = books.character(self.hero)
        return _attempt(books, *set_up(books, hero, "check", self.ability, self.edges, self.troubles), self)


class Attack(Action[Rolled], frozen=True, tag="attack"):
    """Roll an attack. Against a foe, the damage is taken at once and follows any rerolls.

    A player rolls without naming the foe, and the Narrator then uses `aim`.

    Example: attack Spark melee --against Rustjaw
    Example: attack Spark agility --target 12 --weapon pistol --troubles 1 --dice 6,4,3
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    ability: Annotated[AttackAbility, Arg("The ability")]
    target: TargetOption = None
    against: Foe = ""
    edges: Edges = 0
    troubles: Troubles = 0
    karma: BuyEdge = False
    weapon: WeaponOption = ""
    harms: Harms = None
    dice: TypedDice = None

    def decide(self, books: D616Draft) -> Rolled:
        roll, bonus = set_up(
            books, books.character(self.hero), "attack", self.ability, self.edges, self.troubles
        )
        return _attempt(books, armed(books, roll, self.weapon, self.harms), bonus, self)


class Recover(Action[Rolled], frozen=True, tag="recover"):
    """Spend 1 Karma on a Resilience or Vigilance check that restores Health or Focus.

    Example: recover Spark health
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    vital: Annotated[Vital, Arg("What to restore")]
    edges: Edges = 0
    troubles: Troubles = 0
    dice: TypedDice = None

    def decide(self, books: D616Draft) -> Rolled:
        hero = books.character(self.hero)
        if condition(books, hero, "health") == "killed":
            raise Refusal(f"{hero.name} is killed. Only the Narrator can bring them back, with `heal`.")
        if not missing(books, hero, self.vital):
            raise Refusal(f"{hero.name} is already at full {self.vital.title()}.")
        roll, bonus = set_up(books, hero, "recovery", VITALS[self.vital], self.edges, self.troubles)
        roll = replace(
            pay_for(books, roll, hero, "a recovery check"),
            name=f"{self.vital.title()} recovery",
            serial=books.new_id(),
            target=books.rules.recovery.target,
            multiplier=sheet_of(books, hero).rank,
            vital=self.vital,
        )
        return _thrown(books, roll, bonus, self.dice)


class HeroOdds(Query[Chances], frozen=True, tag="chances"):
    """Show a character's exact odds for a check, or for an attack with a chart of its damage.

    Example: chances Spark agility --target 18 --edges 1
    Example: chances Spark melee --attack --against Rustjaw
    """

    character: Someone
    ability: Annotated[Ability, Arg("The ability")]
    attack: Annotated[bool, Opt("It is an attack")] = False
    target: TargetOption = None
    against: Annotated[str, Opt("Whose defence is the target number", names=Character)] = ""
    edges: Edges = 0
    troubles: Troubles = 0
    weapon: WeaponOption = ""
    harms: Harms = None

    def answer(self, books: D616Books) -> Chances:
        attack = self.attack or self.weapon or self.harms
        hero = books.character(self.character)
        roll, _ = set_up(
            books, hero, "attack" if attack else "check", self.ability, self.edges, self.troubles
        )
        roll = aimed(
            books, armed(books, roll, self.weapon, self.harms) if attack else roll, self.against, self.target
        )
        if roll.needs is None:
            raise Refusal("Give a target number to see the odds.")
        return chances(roll.needs, roll.bonus, roll.edges, roll.blow, books.rules)
