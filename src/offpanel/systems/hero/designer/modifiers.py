"""What each advantage and limitation is worth."""

from fractions import Fraction

from msgspec import Struct

from offpanel.core.text import folded, shortened, signed
from offpanel.systems.hero.designer.base import adder_value
from offpanel.systems.hero.designer.document import Node, require
from offpanel.systems.hero.designer.prices import PRICES, Build

MODIFIERS = PRICES.modifiers
CUSTOM = ("MODIFIER", "GENERIC_OBJECT")


class Modifier(Struct, frozen=True):
    """An advantage if its value is above 0, and a limitation if below."""

    node: Node
    value: Fraction

    def __str__(self) -> str:
        return f"{self.node.title} {signed(self.value)}"


def value_of(node: Node) -> Fraction:
    """A modifier's worth by itself, before the power that it is on has any say."""
    known = node.xmlid in MODIFIERS.plain or node.xmlid in MODIFIERS.built
    require(known and not node.parts, f"the modifier {node.title} is not known")
    # Hero Designer would count it in the Real cost, and the Kit must not.
    require(folded(node.title) != "independent", "Independent counts only in gauging a character's power")
    build = MODIFIERS.built.get(node.xmlid, Build())
    if build.options:
        usual = build.options.get(node.option) == node.base
        require(usual, f"{node.title} {shortened(node.option)} does not have its usual value")
    plain = _area(node) if node.xmlid == "AOE" else _levelled(node, build)
    value = _to_quarter(_multiplied(node, build, plain + _adders(node, build)))
    if build.least is None and build.most is None:
        # These three can be either an advantage or a limitation. Others may have a bound that is not known.
        either = node.xmlid in ("AVAD", "CHARGES", "DAMAGEOVERTIME")
        require(either or value == plain or value * plain > 0, f"the adders of {node.title} cancel it out")
    value = value if build.least is None else max(value, build.least)
    return value if build.most is None else min(value, build.most)


def _levelled(node: Node, build: Build) -> Fraction:
    require(node.base * 4 % 1 == 0, f"{node.title} is not in quarters")
    if build.per_level is None:
        require(not node.levels, f"the value of a level of {node.title} is not known")
        return node.base
    value = node.base + node.levels * build.per_level
    require(value * build.per_level > 0, f"{node.title} has too few levels")
    return value


def _doublings(size: int, unit: int) -> Fraction:
    """The advantage for a size that is so many doublings of a unit, counting at least one."""
    return max(1, (-(-size // unit) - 1).bit_length()) * MODIFIERS.per_doubling


def _area(node: Node) -> Fraction:
    usual = node.option in MODIFIERS.areas and node.levels > 0 and not node.base
    require(usual, f"the shape or size of its {node.title} is not known")
    for adder in node.adders:
        if adder.xmlid in MODIFIERS.areas:
            # Hero Designer works these out afresh, and saves a base that makes the levels come out right.
            fresh = _doublings(adder.levels, MODIFIERS.areas[adder.xmlid])
            fresh += MODIFIERS.per_doubling * (adder.xmlid == "MOBILE")
            require(adder_value(adder) == fresh, f"{adder.title} does not have its usual value")
    return _doublings(node.levels, MODIFIERS.areas[node.option])


def _adders(node: Node, build: Build) -> Fraction:
    total = Fraction(0)
    once = any(inner.xmlid == "ONEDEFENSE" for inner in node.modifiers)
    for adder in node.adders:
        require(adder.xmlid in build.adders, f"the adder {adder.title} on {node.title} is not known")
        # In Damage Over Time, a defense that applies only once doubles the increments and nothing else.
        total += adder_value(adder) * (2 if once and adder.xmlid == "INCREMENTS" else 1)
    return total


def _multiplied(node: Node, build: Build, value: Fraction) -> Fraction:
    """A modifier inside another doubles it at +1, and halves it at -1."""
    for inner in node.modifiers:
        usual = len(node.modifiers) == 1 and inner.base in (1, -1) and not (inner.levels or inner.children)
        require(usual and inner.xmlid in build.multipliers, f"{inner.title} on {node.title} is not known")
        if inner.xmlid != "ONEDEFENSE":
            value *= Fraction(2) ** int(inner.base)
    return value


def _to_quarter(value: Fraction) -> Fraction:
    """Halves go away from zero: -3/8 is -1/2."""
    size = Fraction((abs(value) * 8 + 1) // 2, 4)
    return -size if value < 0 else size


def valued(power: Node, uses_end: bool | None, inherited: list[Node]) -> list[Modifier]:
    """A power's own modifiers, once it and they have had their effect on one another."""
    own = {node.xmlid: node for node in power.modifiers}
    every = {node.xmlid: node for node in inherited} | own
    modifiers = []
    for node in power.modifiers:
        value = value_of(node)
        if node.xmlid == "CHARGES" and value > 0:
            value = _many_charges(node, value, _costs_end(uses_end, every))
        if node.xmlid == "REDUCEDEND" and "AUTOFIRE" in own:
            value *= 2
        if node.xmlid == "INCREASEDEND" and _end_only_to_start(own):
            value /= 2
        _check_company(node, power, every)
        modifiers.append(Modifier(node, value))
    return modifiers


def _end_only_to_start(own: dict[str, Node]) -> bool:
    return "COSTSENDONLYTOACTIVATE" in own or ("COSTSEND" in own and own["COSTSEND"].option == "ACTIVATE")


def _costs_end(by_nature: bool | None, every: dict[str, Node]) -> bool | None:
    if "REDUCEDEND" in every:
        return every["REDUCEDEND"].option == "HALFEND"
    return True if "COSTSEND" in every else by_nature


def _many_charges(node: Node, value: Fraction, costs_end: bool | None) -> Fraction:
    """Charges are an advantage only for the END that they save."""
    require(costs_end is not None, "its Charges are an advantage only if it costs END")
    most = MODIFIERS.most_for_charges if costs_end else Fraction(0)
    lifting = ("BOOSTABLE", "CONTINUING", "RECOVERABLE") if costs_end else ("BOOSTABLE",)
    lifted = value > most and any(adder.xmlid in lifting for adder in node.adders)
    require(not lifted, f"Charges of its kind may be worth more than {signed(most)}")
    return min(value, most)


def _check_company(node: Node, power: Node, every: dict[str, Node]) -> None:
    """Doubt the values that Hero Designer changes, without saving the change, for what else is on the power."""
    if node.xmlid == "AUTOFIRE" and not any(adder.xmlid == "ODDPOWER" for adder in node.adders):
        plain = power.xmlid in PRICES.plain_attacks and not every.keys() & {"AOE", "AVAD", "SELFONLY"}
        require(plain, "Autofire may cost more on an attack like this")
    if node.xmlid == "SIDEEFFECTS" and "REQUIRESASKILLROLL" in every:
        instant = power.xmlid in PRICES.instant and not every.keys() & {"CONTINUOUS", "PERSISTENT"}
        require(instant, "Side Effects may be worth more on a lasting power that needs a roll")
    if node.xmlid == "AOE" and power.xmlid == "IMAGES":
        require(node.levels > 1, "the first metre of an image's area may be free")
