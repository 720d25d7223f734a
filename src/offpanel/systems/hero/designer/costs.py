"""The Active and Real cost of each thing in a file, with its working."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.amounts import Amount
from offpanel.core.text import figure, shortened
from offpanel.core.working import Step, Working
from offpanel.systems.hero.designer import base, skills
from offpanel.systems.hero.designer.base import added
from offpanel.systems.hero.designer.document import Node, Unmodelled, require
from offpanel.systems.hero.designer.modifiers import CUSTOM, MODIFIERS, Modifier, valued
from offpanel.systems.hero.designer.prices import KINDS, PRICES
from offpanel.systems.hero.designer.save import Save
from offpanel.systems.hero.points import MOST_POINTS, active_points, real_points, rounded
from offpanel.systems.hero.rules import Rules

RULES = base.RULES | skills.RULES
FRAMEWORKS = ("LIST", "MULTIPOWER", "VPP")
MOST_PIECES = 100


class Cost(Struct, frozen=True):
    """The cost of one power, or of one part of a compound power."""

    node: Node
    active: int
    real: int
    limitations: Fraction | None
    """None where the Real cost is not simply the Active cost less these."""
    working: Working


class Coster:
    """Costs the things in one file. Whatever it cannot vouch for raises Unmodelled."""

    def __init__(self, save: Save, rules: Rules) -> None:
        self.save = save
        self.rules = rules
        # Each of these is asked more than once: a framework by all its members, a power by all that are Linked to it.
        self._common = cache(self._common_modifiers)
        self._modifiers = cache(self._modifiers_of)
        self._size = cache(self._size_of)

    def costs(self, thing: Node) -> list[Cost]:
        """One of a thing, part by part, or else Unmodelled."""
        require(not self.save.doubt, self.save.doubt)
        _check_form(thing)
        framework = self._container_of(thing)
        if thing.xmlid == "COMPOUNDPOWER":
            bare = not (thing.adders or thing.modifiers or thing.base or thing.levels)
            require(bare and thing.parts, "it is not simply the sum of its parts")
            costs = [self._cost(part, framework) for part in thing.parts]
        elif thing.xmlid == "ENDURANCERESERVE":
            costs = self._reserve(thing, framework)
        else:
            costs = [self._cost(thing, framework)]
        require(all(part.whole("QUANTITY", 1) == 1 for part in thing.parts), "it has several of one part")
        return [self._slot(thing, costs)] if framework and framework.tag == "MULTIPOWER" else costs

    def _container_of(self, thing: Node) -> Node | None:
        if not thing["PARENTID"]:
            return None
        framework = self.save.find(thing["PARENTID"])
        if framework is None:
            raise Unmodelled("the list or framework that it belongs to is not in the file")
        require(framework.tag != "VPP", "its Variable Power Pool pays for it")
        require(framework.tag in FRAMEWORKS, f"what {framework.title} does to its cost is not known")
        require(thing.tag not in FRAMEWORKS and not framework["PARENTID"], "one framework is inside another")
        return framework

    def _common_modifiers(self, framework: Node) -> list[Modifier]:
        """Those that a framework passes on to its members."""
        _check_form(framework)
        require(not framework.adders, f"the adders of {framework.name} apply to it")
        require(
            framework.whole("QUANTITY", 1) == 1 or framework.tag != "LIST", f"{framework.name} is doubled"
        )
        common = [m for m in valued(framework, None, []) if not m.node.says("PRIVATE")]
        require(all(m.node.xmlid != "LINKED" for m in common), f"{framework.name} is Linked")
        reserve_only = framework.tag == "MULTIPOWER" and any(m.value > 0 for m in common)
        require(not reserve_only, f"the advantages of {framework.name} may or may not apply to it")
        return common

    def _modifiers_of(self, node: Node, framework: Node | None) -> tuple[list[Modifier], list[Modifier]]:
        """Those that apply, and those of its framework's that may or may not."""
        common = self._common(framework) if framework else []
        own = valued(node, self._uses_end(node), [modifier.node for modifier in common])
        has = {modifier.node.xmlid for modifier in own}
        # Programs differ on whether two custom modifiers are the same one, and on a Multipower's Charges.
        moot = has.intersection(CUSTOM) | (
            {"CHARGES"} - has if framework and framework.tag != "LIST" else set()
        )
        sure = [modifier for modifier in common if modifier.node.xmlid not in has | moot]
        return [*own, *sure], [modifier for modifier in common if modifier.node.xmlid in moot]

    def _uses_end(self, node: Node) -> bool | None:
        if node.xmlid in (*CUSTOM, "CUSTOMPOWER", "NAKEDMODIFIER") or self.save.settings["APPEREND"] == "0":
            return None
        return node.xmlid in PRICES.use_end and not (self.save.is_vehicle and KINDS[node.xmlid] == "movement")

    def _base(self, node: Node) -> Working:
        require(not node.parts or node.xmlid == "ENDURANCERESERVE", f"{node.title} has parts")
        if node.tag in FRAMEWORKS:
            return _framework_base(node)
        require(node.xmlid in RULES, f"the price of {node.title} is not known")
        enhancer = self.save.enhanced.get(node.xmlid)
        require(not enhancer, f"{enhancer} may make it cheaper")
        working = Working(RULES[node.xmlid](node, self.save))
        if node.xmlid in ("FOLLOWER", "VEHICLE_BASE") and working.total % 1:
            return working.then(Step("rounded", rounded(working.total, self.rules), "="))
        return working

    def _active(self, node: Node, framework: Node | None) -> Working:
        """The working as far as the Active cost."""
        modifiers, moot = self._modifiers(node, framework)
        require(
            all(modifier.value <= 0 for modifier in moot), "an advantage of its list may or may not apply"
        )
        if node.xmlid == "NAKEDMODIFIER":
            working = self._naked(node, modifiers)
            modifiers = [m for m in modifiers if m.node.says("PRIVATE") or m.node not in node.modifiers]
        else:
            working = self._base(node)
        start = working.total
        require(start >= 0, "it costs less than nothing")
        if advantages := [modifier for modifier in modifiers if modifier.value > 0]:
            active = active_points(start, _total(advantages), self.rules)
            working = working.then(Step(_named(advantages), 1 + _total(advantages), "x"))
        else:
            require(
                start % 1 == 0, f"it comes to {figure(start)} points, and programs round that differently"
            )
            active = int(start)
        require(active <= MOST_POINTS, f"it comes to more than {MOST_POINTS:,} points")
        return working.then(Step("Active", active, "="))

    def _naked(self, node: Node, modifiers: list[Modifier]) -> Working:
        """A naked advantage pays only for what it adds to the powers that it covers."""
        naked = [m for m in modifiers if m.node in node.modifiers and not m.node.says("PRIVATE")]
        usual = naked and all(m.value >= 0 for m in naked) and not (node.adders or node.parts or node.base)
        require(usual, "it is a naked advantage with more than advantages in it, or none")
        steps = [Step("Active Points covered", node.levels), Step(_named(naked), _total(naked), "x")]
        return Working([*steps, Step("naked", rounded(Working(steps).total, self.rules), "=")])

    def _cost(self, node: Node, framework: Node | None) -> Cost:
        require(node.xmlid != "ENDURANCERESERVE" or not node.parts, "it has an Endurance Reserve for a part")
        working = self._active(node, framework)
        modifiers, moot = self._modifiers(node, framework)
        self._check_links(node, working.whole)
        limitations = [modifier for modifier in modifiers if modifier.value < 0]
        real = self._real(node, working.whole, _total(limitations))
        agreed = real == self._real(node, working.whole, _total([*limitations, *moot]))
        require(agreed, f"{_named(moot)} on its framework may or may not apply to it")
        limited = [Step(_named(limitations), 1 / (1 + _total(limitations)), "x")] if limitations else []
        cost = Cost(
            node, working.whole, real, _total(limitations), working.then(*limited, Step("Real", real, "="))
        )
        return _with_pool(cost) if node.tag == "VPP" else cost

    def _real(self, node: Node, active: int, limitations: Amount) -> int:
        """At least 1, except where Hero Designer waives that."""
        if rounded(Fraction(active) / (1 + limitations), self.rules):
            return real_points(active, limitations, self.rules)
        waived = any(adder.xmlid in base.CUSTOM_ADDERS and adder.base <= 0 for adder in node.adders)
        if not active and (waived or node.says("EVERYMAN") or node.tag == "LIST"):
            return 0
        usual = active and not waived and node.xmlid not in ("ENDURANCERESERVE", "MENTALAWARENESS")
        require(usual and node.tag != "VPP", "it comes to no points, and may be charged 1")
        return real_points(active, limitations, self.rules)

    def _check_links(self, node: Node, active: int) -> None:
        """Linked is worth less on the larger power, and the file may have been saved before they changed places."""
        for link in (modifier for modifier in node.modifiers if modifier.xmlid == "LINKED"):
            if partner := self.save.find(link["LINKED_ID"]):
                size = self._size(partner)
                if size is None:
                    raise Unmodelled(f"it is Linked to {partner.name}, whose size is not known")
                usual = MODIFIERS.linked_to_greater if size >= active else MODIFIERS.linked_to_lesser
                require(link.base == usual, f"its link to {partner.name} does not have the usual value")

    def _size_of(self, power: Node) -> int | None:
        try:
            _check_form(power)
            return None if power.parts else self._active(power, self._container_of(power)).whole
        except Unmodelled:
            return None

    def _reserve(self, reserve: Node, framework: Node | None) -> list[Cost]:
        """Its END and its Recovery are costed apart, unless they have the same modifiers."""
        require([part.xmlid for part in reserve.parts] == ["ENDURANCERESERVEREC"], "it has no one Recovery")
        recovery = reserve.parts[0]
        mine, its = ({modifier.xmlid for modifier in node.modifiers} for node in (reserve, recovery))
        shared = (mine and mine == its) or (framework and self._common(framework))
        require(not shared, "its END and its Recovery share modifiers")
        end = self._cost(replace(reserve, children=[*reserve.adders, *reserve.modifiers]), None)
        return [end, self._cost(recovery, None)] if recovery.levels else [end]

    def _slot(self, thing: Node, costs: list[Cost]) -> Cost:
        require(thing["ULTRA_SLOT"], "the file does not say whether its slot is fixed or variable")
        require(thing.whole("QUANTITY", 1) == 1, "it is a slot with a quantity")
        fixed = thing.says("ULTRA_SLOT")
        share = PRICES.fixed_slot if fixed else PRICES.variable_slot
        whole = sum(cost.real for cost in costs)
        real = real_points(whole, share - 1, self.rules) if whole else 0
        parts = Working([Step(f"{c.node.name}, {c.active:,} Active", c.real) for c in costs])
        working = (costs[0].working if len(costs) == 1 else parts).then(
            Step("a fixed slot" if fixed else "a variable slot", Fraction(1, share), "x"),
            Step("Real", real, "="),
        )
        return Cost(thing, sum(cost.active for cost in costs), real, None, working)


