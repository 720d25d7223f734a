"""Finding out what an item does. Until then its powers, points and price are the game master's secret."""

import datetime as dt
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.blocks import Block, Heading, Table, Text
from offpanel.core.commands import Action, Query, Who
from offpanel.core.dates import spoken
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt, Report
from offpanel.core.text import odds, percent
from offpanel.core.working import Step, Working
from offpanel.mechanics.characters import Actor
from offpanel.systems.hero import rolls
from offpanel.systems.hero.belongings import Holder, Thing, details, free_name
from offpanel.systems.hero.items import Item, Study
from offpanel.systems.hero.rules import HeroBooks, HeroDraft, Rules
from offpanel.systems.hero.sheet import USUAL_CHARACTERISTIC, Sheet, characteristic_roll, sheet_of

AnyonesItem = Annotated[str, Arg('The item, which may be another\'s, like "Bram/Ring"', names=Item)]
TRIES_SHOWN = 8
SIZES_SHOWN = (10, 20, 30, 40, 60, 80)


def skill_to_identify(sheet: Sheet, rules: Rules) -> Working:
    if (spellcraft := sheet.skill("spellcraft")) is not None:
        return Working([Step("Spellcraft", spellcraft)])
    unskilled = Step("no Spellcraft", -rules.identifying.unskilled)
    presence = sheet.characteristics.get("PRE", USUAL_CHARACTERISTIC)
    return Working([Step("PRE roll", characteristic_roll(presence)), unskilled])


def target_for(sheet: Sheet, item: Item, rules: Rules) -> Working:
    sizes = [rolls.size_of(power, rules) for power in item.powers]
    active = sum(sizes) if rules.identifying.active == "total" else max(sizes, default=0)
    return rolls.target(skill_to_identify(sheet, rules), active, 0, rules)


def next_try(item: Item, hero: Character, rules: Rules) -> tuple[int, str, dt.datetime | None]:
    """The tries that have failed, how long the next takes, and when it can be rolled if not at once."""
    if item.identified:
        raise Refusal(f"{item.name} is already identified.")
    study, chart = item.studies.get(hero.id), list(rules.time_chart.items())
    failed = study.tries if study else 0
    if failed >= len(chart):
        raise Refusal(f"{hero.name} is at the end of the Time Chart with {item.name}. Someone else can try.")
    takes, minutes = chart[failed]
    waits = study and minutes >= rules.identifying.calendar_minutes
    return failed, takes, study.last + dt.timedelta(minutes=minutes) if study and waits else None


def reveal(books: HeroDraft, item: Item) -> None:
    holder = books.character(item.owner)
    books.tell(f"{holder.name}'s {item.name} is identified: {details(item)}", holder)
    name = free_name(books, holder, item.true_name or item.name, but=item.id)
    books.put(replace(item, name=name, identified=True, true_name="", studies={}))


class Studied(Receipt, frozen=True, kw_only=True):
    identified: bool
    took: str


class Identify(Action[Studied], frozen=True, tag="identify"):
    """Roll Spellcraft, or PRE without it, to learn what an item does.

    The first try takes a Phase, and each retry one step longer on the Time Chart. A retry of an hour or
    more can be rolled once that time has passed. The dice of a failed roll would hint at the Active Points,
    so only the game master sees them or types them in.

    Example: identify Tamsin "Green ring" --dice 3,4,2
    """

    who: ClassVar[Who] = "player"
    reveals: ClassVar[bool] = True
    hero: Actor
    item: AnyonesItem
    dice: Annotated[str | None, Opt("The three dice, rolled behind the screen, like 4,2,6", judge=True)] = (
        None
    )

    def decide(self, books: HeroDraft) -> Studied:
        hero, item = books.character(self.hero), books.need(Item, self.item)
        holder, target = books.character(item.owner), target_for(sheet_of(books, hero), item, books.rules)
        failed, takes, earliest = next_try(item, hero, books.rules)
        if earliest and earliest > books.now:
            raise Refusal(f"{hero.name}'s next try takes {takes} of study. Roll it from {spoken(earliest)}.")
        rolled = rolls.roll(books, "identify", self.dice)
        studies = f"{hero.name} studies {item.name} for {takes}"
        needed = f"{rolled}, needing {target.whole} or under"
        if rolls.succeeds(rolled, target.whole):
            books.tell(f"{studies} and rolls {needed}", hero, holder, working=target)
            reveal(books, item)
            return Studied(identified=True, took=takes)
        books.tell(f"{studies} and learns nothing", hero, holder, secret=f"Rolled {needed} ({target})")
        books.put(replace(item, studies=item.studies | {hero.id: Study(failed + 1, books.now)}))
        return Studied(identified=False, took=takes)


