"""Figuring out alien technology."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.mechanics.characters import Actor
from offpanel.systems.faserip import rolls
from offpanel.systems.faserip.feats import D100, Declare, Spend
from offpanel.systems.faserip.karma import FromPool
from offpanel.systems.faserip.odds import NeedOption, Shift
from offpanel.systems.faserip.rolls import Rolled, take_aim
from offpanel.systems.faserip.rules import FaseripDraft
from offpanel.systems.faserip.sheet import sheet_of
from offpanel.systems.faserip.workshop.gear import MEANINGS, Alien, alien_id

DeviceName = Annotated[str, Arg("What the device is called")]


def _unmastered(books: FaseripDraft, hero_id: str, name: str) -> Alien | None:
    hero = books.character(hero_id)
    sheet_of(books, hero)
    known = books.get(Alien, alien_id(hero, name))
    if known and known.grasp == "full":
        raise Refusal(f"{hero.name} already understands {known.name} fully.")
    return known


class FigureOut(Action[Rolled], frozen=True, tag="figure-out"):
    """Make a Reason FEAT to understand alien technology in a hurry. The books remember the result.

    On green it can be used at one column left, with `roll --with`, but not fixed or reloaded. On yellow
    or red it is fully understood. On white the hero has no idea.

    Example: figure-out Volt "Star-gun" --spend --need yellow
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    device: DeviceName
    shift: Shift = 0
    need: NeedOption = None
    spend: Spend = False
    declare: Declare = False
    pool: FromPool = False
    again: Annotated[bool, Opt("Allow a new try, which replaces the last", judge=True)] = False
    dice: D100 = None

    def decide(self, books: FaseripDraft) -> Rolled:
        hero, known = books.character(self.hero), _unmastered(books, self.hero, self.device)
        if known and not self.again:
            raise Refusal(
                f"{hero.name} has tried {known.name}, and {MEANINGS[known.grasp]}. "
                "The Judge can allow another try with --again, or time in a lab with `study`."
            )
        alien = known or Alien(id=alien_id(hero, self.device), owner=hero.id, name=self.device, grasp="none")
        books.tell(f"{hero.name} tries to figure out {alien.name}")
        books.put(alien)
        feat = rolls.begin(books, hero, take_aim(books, hero, "reason", self.shift), self.need)
        feat = replace(feat, declared=self.spend or self.declare, pool=self.pool, alien=alien.id)
        make_sure = self.spend and not self.declare and self.need is not None
        return rolls.make(books, feat, self.dice, make_sure=make_sure)


class Study(Action[Receipt], frozen=True, tag="study"):
    """Let a hero understand alien technology with no FEAT: it is simple, or there was time and a good lab.

    Example: study Volt "Star-gun"
    """

    hero: Actor
    device: DeviceName

    def decide(self, books: FaseripDraft) -> Receipt:
        hero, known = books.character(self.hero), _unmastered(books, self.hero, self.device)
        name = known.name if known else self.device
        books.tell(f"{hero.name} studies {name}, and {MEANINGS['full']}")
        books.put(Alien(id=alien_id(hero, name), owner=hero.id, name=name, grasp="full"))
        return DONE


class Reload(Action[Receipt], frozen=True, tag="reload"):
    """Reload or fix alien technology. Only a hero who fully understands it can.

    Example: reload Volt "Star-gun"
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    device: Annotated[str, Arg("The alien device", names=Alien, of="hero")]
    fix: Annotated[bool, Opt("Fix it instead")] = False

    def decide(self, books: FaseripDraft) -> Receipt:
        hero, alien = books.character(self.hero), books.need(Alien, self.device)
        if alien.grasp != "full":
            raise Refusal(
                f"As for {alien.name}, {hero.name} {MEANINGS[alien.grasp]}. Time in a lab would help."
            )
        books.tell(f"{hero.name} {'fixes' if self.fix else 'reloads'} {alien.name}", hero)
        return DONE
