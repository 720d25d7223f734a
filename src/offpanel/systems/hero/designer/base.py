"""The base cost of one thing: its price, its levels and its adders."""

from collections.abc import Callable, Container
from fractions import Fraction

from offpanel.core.text import counted, figure, shortened
from offpanel.core.working import Step
from offpanel.systems.hero.designer.document import Node, Unmodelled, require
from offpanel.systems.hero.designer.prices import KINDS, PRICES, THINGS, Price
from offpanel.systems.hero.designer.save import Save

CUSTOM_ADDERS = ("GENERIC_OBJECT", "ADDER")
DEFENSES = ("PDLEVELS", "EDLEVELS", "MDLEVELS", "POWDLEVELS")
SINGLE_SENSES = PRICES.senses.inborn | PRICES.senses.bought.keys()
SENSE_MODIFIERS = {key.removesuffix("/SENSE") for key in THINGS if key.endswith("/SENSE")}
# With Sight as a second group, which group sets the price of each level is not known.
FURTHER_SENSES = SINGLE_SENSES | PRICES.senses.groups.keys() - {"SIGHTGROUP"}


def price_of(node: Node) -> Price:
    scope = (
        "GROUP" if node.option in PRICES.senses.groups else "SENSE" if node.option in SINGLE_SENSES else "?"
    )
    keys = [f"{node.xmlid}/{node.option}", f"{node.xmlid}/{scope}"] if node.option else [node.xmlid]
    require(node.xmlid in KINDS, f"the price of {node.title} is not known")
    price = next((THINGS[key] for key in keys if key in THINGS), None)
    if price is None:
        option = shortened(node["OPTION_ALIAS"] or node.option) or "no option"
        raise Unmodelled(f"the price of {node.title} with {option} is not known")
    require(
        node.base == price.base, f"{node.title} starts at {figure(node.base)}, not the usual {price.base}"
    )
    return price


