"""Buying advancement: higher numbers, new powers, talents and contacts."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.dates import spoken
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.working import Step, Working
from offpanel.mechanics.characters import Actor
from offpanel.systems.faserip import costs
from offpanel.systems.faserip.fund import pay_for_advancement
from offpanel.systems.faserip.karma import deeds_of
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft, rank_names
from offpanel.systems.faserip.sheet import SCORES, check_power_name, read_ranks, sheet_of, spelling_in, titled

Rationale = Annotated[str, Opt("How it comes about in the story")]
JudgesPrice = Annotated[int | None, Opt("The price, if not the suggested one")]


def lately_charitable(books: FaseripBooks, hero: Character) -> bool:
    charity = deeds_of(books, hero).charity
    return charity is not None and (books.now.date() - charity.date()).days <= books.rules.gains.charity_days


def _check_charity(books: FaseripBooks, hero: Character) -> None:
    if not lately_charitable(books, hero):
        charity, days = deeds_of(books, hero).charity, books.rules.gains.charity_days
        last = f"the last was on {spoken(charity.date())}" if charity else "there has been none"
        raise Refusal(
            f"Raising Popularity takes a publicized act of charity in the last {days} days, and for "
            f"{hero.name} {last}. The Judge can `award` one, as --charity."
        )


class Advance(Action[Receipt], frozen=True, tag="advance"):
    """Spend Karma to raise an ability, a power, Resources or Popularity.

    Example: advance Sage reason
    Example: advance Volt Lightning --to 32
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    what: Annotated[str, Arg("The score or power", choices=lambda _: SCORES)]
    to: Annotated[str, Opt("The number or rank to reach; one point more if left out")] = ""

    def decide(self, books: FaseripDraft) -> Receipt:
        hero, ladder = books.character(self.hero), books.rules.ladder
        sheet = sheet_of(books, hero)
        what = sheet.spelled(self.what)
        if what == "popularity":
            _check_charity(books, hero)
        start = sheet.numbers[what]
        goal = costs.read_goal(what, self.to, start, ladder)
        cost = costs.raise_cost(start, goal, books.rules.advancement[costs.track(what)], ladder)
        change = f"from {ladder.written(start)} to {ladder.written(goal)}"
        books.tell(f"{hero.name} advances {titled(what)} {change}", hero, working=cost)
        pay_for_advancement(books, hero, what, cost.whole)
        books.put(sheet.changed(what, goal))
        return DONE


class NewPower(Action[Receipt], frozen=True, tag="new-power"):
    """Spend Karma on a new power. A robot pays less, if someone can do the work.

    Example: new-power Volt Flight Gd --reason "rode the lightning once too often"
    """

    hero: Actor
    name: Annotated[str, Arg("The power")]
    rank: Annotated[str, Arg("Its starting rank or number", choices=rank_names)]
    reason: Rationale
    modified_by: Annotated[str, Opt("For a robot: who has the Reason to build it in", names=Character)] = ""

    def decide(self, books: FaseripDraft) -> Receipt:
        hero = books.character(self.hero)
        sheet = sheet_of(books, hero)
        check_power_name(self.name)
        _check_new(hero, self.name, tuple(sheet.powers))
        (number,) = read_ranks([self.rank], books.rules, books.warnings)
        if self.modified_by:
            self._check_robot(books, hero, number)
        cost = costs.new_power_cost(number, books.rules, robot=bool(self.modified_by))
        gained = f"{self.name} at {books.rules.ladder.written(number)}"
        books.tell(f"{hero.name} gains {gained}: {self.reason}", hero, working=cost)
        pay_for_advancement(books, hero, "new-power", cost.whole)
        books.put(sheet.changed(self.name, number))
        return DONE

    def _check_robot(self, books: FaseripDraft, hero: Character, number: int) -> None:
        if not sheet_of(books, hero).robot:
            raise Refusal(
                f"Only a robot can be modified. If {hero.name} is one, say so with `edit`: set --robot to yes."
            )
        maker, ladder = books.character(self.modified_by), books.rules.ladder
        if ladder.of(sheet_of(books, maker).scores["reason"]) < ladder.of(number):
            books.warn(f"{maker.name}'s Reason is below the power's rank; the Judge has allowed it.")


class NewTalent(Action[Receipt], frozen=True, tag="new-talent"):
    """Spend Karma on a talent, at the Judge's price.

    Example: new-talent Volt Electronics --reason "night school"
    """

    hero: Actor
    name: Annotated[str, Arg("The talent")]
    reason: Rationale
    from_player: Annotated[bool, Opt("A player character teaches it")] = False
    karma: JudgesPrice = None

    def decide(self, books: FaseripDraft) -> Receipt:
        hero = books.character(self.hero)
        sheet = sheet_of(books, hero)
        _check_new(hero, self.name, sheet.talents)
        cost = _judged(self.karma, costs.talent_cost(books.rules, from_player=self.from_player))
        books.tell(f"{hero.name} learns {self.name}: {self.reason}", hero, working=cost)
        pay_for_advancement(books, hero, "talent", cost.whole)
        books.put(replace(sheet, talents=(*sheet.talents, self.name)))
        return DONE


class NewContact(Action[Receipt], frozen=True, tag="new-contact"):
    """Spend Karma on a contact, at the Judge's price.

    Example: new-contact Sage "Captain Okafor" --resources Gd --reason "owes her for the harbour fire"
    """

    hero: Actor
    name: Annotated[str, Arg("The contact")]
    reason: Rationale
    resources: Annotated[str, Opt("The contact's Resources, for the suggested price", choices=rank_names)] = (
        ""
    )
    karma: JudgesPrice = None

    def decide(self, books: FaseripDraft) -> Receipt:
        hero, rules = books.character(self.hero), books.rules
        sheet = sheet_of(books, hero)
        _check_new(hero, self.name, sheet.contacts)
        resources = rules.ladder.number(self.resources or rules.resources.usual)
        cost = _judged(self.karma, costs.contact_cost(resources, rules))
        books.tell(f"{hero.name} gains the contact {self.name}: {self.reason}", hero, working=cost)
        pay_for_advancement(books, hero, "contact", cost.whole)
        books.put(replace(sheet, contacts=(*sheet.contacts, self.name)))
        return DONE


def _judged(karma: int | None, suggested: Working) -> Working:
    return suggested if karma is None else Working([Step("the Judge's price", karma)])


def _check_new(hero: Character, name: str, known: tuple[str, ...]) -> None:
    if spelling := spelling_in(known, name):
        raise Refusal(f"{hero.name} already has {spelling}. Name something new.")
