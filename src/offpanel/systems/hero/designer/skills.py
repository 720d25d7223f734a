"""Skills: what they cost, and what they roll."""

from msgspec.structs import replace

from offpanel.core.working import Step
from offpanel.systems.hero.designer.base import CUSTOM_ADDERS, Rule, added, adder_value, bought
from offpanel.systems.hero.designer.document import Node, require
from offpanel.systems.hero.designer.prices import PRICES, Price
from offpanel.systems.hero.designer.save import Save
from offpanel.systems.hero.sheet import characteristic_roll

SKILLS = PRICES.skills
UNROLLED = ("TRANSPORT_FAMILIARITY", "WEAPON_FAMILIARITY")


def _levels(node: Node, price: Price, save: Save) -> list[Step]:
    capped = node.levels and save.settings.says("USESKILLMAXIMA")
    require(not capped, "the file's campaign charges more for skills past a maximum")
    return bought(node, price, node.levels)


def _rolled(node: Node, save: Save) -> list[Step]:
    price, extras = SKILLS.usual, added(node.adders, ())
    if node.xmlid in SKILLS.background:
        general = node["CHARACTERISTIC"] == "GENERAL"
        price = SKILLS.cheap if general else replace(SKILLS.cheap, base=SKILLS.usual.base)
    if node.says("FAMILIARITY"):
        familiar = Price(0 if node.says("EVERYMAN") else SKILLS.familiarity)
        return [*bought(node, familiar, node.levels), *extras]
    require(not node.says("EVERYMAN"), f"{node.title} is an everyman skill above 8-")
    if node.says("PROFICIENCY"):
        return [*bought(node, Price(SKILLS.proficiency), node.levels), *extras]
    if node.says("LEVELSONLY"):
        return [*_levels(node, replace(price, base=0), save), *extras]
    require(node.base == price.base, f"{node.title} does not start at the usual {price.base}")
    return [*_levels(node, price, save), *extras]


def _categories(node: Node) -> list[Step]:
    steps = []
    for category in node.adders:
        # Only weapons are sure: one kind of vehicle or mount is free with the skill that drives it.
        if node.xmlid == "WEAPON_FAMILIARITY" and category["SELECTED"].upper() == "NO":
            picks = [Step(pick.title, adder_value(pick)) for pick in category.adders]
            within = not category.base or sum(pick.amount for pick in picks) <= category.base
            require(within, f"the picks from {category.title} cost more than all of it")
            steps += picks
            continue
        price = adder_value(category)
        whole = price == 2 or (price == 1 and node.xmlid == "WEAPON_FAMILIARITY")
        require(whole and category.xmlid not in CUSTOM_ADDERS, f"{category.title} is not a whole category")
        steps.append(
            Step(category.title, SKILLS.further if steps and node.xmlid in SKILLS.first_in_full else price)
        )
    return steps


def _by_category(node: Node, save: Save) -> list[Step]:
    if node.says("LEVELSONLY") and node.xmlid not in UNROLLED:
        return _rolled(node, save)
    plain = not (node.base or any(map(node.says, ("FAMILIARITY", "PROFICIENCY", "EVERYMAN"))))
    require(plain and node.adders, f"{node.title} is not bought by category in the usual way")
    per_level = None if node.xmlid in UNROLLED else SKILLS.usual.points
    return [*_categories(node), *_levels(node, Price(points=per_level), save)]


RULES: dict[str, Rule] = {
    **dict.fromkeys(SKILLS.ordinary | SKILLS.background, _rolled),
    **dict.fromkeys(SKILLS.each_in_full | SKILLS.first_in_full, _by_category),
}


def roll(node: Node, characteristics: dict[str, int]) -> int | None:
    """What a skill rolls on 3d6, if it has a roll of its own."""
    if node.xmlid == "CUSTOMSKILL":
        return node.whole("ROLL") or None
    if node.xmlid not in RULES or node.xmlid in UNROLLED or node.says("LEVELSONLY"):
        return None
    if node.says("FAMILIARITY"):
        # A job that everyone has one of is known at 11-.
        return 11 if node.says("EVERYMAN") and node.xmlid == "PROFESSIONAL_SKILL" else 8
    if node.says("PROFICIENCY"):
        return 10
    if node["CHARACTERISTIC"] == "GENERAL":
        return 11 + node.levels
    value = characteristics.get(node["CHARACTERISTIC"])
    return None if value is None else characteristic_roll(value) + node.levels