def bought(node: Node, price: Price, levels: int, *, pro_rata: bool = False) -> list[Step]:
    """The price and the levels. Unless it is pro rata, part of a batch of levels costs as much as all of it."""
    require(levels >= 0, f"{node.title} is sold back")
    require(price.points is not None or not levels, f"the price of a level of {node.title} is not known")
    batches = Fraction(levels, price.levels) if pro_rata else -(-levels // price.levels)
    rate = f"{price.points} for {price.levels}" if price.levels > 1 else price.points
    label = f"{node.title}, {counted(levels, 'level')} at {rate}"
    steps = [Step(node.title, price.base), Step(label, batches * (price.points or 0))]
    return [step for step in steps if step.amount]


def adder_value(adder: Node) -> Fraction:
    require(not adder.children and adder["SELECTED"].upper() != "NO", f"{adder.title} is a group of choices")
    # Clips have levels, but the file has already put their worth in the base.
    if not adder.levels or adder.xmlid == "CLIPS":
        return adder.base
    size = adder.number("LVLVAL")
    require(size > 0 and adder["LVLCOST"], f"the price of a level of {adder.title} is not in the file")
    return adder.base + adder.levels / size * adder.number("LVLCOST")


def added(adders: list[Node], known: Container[str] = PRICES.adders) -> list[Step]:
    steps = []
    for adder in adders:
        custom, value = adder.xmlid in CUSTOM_ADDERS, adder_value(adder)
        # Below zero, a built-in adder runs into minimum prices that are not in the file.
        require(custom or (adder.xmlid in known and value >= 0), f"the adder {adder.title} is not known")
        steps.append(Step(adder.title, value))
    return steps


def _usual(node: Node, save: Save) -> list[Step]:
    return [*bought(node, price_of(node), node.levels), *added(node.adders)]


def _stated(node: Node, save: Save) -> list[Step]:
    """For what has no list price. A custom power's levels only echo its cost."""
    echo = node.xmlid == "CUSTOMPOWER" and node.levels == node.base
    require(echo or not node.levels, f"the price of a level of {node.title} is not known")
    return [Step(node.title, node.base), *added(node.adders, ())]


def _maneuver(node: Node, save: Save) -> list[Step]:
    require(not node.children, "a maneuver with modifiers has a formula of its own")
    return _stated(node, save)


def _characteristic(node: Node, save: Save) -> list[Step]:
    require(
        KINDS[node.xmlid] == "movement" or not save.is_vehicle, f"a vehicle's {node.title} has its own price"
    )
    require(not node.says("ADD_MODIFIERS_TO_BASE"), f"its modifiers also apply to the owner's {node.title}")
    return [*bought(node, price_of(node), node.levels, pro_rata=True), *added(node.adders)]


def _defenses(node: Node) -> int:
    points = sum(map(node.whole, DEFENSES))
    require(node.levels == points, f"{node.title} has {node.levels} levels, but {points} points of defense")
    return points


def _protection(node: Node, save: Save) -> list[Step]:
    flash = sum(adder.levels for adder in node.adders if adder.xmlid == "FLASHDEFENSE")
    others = [adder for adder in node.adders if adder.xmlid != "FLASHDEFENSE"]
    return [*bought(node, price_of(node), _defenses(node) + flash), *added(others)]


def _barrier(node: Node, save: Save) -> list[Step]:
    size = [
        Step("length", node.whole("LENGTHLEVELS")),
        Step("height", node.whole("HEIGHTLEVELS")),
        Step("thickness, by half metres", 2 * node.number("WIDTHLEVELS")),
        Step("BODY", node.whole("BODYLEVELS")),
    ]
    return [*bought(node, price_of(node), _defenses(node)), *size, *added(node.adders)]


def _sense(node: Node, save: Save) -> list[Step]:
    group = node["GROUP"]
    require(group in (*PRICES.senses.groups, "UNUSUALGROUP", "NOGROUP"), f"{node.title} is in no known group")
    traits = PRICES.senses.bought[node.xmlid] | {adder.xmlid for adder in node.adders}
    shared = any(save.group_has(group, trait) for trait in traits)
    require(not shared, f"{node.title} may be cheaper for what its sense group already has")
    return [*bought(node, price_of(node), node.levels), *added(node.adders, {*SENSE_MODIFIERS, "EXTRA"})]


def _sense_modifier(node: Node, save: Save) -> list[Step]:
    return [*bought(node, price_of(node), node.levels), *added(node.adders, ())]


def _by_sense_group(node: Node, save: Save) -> list[Step]:
    groups = {node.option, *(adder.xmlid for adder in node.adders)} & FURTHER_SENSES
    targeting = any(save.group_has(group, "TARGETINGSENSE") for group in groups)
    require(not targeting, f"{node.title} may cost more against a sense that was made to target")
    return [*bought(node, price_of(node), node.levels), *added(node.adders, PRICES.adders | FURTHER_SENSES)]


def _companions(node: Node, save: Save) -> list[Step]:
    """Followers, vehicles, bases and duplicates, which are priced by the points that they are built on."""
    points, number = (
        node.whole("POINTS" if node.xmlid == "DUPLICATION" else "BASEPOINTS"),
        node.whole("NUMBER"),
    )
    require(points > 0 and number > 0 and not node.levels, f"{node.title} is not built yet")
    doublings = (number - 1).bit_length()
    more = [Step(counted(doublings, "doubling"), doublings * PRICES.doubling)] if doublings else []
    return [*bought(node, price_of(node), points, pro_rata=True), *more, *added(node.adders)]


def _reputation(node: Node, save: Save) -> list[Step]:
    known = sorted(adder.xmlid for adder in node.adders) == ["HOWWELL", "HOWWIDE"]
    require(known and not node.base and not node.option, f"{node.title} is not built in the usual way")
    return bought(
        node, Price(points=max(1, sum(adder.whole("BASECOST") for adder in node.adders))), node.levels
    )


Rule = Callable[[Node, Save], list[Step]]
RULES: dict[str, Rule] = {
    **dict.fromkeys(KINDS, _usual),
    **dict.fromkeys(PRICES.starting, _characteristic),
    **dict.fromkeys(PRICES.senses.bought, _sense),
    **dict.fromkeys(SENSE_MODIFIERS | {"FLASHDEFENSE"}, _sense_modifier),
    **dict.fromkeys(
        ("CLAIRSENTIENCE", "DARKNESS", "FLASH", "IMAGES", "INVISIBILITY", "SHAPESHIFT"), _by_sense_group
    ),
    **dict.fromkeys(("DUPLICATION", "FOLLOWER", "VEHICLE_BASE"), _companions),
    "CUSTOMPOWER": _stated,
    "FORCEFIELD": _protection,
    "FORCEWALL": _barrier,
    "MANEUVER": _maneuver,
    "REPUTATION": _reputation,
}
