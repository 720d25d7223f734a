"""A FEAT on the table: the die, the Karma on it, and what can still be done about it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.blocks import Block, Text
from offpanel.core.dice import Typed
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Receipt
from offpanel.core.text import figure, listed, signed
from offpanel.core.working import Step, Working
from offpanel.mechanics.rolls import OpenRoll
from offpanel.systems.faserip.karma import karma_at_hand, pay_karma
from offpanel.systems.faserip.ranks import NEEDS, Colour, Need, Rank, reaches
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft
from offpanel.systems.faserip.sheet import SOCIAL, titled
from offpanel.systems.faserip.workshop.gear import GRASPS, MEANINGS, Alien, equipped

Attack = Literal["edged", "shooting", "energy"]


class Aim(Struct, frozen=True):
    """What a hero is about to roll, and on which column."""

    what: str
    column: Rank
    how: str
    """Such as " with Star-gun, shifted -1 from Good"."""

    def check_open_to_karma(self) -> None:
        if self.what in SOCIAL:
            raise Refusal(f"Karma cannot touch a {titled(self.what)} FEAT. Make it as a plain `roll`.")


def take_aim(books: FaseripBooks, hero: Character, word: str, shift: int = 0, using: str = "") -> Aim:
    """At the score, power or rank of a device that a word means, given any worn suit and device in use."""
    ladder, gear = books.rules.ladder, equipped(books, hero, using)
    what = gear.sheet.spelled(word)
    rank = ladder.of(gear.sheet.numbers[what])
    column = ladder.shifted(rank, shift + gear.shift)
    shifted = f", shifted {signed(column.index - rank.index)} from {rank}" * (column != rank)
    return Aim(what, column, f" with {gear.device}" * bool(gear.device) + shifted)


class Feat(OpenRoll, frozen=True, kw_only=True, tag="roll"):
    """It is named for what was rolled."""

    column: str
    how: str = ""
    need: Need = "green"
    die: int = 0
    total: int = 0
    colour: Colour = "white"
    declared: bool = False
    paid: int = 0
    pool: bool = False
    attack: Attack | None = None
    pulled: bool = False
    stunt: str = ""
    alien: str = ""

    @property
    def success(self) -> bool:
        return reaches(self.colour, self.need)


class KnownStunt(Record, frozen=True, kw_only=True, tag="stunt"):
    power: str
    tries: int = 0
    successes: int = 0


class Rolled(Receipt, frozen=True, kw_only=True):
    name: str
    rolled: str
    how: str
    """Any device and shift that set the column."""
    column: str
    die: int
    total: int
    colour: Colour
    need: Need
    success: bool
    karma: int
    """What has been paid on this roll."""
    boosts: dict[Need, int]
    """For declared Karma: how much more each better colour would cost."""
    can_pull: bool

    def blocks(self) -> Iterator[Block]:
        yield from Receipt.blocks(self)
        yield Text(
            f"{self.colour.capitalize()}: {'success' if self.success else f'short of {self.need}'}",
            self.colour,
        )
        if self.boosts:
            prices = (f"{colour} for {figure(cost)}" for colour, cost in self.boosts.items())
            yield Text(f"With `boost`, more Karma buys {listed(prices, 'or')}. Or let the roll stand.")
        if self.can_pull:
            yield Text("`pull` lowers it by one colour, if that is done next.")


def begin(books: FaseripDraft, hero: Character, aim: Aim, need: Need | None) -> Feat:
    feat = Feat(
        id=hero.id, owner=hero.id, name=titled(aim.what), serial=books.new_id(), column=aim.column.name
    )
    return replace(feat, how=aim.how, need=need or "green")


def make(books: FaseripDraft, feat: Feat, dice: Typed, *, make_sure: bool = False) -> Rolled:
    """Roll a FEAT. Declared Karma costs its minimum at once; `make_sure` also pays any shortfall."""
    hero, column = books.character(feat.owner), books.rules.ladder.rank(feat.column)
    held = karma_at_hand(books, hero, pool=feat.pool) if feat.declared else 0
    die = books.dice.d100("feat", typed=dice)
    feat = at_total(feat, column, die, die=die)
    working = None
    if feat.declared:
        shortfall = column.lowest_roll(feat.need) - die
        paid = min(books.rules.feats.least_karma, held)
        working = Working([Step("declaring Karma", paid)])
        if 0 < shortfall <= (held if make_sure else paid):
            feat = at_total(feat, column, die + shortfall)
            if shortfall > paid:
                working = working.then(
                    Step(f"the rest of the {shortfall} to reach {feat.need}", shortfall - paid)
                )
        elif shortfall > 0 and make_sure:
            books.warn(
                f"{feat.need.capitalize()} was {shortfall} away and {hero.name} had {held} Karma, so the roll stands."
            )
        feat = replace(feat, paid=working.whole)
    books.tell(f"{hero.name} {result(feat)}", hero, working=working)
    pay_karma(books, hero, feat.paid, "this roll", pool=feat.pool)
    return keep(books, feat, succeeded=False)


def at_total(feat: Feat, column: Rank, total: int, **more: int) -> Feat:
    return replace(feat, total=min(total, 100), colour=column.colour(min(total, 100)), **more)


def result(feat: Feat) -> str:
    """Such as "rolls Agility: 41, raised to 66, on Remarkable is yellow"."""
    raised = f", raised to {feat.total}," if feat.total != feat.die else ""
    return f"rolls {feat.name}{feat.how}: {feat.die}{raised} on {feat.column} is {feat.colour}"


def keep(books: FaseripDraft, feat: Feat, *, succeeded: bool) -> Rolled:
    """Save a roll as it now stands, given whether it had succeeded until now."""
    books.put(feat)
    if feat.stunt and feat.success != succeeded:
        stunt = books.need(KnownStunt, feat.stunt)
        books.put(replace(stunt, successes=stunt.successes + (1 if feat.success else -1)))
    if feat.alien:
        alien, hero = books.need(Alien, feat.alien), books.character(feat.owner)
        books.tell(f"{alien.name}: {hero.name} {MEANINGS[GRASPS[feat.colour]]}")
        books.put(replace(alien, grasp=GRASPS[feat.colour]))
    return standing(books, feat)


def standing(books: FaseripBooks, feat: Feat) -> Rolled:
    column = books.rules.ladder.rank(feat.column)
    better = [need for need in NEEDS if feat.declared and not feat.pulled and not reaches(feat.colour, need)]
    return Rolled(
        name=books.name(feat.owner),
        rolled=feat.name,
        how=feat.how,
        column=feat.column,
        die=feat.die,
        total=feat.total,
        colour=feat.colour,
        need=feat.need,
        success=feat.success,
        karma=feat.paid,
        boosts={need: max(0, column.lowest_roll(need) - feat.die - feat.paid) for need in better},
        can_pull=bool(feat.attack) and not feat.pulled and feat.colour != "white",
    )