def _check_form(thing: Node) -> None:
    """Doubt anything in a thing that could bear on its cost, and that no rule would look at."""
    for count, node in enumerate(thing.walk()):
        require(count < MOST_PIECES, f"it has more than {MOST_PIECES} parts, modifiers and adders")
        for attribute in sorted(node.attributes.keys() - PRICES.attributes):
            stated_price = node.tag == "ADDER" and attribute in ("LVLCOST", "LVLVAL")
            require(stated_price, f"{node.title} has the unknown setting {shortened(attribute, 20)}")
        # On a modifier it is only a leftover of the area's size.
        require(
            node.tag == "MODIFIER" or node.number("MULTIPLIER", 1) == 1, f"{node.title} has a cost multiplier"
        )


def _framework_base(node: Node) -> Working:
    """A Multipower's reserve, or a Variable Power Pool's control cost. A list costs nothing."""
    if node.tag == "VPP":
        controlled = [adder.xmlid for adder in node.adders] == ["CONTROLCOST"]
        require(controlled and not node.base and node.levels >= 0, "the file gives no control cost for it")
        return Working(added(node.adders, ("CONTROLCOST",)))
    require(not (node.levels or node.adders), f"{node.title} has levels or adders")
    require(node.tag == "MULTIPOWER" or not node.base, "it is a list with a price")
    return Working([Step("reserve", node.base)])


def _with_pool(control: Cost) -> Cost:
    """A Variable Power Pool: what its control comes to, and then a point for each point in it."""
    pool = control.node.levels
    return Cost(
        control.node,
        control.active + pool,
        control.real + pool,
        None,
        control.working.then(Step("pool", pool)),
    )


def _total(modifiers: Sequence[Modifier]) -> Fraction:
    return abs(sum((modifier.value for modifier in modifiers), Fraction(0)))


def _named(modifiers: Sequence[Modifier]) -> str:
    return ", ".join(map(str, modifiers))
