"""FEATs, power stunts and Building FEATs."""

from typing import Annotated, ClassVar

from msgspec import field
from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.dice import Typed
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal, choose
from offpanel.core.text import folded, squashed
from offpanel.core.working import Step, Working
from offpanel.mechanics.characters import Actor
from offpanel.systems.faserip import rolls
from offpanel.systems.faserip.karma import FromPool, pay_karma
from offpanel.systems.faserip.odds import Intensity, NeedOption, Shift, needed
from offpanel.systems.faserip.ranks import Need
from offpanel.systems.faserip.rolls import Attack, KnownStunt, Rolled, take_aim
from offpanel.systems.faserip.rules import FaseripDraft, Stunts
from offpanel.systems.faserip.sheet import SCORES
from offpanel.systems.faserip.workshop.gear import Using, equipped

D100 = Annotated[Typed, Opt("The d100 as rolled at the table; 00 is 100")]
Spend = Annotated[bool, Opt("Declare Karma and, if a colour is named, pay what it takes to reach it")]
Declare = Annotated[bool, Opt("Declare Karma, and choose what to pay after seeing the die")]


class Roll(Action[Rolled], frozen=True, tag="roll"):
    """Make a FEAT, with or without Karma.

    Declaring Karma costs 10 at once, which counts towards the shortfall. `boost` pays the rest afterwards.

    Example: roll Volt agility --shift -1
    Example: roll Volt endurance --need yellow --spend --dice 41
    Example: roll Volt control --with Walker
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    ability: Annotated[str, Arg("An ability, a power, resources or popularity", choices=lambda _: SCORES)]
    shift: Shift = 0
    need: NeedOption = None
    intensity: Intensity = ""
    spend: Spend = False
    declare: Declare = False
    pool: FromPool = False
    attack: Annotated[Attack | None, Opt("An attack that can kill, so that it can be pulled")] = None
    blindside: Annotated[bool, Opt("Forced by a blindside, so Karma cannot touch it")] = False
    dice: D100 = None
    using: Using = field(default="", name="with")

    def decide(self, books: FaseripDraft) -> Rolled:
        hero = books.character(self.hero)
        aim = take_aim(books, hero, self.ability, self.shift, self.using)
        declared = self.spend or self.declare
        if declared and self.blindside:
            raise Refusal("Karma cannot touch a roll forced by a blindside. Roll it without.")
        if declared:
            aim.check_open_to_karma()
        need = needed(aim.column, self.need, self.intensity, books.rules)
        feat = rolls.begin(books, hero, aim, need)
        feat = replace(feat, declared=declared, pool=self.pool, attack=self.attack)
        return rolls.make(
            books, feat, self.dice, make_sure=self.spend and not self.declare and need is not None
        )


def stunt_id(hero: Character, name: str) -> str:
    return f"{hero.id} {folded(name)}"


def stunt_cost(stunt: KnownStunt, rules: Stunts) -> int:
    practice = stunt.tries if rules.learned_by == "tries" else stunt.successes
    return rules.karma if practice < rules.learned_after else 0


def stunt_need(stunt: KnownStunt, rules: Stunts) -> Need:
    """The colour to suggest for the next try."""
    if stunt.tries < rules.red_tries:
        return "red"
    return "yellow" if stunt.tries < rules.red_tries + rules.yellow_tries else "green"


class Stunt(Action[Rolled], frozen=True, tag="stunt"):
    """Try a power stunt. The first try costs 100 Karma, and the books remember the stunt.

    Unless the Judge names a colour, it needs red at first, yellow for three more tries, then green.

    Example: stunt Volt "Magnetic grip" --power Lightning --spend
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    name: Annotated[str, Arg("What the stunt is called")]
    power: Annotated[str, Opt("The power that it uses, the first time")] = ""
    need: Annotated[Need | None, Opt("The colour that it takes", judge=True)] = None
    shift: Shift = 0
    spend: Annotated[bool, Opt("Declare Karma on the roll too, and pay what it takes")] = False
    declare: Declare = False
    pool: FromPool = False
    dice: D100 = None
    using: Using = field(default="", name="with")

    def decide(self, books: FaseripDraft) -> Rolled:
        hero, rules = books.character(self.hero), books.rules.stunts
        stunt = self._stunt(books, hero)
        aim = take_aim(books, hero, stunt.power, self.shift, self.using)
        again = f"again (try {stunt.tries + 1})" if stunt.tries else "for the first time"
        books.tell(f"{hero.name} tries the stunt {stunt.name} {again}", hero)
        pay_karma(books, hero, stunt_cost(stunt, rules), "this stunt", pool=self.pool)
        books.put(replace(stunt, tries=stunt.tries + 1))
        feat = rolls.begin(books, hero, aim, self.need or stunt_need(stunt, rules))
        feat = replace(feat, declared=self.spend or self.declare, pool=self.pool, stunt=stunt.id)
        return rolls.make(books, feat, self.dice, make_sure=self.spend and not self.declare)

    def _stunt(self, books: FaseripDraft, hero: Character) -> KnownStunt:
        id = stunt_id(hero, self.name)
        if known := books.get(KnownStunt, id):
            if self.power and squashed(self.power) != squashed(known.power):
                raise Refusal(f"{known.name} is a stunt of {known.power}. Give a new stunt another name.")
            return known
        powers = equipped(books, hero, self.using).sheet.powers
        if not powers:
            raise Refusal(
                f'{hero.name} has no powers on the sheet. The Judge can `edit` it, with --power "Flight=Rm".'
            )
        if not self.power:
            raise Refusal(
                f"{self.name} is a new stunt for {hero.name}. Say which power it uses, with --power."
            )
        return KnownStunt(id=id, owner=hero.id, name=self.name, power=choose("power", self.power, powers))


class BuildingFeat(Action[Rolled], frozen=True, tag="building-feat"):
    """Make an open roll for an experiment or invention. Its Karma is fixed first, and added to the roll.

    Example: building-feat Sage --karma 25 --need yellow
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    karma: Annotated[int | None, Opt("The exact Karma to add; 10 if not stated")] = None
    ability: Annotated[str, Opt("The ability or power that is rolled")] = "reason"
    shift: Shift = 0
    need: NeedOption = None
    intensity: Intensity = ""
    pool: FromPool = False
    dice: D100 = None
    using: Using = field(default="", name="with")

    def decide(self, books: FaseripDraft) -> Rolled:
        hero = books.character(self.hero)
        aim = take_aim(books, hero, self.ability, self.shift, self.using)
        aim.check_open_to_karma()
        need = needed(aim.column, self.need, self.intensity, books.rules)
        karma = books.rules.feats.building_karma if self.karma is None else self.karma
        books.tell(f"{hero.name} stakes Karma on a Building FEAT", hero)
        pay_karma(books, hero, karma, "this Building FEAT", pool=self.pool)
        die = books.dice.d100("feat", typed=self.dice)
        feat = rolls.at_total(rolls.begin(books, hero, aim, need), aim.column, die + karma, die=die)
        working = Working([Step("the die", die), Step("Karma", karma)])
        books.tell(f"{hero.name} {rolls.result(feat)}", hero, working=working)
        return rolls.keep(books, replace(feat, paid=karma), succeeded=False)
