"""The rules of enchanting: which skill, what wage, how many days, and what each roll needs."""

from fractions import Fraction
from itertools import accumulate, pairwise
from math import ceil

from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal
from offpanel.core.working import Step, Working
from offpanel.systems.hero import prices, rolls
from offpanel.systems.hero.items import Item, Power
from offpanel.systems.hero.rules import HeroBooks, Rules
from offpanel.systems.hero.sheet import sheet_of

ROLL_DUE = "awaiting a roll"
MOST_DAYS = 36_500
SKILLS = {
    "Enchant Arms & Armor": "enchant arm",
    "Enchant Wondrous Items": "enchant wo",
    "Enchant Potions": "enchant potion",
    "Enchant Scrolls": "enchant scroll",
}
"""Each skill, with the starts of the words by which it is known on a sheet."""


class Project(Record, frozen=True, kw_only=True, tag="project"):
    """An item that is being enchanted, one power after another. Its `Job` has the same id."""

    item: Item
    skill: str
    hired: int | None = None
    """The roll of the enchanter who was hired, or None if the owner does the work."""
    days: tuple[int, ...]
    """For each power."""
    enchanted: int = 0
    """How many of its powers are done."""
    again: bool = False
    """True if the power in hand has failed before. The price did not cover these days' wages."""


def skill_for(form: str, *, arms: bool) -> str:
    if arms and form != "item":
        raise Refusal(f"A {form} is not a weapon or armor. Leave that out.")
    kinds = {"potion": "Potions", "flask": "Potions", "scroll": "Scrolls", "spellstone": "Scrolls"}
    return f"Enchant {kinds.get(form, 'Arms & Armor' if arms else 'Wondrous Items')}"


def roll_of(books: HeroBooks, owner: Character, skill: str, hired: int | None) -> int | None:
    """The roll of whoever does the work, if they have the skill."""
    return sheet_of(books, owner).skill(SKILLS[skill]) if hired is None else hired


def enchanter(books: HeroBooks, owner: Character, skill: str, hired: int | None) -> int:
    roll = roll_of(books, owner, skill, hired)
    if roll is None:
        raise Refusal(
            f"{owner.name} does not have {skill}. The game master can add it with `edit`, or --hire an enchanter."
        )
    return roll


def wage(roll: int, rules: Rules) -> int:
    """An enchanter's gp for a day."""
    return max((int(least), gp) for least, gp in rules.wages.items() if int(least) <= roll)[1]


def schedule(item: Item, roll: int, days: int | None, rules: Rules) -> tuple[int, ...]:
    """The days for each power: at least one, and the rest shared by what each costs.

    Unless they are given, the days in all are those whose wages come to a part of the price.
    """
    if item.price is None:
        raise Refusal("Only magic is enchanted, and each power needs its Active Points.")
    form, powers = item.form, item.powers
    days = days or ceil(item.price * item.count * rules.crafting.labour / wage(roll, rules))
    if days > MOST_DAYS:
        raise Refusal(
            f"That would take {days:,} days, and the limit is {MOST_DAYS:,}. The game master can set the days."
        )
    costs = [prices.power_price(form, power, powers, rules).total for power in powers]
    spare, total = max(0, days - len(powers)), sum(costs)
    marks = [round(Fraction(spare * so_far) / total) for so_far in accumulate(costs, initial=0)]
    return tuple(1 + after - before for before, after in pairwise(marks))


def target_for(power: Power, skill: str, roll: int, rules: Rules) -> Working:
    return rolls.target(Working([Step(skill, roll)]), rolls.size_of(power, rules), power.dispel, rules)