class Reveal(Action[Receipt], frozen=True, tag="reveal"):
    """Tell the players what an item is, with no roll.

    Example: reveal Tamsin "Green ring"
    """

    reveals: ClassVar[bool] = True
    holder: Holder
    item: Thing

    def decide(self, books: HeroDraft) -> Receipt:
        item = books.need(Item, self.item)
        if item.identified:
            raise Refusal(f"{item.name} is already identified.")
        reveal(books, item)
        return DONE


class Supposing(Struct, frozen=True):
    """The odds if an item has so many Active Points."""

    active: int
    target: int
    chance: Fraction
    tries: list[rolls.Try]


class Prospects(Report, frozen=True, kw_only=True):
    hero: str
    item: str
    takes: str
    earliest: dt.datetime | None
    """When the next try can be rolled, if not now."""
    working: Working
    """For a player, only as far as the skill."""
    target: int | None
    chance: Fraction | None
    tries: list[rolls.Try]
    supposing: list[Supposing]
    """What a player gets in place of the true odds."""

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"{self.hero} and {self.item}")
        when = f", and can be rolled from {spoken(self.earliest)}" if self.earliest else ""
        yield Text(f"The next try takes {self.takes}{when}.")
        if self.chance is not None:
            yield Text(f"{self.target} or under: {odds(self.chance)}. {self.working}")
            yield rolls.tries_chart(self.tries)
            return
        yield Text(f"{self.working}, less a penalty for Active Points that nobody knows yet.", "faint")
        head = ["If Active", "Roll", *(f"By try {one.number}" for one in self.supposing[0].tries)]
        rows = [
            [str(s.active), f"{s.target}-", *(percent(t.by_then) for t in s.tries)] for s in self.supposing
        ]
        yield Table(head, rows, figures=range(len(head)))


class IdentifyOdds(Query[Prospects], frozen=True, tag="identify-odds"):
    """Show the chance of identifying an item, try after try.

    The true odds would give away its Active Points, so a player gets them for a range of sizes.

    Example: identify-odds Tamsin "Green ring"
    """

    hero: Annotated[str, Arg("Who studies it", names=Character)]
    item: AnyonesItem

    def answer(self, books: HeroBooks) -> Prospects:
        hero, item, rules = books.character(self.hero), books.need(Item, self.item), books.rules
        failed, takes, earliest = next_try(item, hero, rules)
        working = target_for(sheet_of(books, hero), item, rules)
        chance = rolls.chance(working.whole) if item.powers else None
        supposing = []
        for active in () if item.powers else SIZES_SHOWN:
            target = rolls.target(working, active, 0, rules).whole
            each = rolls.chance(target)
            supposing.append(Supposing(active, target, each, rolls.tries(each, failed, 3, rules)))
        return Prospects(
            hero=hero.name,
            item=item.name,
            takes=takes,
            earliest=earliest if earliest and earliest > books.now else None,
            working=working,
            target=working.whole if item.powers else None,
            chance=chance,
            tries=[] if chance is None else rolls.tries(chance, failed, TRIES_SHOWN, rules),
            supposing=supposing,
        )
