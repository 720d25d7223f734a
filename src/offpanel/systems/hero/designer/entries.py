"""Each thing in a file, as an entry in a character's list of items."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from hashlib import sha256

from msgspec.structs import replace

from offpanel.core.amounts import MOST
from offpanel.core.text import counted, folded, shortened, tidied
from offpanel.core.working import Step
from offpanel.mechanics.importing.harvest import LONGEST_NAME, as_name, printable
from offpanel.systems.hero.designer.costs import FRAMEWORKS, Cost, Coster
from offpanel.systems.hero.designer.document import Node, Unmodelled, require
from offpanel.systems.hero.designer.prices import KINDS, PRICES
from offpanel.systems.hero.designer.save import Save
from offpanel.systems.hero.designs import MOST_COUNT
from offpanel.systems.hero.importing.printed import Entry
from offpanel.systems.hero.items import Form, Place, Power
from offpanel.systems.hero.rules import PoolName, Rules

POOL_OF: dict[str, PoolName] = {"CONTACT": "follower", "FOLLOWER": "follower", "VEHICLE_BASE": "vehicle"}
LOOKS = (
    "ID",
    "NAME",
    "ALIAS",
    "POSITION",
    "COMMENTS",
    "GRAPHIC",
    "COLOR",
    "SFX",
    "PRICE",
    "WEIGHT",
    "CARRIED",
)
MOST_NOTES = 2_000
CLOSE_CALL = "Hero Designer may show a point more or less, depending on how its rounding is set"


def entries_in(save: Save, rules: Rules, warnings: list[str]) -> Iterator[Entry]:
    # The campaign's rounding gives the costs, and Hero Designer's two ways show which of them are close calls.
    thresholds = dict.fromkeys([rules.points.round_up_from, *PRICES.round_up_from])
    costers = {
        threshold: Coster(save, replace(rules, points=replace(rules.points, round_up_from=threshold)))
        for threshold in thresholds
    }
    marks = {thing["ID"]: _fingerprint(thing) for thing in save.things if thing.tag in FRAMEWORKS}
    ids: Counter[str] = Counter()
    names = _Names()
    for section, things in save.sections.items():
        for place, thing in enumerate(things, 1):
            # A list is only a heading, unless it has a price of its own.
            if thing.tag == "LIST" and not _price(thing, []):
                continue
            id = as_name(thing["ID"]) or f"{section} {place}"
            ids[id] += 1
            framework = save.framework_of(thing)
            form, where = _whereabouts(framework or thing, section, save)
            count, powers, doubt = _costed(thing, costers, stacks=section == "EQUIPMENT")
            yield Entry(
                source_id=id if ids[id] == 1 else f"{id} ({ids[id]})",
                name=names.fresh(subject(thing) if form == "gear" and section != "EQUIPMENT" else thing.name),
                form=form,
                pool=POOL_OF.get(thing.xmlid, "equipment"),
                place=where,
                part_of=as_name(framework["ID"]) if framework else "",
                powers=powers,
                count=count,
                price=_price(thing, warnings),
                about=shortened(tidied(printable(thing.text)), MOST_NOTES),
                doubt=printable(doubt),
                build=_fingerprint(thing, marks.get(thing["PARENTID"], "")) if doubt else "",
            )


def subject(skill: Node) -> str:
    """Such as "PS: Herbalist". People type the subject in whichever box comes to hand."""
    words: dict[str, str] = {}
    for word in filter(None, (as_name(skill[box]) for box in ("ALIAS", "INPUT", "NAME"))):
        words.setdefault(folded(word), word)
    kind, *rest = list(words.values()) or [skill.title]
    return as_name(f"{kind}: {', '.join(rest)}" if rest else kind)


class _Names:
    """Numbers the names that repeat, since each of a character's things needs its own."""

    def __init__(self) -> None:
        self.taken: set[str] = set()
        self.tries: Counter[str] = Counter()

    def fresh(self, wanted: str) -> str:
        name = stem = shortened(wanted, LONGEST_NAME)
        while folded(name) in self.taken:
            self.tries[stem] += 1
            name = f"{stem} {self.tries[stem] + 1}"
        self.taken.add(folded(name))
        return name


def _whereabouts(thing: Node, section: str, save: Save) -> tuple[Form, Place]:
    if section == "EQUIPMENT":
        return "gear", "kit" if thing.says("CARRIED") and not save.is_prefab else "armory"
    if section == "POWERS" and not save.is_vehicle:
        return "spell", "armory"
    return "gear", "armory" if thing.xmlid in POOL_OF else "own"


def _costed(
    thing: Node, costers: dict[Fraction, Coster], *, stacks: bool
) -> tuple[int, tuple[Power, ...], str]:
    """How many there are, the parts of each, and any doubt about their costs."""
    count = 1
    try:
        quantity = thing.whole("QUANTITY", 1)
        require(1 <= quantity <= MOST_COUNT, f"its quantity is not from 1 to {MOST_COUNT:,}")
        count = quantity if stacks else 1
        costs = {threshold: coster.costs(thing) for threshold, coster in costers.items()}
    except Unmodelled as doubt:
        return count, (Power(name=thing.title, kind=_kind(thing)),), str(doubt)
    powers = [_power(cost, thing) for cost in next(iter(costs.values()))]
    # A stack's costs are for one of it, and the Kit does the doubling.
    if quantity > count:
        doublings = (quantity - 1).bit_length()
        step = Step(counted(doublings, "doubling"), doublings * PRICES.doubling)
        powers.append(Power(name=f"{quantity:,} of them", active=0, real=step.amount, working=(step,)))
    ways = {
        tuple((cost.active, cost.real) for cost in costs[threshold]) for threshold in PRICES.round_up_from
    }
    return count, tuple(powers), CLOSE_CALL * (len(ways) > 1)


def _power(cost: Cost, thing: Node) -> Power:
    node = cost.node
    return Power(
        name=node.name if node in thing.parts else node.title,
        active=cost.active,
        real=cost.real,
        limitations=cost.limitations,
        kind=_kind(node),
        dispel=sum(modifier.levels for modifier in node.modifiers if modifier.xmlid == "DIFFICULTTODISPEL"),
        constant=node.xmlid in PRICES.instant and any(m.xmlid == "CONTINUOUS" for m in node.modifiers),
        working=tuple(cost.working.steps),
    )


def _kind(node: Node) -> str:
    return "skill" if node.tag == "SKILL" else KINDS.get(node.xmlid, "standard")


def _price(thing: Node, warnings: list[str]) -> Fraction | None:
    """Hero Designer saves 0 for no price, and a converted one with a tail of digits."""
    try:
        price = round(thing.number("PRICE"), 2)
        require(0 <= price <= MOST, "")
    except Unmodelled:
        warnings.append(
            f'The price of {thing.name}, "{shortened(printable(thing["PRICE"]), 20)}", is not read.'
        )
        return None
    return price or None


def _fingerprint(thing: Node, container: str = "") -> str:
    """It changes when the thing is rebuilt, so that costs typed in for the old build do not stay verified."""
    build = [
        sorted(pair for pair in node.attributes.items() if pair[0] not in LOOKS) for node in thing.walk()
    ]
    return sha256(ascii((build, container)).encode()).hexdigest()[:16]
