"""What magic costs in gold."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Literal

from offpanel.core.amounts import MOST, Amount
from offpanel.core.refusal import Refusal, choose
from offpanel.core.text import figure
from offpanel.core.working import Step, Working
from offpanel.systems.hero.items import CONSUMABLES, Power
from offpanel.systems.hero.points import real_points
from offpanel.systems.hero.rules import Rules

Magic = Literal["item", "flask", "potion", "scroll", "spellstone"]
MAGIC: tuple[Magic, ...] = ("item", "flask", "potion", "scroll", "spellstone")


def priceable(form: str, powers: Sequence[Power]) -> bool:
    """Whether the formulas can price a thing."""
    known = all(power.active is not None and power.real is not None for power in powers)
    return form in MAGIC and bool(powers) and known and (form not in CONSUMABLES or len(powers) == 1)


def expertise(form: str, powers: Sequence[Power], rules: Rules) -> tuple[str, int]:
    """The name of the step that a thing's price is at, and its multiplier."""
    if form == "potion" or (form in CONSUMABLES and not rules.scrolls.expertise):
        return "", 1
    if form in CONSUMABLES:
        tops = rules.scrolls.scroll_steps if form == "scroll" else rules.scrolls.spellstone_steps
        step = sum(full_active(powers[0]) > top for top in tops)
        return f"step {step + 1}", 1 << step
    steps = list(rules.expertise.items())
    name, highest = steps[min(len(steps) - 1, max(_expertise_step(power, rules) for power in powers))]
    return name, highest.times


def _expertise_step(power: Power, rules: Rules) -> int:
    active = full_active(power) * (rules.items.complex if power.complex else 1)
    return sum(active >= step.start for step in rules.expertise.values()) - 1 + power.dispel


def full_active(power: Power) -> Amount:
    """The Active Points that a price goes by: for a scroll or a spellstone, the spell's."""
    return power.spell or power.active or 0


def power_price(form: str, power: Power, among: Sequence[Power], rules: Rules) -> Working:
    """What one of a thing's powers costs, before anything that applies to the whole."""
    steps = [
        Step("Real", power.real or 0),
        Step("spell's Active" if power.spell else "Active", full_active(power), "x"),
    ]
    if form == "potion":
        factor = rules.potions.complex_factor if power.complex else rules.potions.factor
        return Working([*steps, Step("Complex potion" if power.complex else "potion", factor, "x")])
    kind = choose("kind of power", power.kind, rules.cost_factors)
    steps.append(Step(f"{kind} cost factor", rules.cost_factors[kind], "x"))
    if form in CONSUMABLES:
        steps.append(Step(form, rules.scrolls.share, "x"))
    name, times = expertise(form, among, rules)
    if name:
        steps.append(Step(name, times, "x"))
    if power.constant and form not in CONSUMABLES:
        steps.append(Step("made constant", rules.items.constant, "x"))
    return Working(steps)


def price(
    form: str,
    powers: Sequence[Power],
    rules: Rules,
    *,
    dissimilar: bool = False,
    self_made: bool = False,
    plain: int = 0,
) -> Working:
    """The gp for one of a thing. `plain` is the value of the object before it was enchanted."""
    if not priceable(form, powers):
        raise Refusal(
            f"To price {'an' if form == 'item' else 'a'} {form}, give the Active Points of each power."
        )
    if form in CONSUMABLES and (dissimilar or plain):
        raise Refusal(f"A {form}'s price takes no account of its form or of a plain object. Leave that out.")
    each = [power_price(form, power, powers, rules) for power in powers]
    working = each[0]
    if len(each) > 1:
        working = Working([Step(label(powers, index), cost.total) for index, cost in enumerate(each)])
    if form == "potion":
        unit = rules.potions.round_to
        nearest = max(1, ceil(Fraction(working.total, unit) - Fraction(1, 2))) * unit
        working = working.settled(f"to the nearest {unit}", nearest)
    working = working.settled("rounded up", ceil(working.total))
    if dissimilar:
        working = working.then(Step("dissimilar form", rules.items.dissimilar, "x"))
    if self_made:
        working = working.then(Step("self-made", rules.items.self_made, "x"))
        working = working.settled("rounded up", ceil(working.total))
    if plain:
        fine = rules.items.craftsmanship
        working = working.then(Step(f"fine craftsmanship, {fine} x {plain:,} gp", fine * plain))
    return working


def times(working: Working, count: int) -> Working:
    """The price of several, if a purse could ever hold it."""
    total = working if count == 1 else working.then(Step("count", count, "x"))
    if total.total > MOST:
        raise Refusal(f"That comes to {figure(total.total)} gp, and a purse holds at most {MOST:,}.")
    return total.settled("rounded up", ceil(total.total))


def label(powers: Sequence[Power], index: int) -> str:
    return powers[index].name or f"Power {index + 1}"


def gauge_points(power: Power, rules: Rules) -> int | None:
    """A power's Real cost with the Independent limitation. One known only by its Real has no other."""
    if not power.real:
        return None if power.real is None else 0
    active = power.active or power.real
    limitations = Fraction(active) / power.real - 1 if power.limitations is None else power.limitations
    return real_points(active, limitations + rules.points.independent, rules)
