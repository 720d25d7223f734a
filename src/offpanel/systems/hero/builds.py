"""The Active and Real Points that a design comes to, with the standard builds."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from offpanel.core.amounts import Amount
from offpanel.core.params import checked_text
from offpanel.core.refusal import Refusal, choose
from offpanel.core.text import figure
from offpanel.core.working import Step, Working
from offpanel.systems.hero.designs import MOST_POWERS, Design
from offpanel.systems.hero.items import Form, Power
from offpanel.systems.hero.points import MOST_POINTS, active_points, charges, modifiers, real_points
from offpanel.systems.hero.rules import Rules


def build_limitations(form: str, doses: int, rules: Rules) -> Working:
    """All that a standard build takes off. Active Points are divided by 1 more than this."""
    build = rules.builds[form]
    steps = modifiers(build.limitations, "limitation", rules)
    steps.append(Step("1 charge" if doses == 1 else f"{doses} charges", charges(doses, rules)))
    if not build.plus_one and sum(step.amount for step in steps) > 1:
        steps.append(Step("as the printed rows divide", -1))
    return Working(steps)


def build_advantages(form: str, rules: Rules) -> list[Step]:
    return modifiers(rules.builds[form].advantages, "advantage", rules)


def own_active(form: str, active: int, rules: Rules) -> int:
    """The Active Points of the thing itself. A naked advantage is only a part of the spell under it."""
    if form not in rules.builds or not rules.builds[form].naked:
        return active
    return max(
        1, active_points(active, sum(step.amount for step in build_advantages(form, rules)) - 1, rules)
    )


def most_active(form: str, complex: bool, rules: Rules) -> int:
    if form not in ("potion", "flask"):
        return MOST_POINTS
    return rules.potions.most_complex if complex else rules.potions.most_active


def check_active(form: str, active: Amount, complex: bool, rules: Rules) -> None:
    if active > (most := most_active(form, complex, rules)):
        what = f"{'Complex ' * complex}{form}" if most < MOST_POINTS else "power"
        raise Refusal(f"A {what} holds at most {most:,} Active Points, and this comes to {figure(active)}.")


def built(form: Form, designs: Sequence[Design], doses: int, rules: Rules) -> tuple[Power, ...]:
    """The powers of a thing, once they are known to be within the rules."""
    if doses > 1 and form != "flask":
        raise Refusal("Only a flask holds several doses. For several of anything else, give a count.")
    if doses > rules.potions.most_doses:
        raise Refusal(f"A flask holds at most {rules.potions.most_doses} doses, not {doses:,}.")
    if form in rules.builds and len(designs) != 1:
        raise Refusal(f"A {form} has one power. Give its Active Points.")
    if len(designs) > MOST_POWERS:
        raise Refusal(f"An item has at most {MOST_POWERS} powers.")
    return tuple(_power(form, design, doses, rules) for design in designs)


def _power(form: Form, design: Design, doses: int, rules: Rules) -> Power:
    design.check()
    power = Power(
        name=checked_text("A power's name", design.name),
        real=design.real,
        kind=choose("kind of power", design.kind, rules.cost_factors),
        complex=design.complex,
        dispel=design.dispel,
        constant=design.constant,
    )
    full = _full_active(form, design, rules)
    if full is None:
        if design.limitations or design.duration:
            raise Refusal("Limitations and a duration work on Active Points. Give those too.")
        return power
    check_active(form, full, design.complex, rules)
    active, limitations = own_active(form, full, rules), _limitations(form, design, doses, rules)
    real = real_points(active, limitations, rules)
    power = replace(power, active=active, spell=full if form in ("scroll", "spellstone") else None)
    if design.real in (None, real):
        return replace(power, real=real, limitations=limitations)
    if design.limitations or form in rules.builds:
        raise Refusal(f"That {form}'s Real cost comes to {real}, not {design.real}. Leave the Real cost out.")
    if (design.real or 0) > active:
        raise Refusal(
            f"A Real cost of {design.real} is above the power's {active} Active Points. Check them both."
        )
    return power


def _full_active(form: Form, design: Design, rules: Rules) -> int | None:
    advantages: Amount = design.duration * rules.points.per_duration_step
    if design.base is None:
        return None if design.active is None else active_points(design.active, advantages, rules)
    steps = modifiers(design.advantages, "advantage", rules)
    if form in rules.builds and not rules.builds[form].naked:
        steps += [step for step in build_advantages(form, rules) if step not in steps]
    advantages += sum(step.amount for step in steps) + design.dispel * rules.points.per_dispel
    return active_points(design.base + design.adders, advantages, rules)


def _limitations(form: Form, design: Design, doses: int, rules: Rules) -> Amount:
    if form not in rules.builds:
        steps = modifiers(design.limitations, "limitation", rules)
        return sum((step.amount for step in steps if step.label != "independent"), Fraction(0))
    if design.limitations:
        raise Refusal(f"A {form} has the limitations of its standard build. Leave them out.")
    return build_limitations(form, doses, rules).total
