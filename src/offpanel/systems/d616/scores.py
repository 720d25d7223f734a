"""The scores that follow from a sheet, each with its working. Of several bonuses, only the largest counts."""

from collections.abc import Iterable

from offpanel.core.working import Step, Working
from offpanel.systems.d616.rules import VITALS, Ability, AttackAbility, Rules, Size, Vital
from offpanel.systems.d616.sheet import Sheet

HALF_SPEEDS = ("climb", "jump", "swim")


def largest(bonuses: Iterable[Step]) -> list[Step]:
    """The one bonus that counts, if there is any."""
    return sorted((bonus for bonus in bonuses if bonus.amount), key=lambda bonus: -bonus.amount)[:1]


def ability_step(sheet: Sheet, ability: Ability) -> Step:
    return Step(ability.title(), sheet.abilities[ability])


def _size(sheet: Sheet, rules: Rules) -> Size:
    return rules.sizes.get(sheet.size, Size())


def maximum(sheet: Sheet, vital: Vital, rules: Rules) -> Working:
    """Health or Focus, unharmed."""
    ability, per_point = VITALS[vital], rules.scores.per_point
    score = sheet.abilities[ability]
    steps = [Step(f"{per_point} x {ability.title()} {score}", per_point * score)]
    if per_point * score < rules.scores.least:
        steps.append(Step("at least", rules.scores.least, "="))
    extras = (Step(name, effect.adds.get(vital, 0)) for name, _, effect in sheet.effects(rules))
    return Working([*steps, *largest(extras)])


def defence(sheet: Sheet, ability: Ability, rules: Rules) -> Working:
    steps = [Step("base", rules.scores.defence), ability_step(sheet, ability)]
    steps += largest(Step(name, effect.defences.get(ability, 0)) for name, _, effect in sheet.effects(rules))
    if ability in ("melee", "agility"):
        steps += largest([Step(sheet.size, _size(sheet, rules).defence)])
    return Working(steps)


def _boosts(sheet: Sheet, ability: Ability, rules: Rules) -> list[Step]:
    return [Step(name, level) for name, level, effect in sheet.effects(rules) if effect.boosts == ability]


def check_bonus(sheet: Sheet, ability: Ability, rules: Rules) -> Working:
    """What is added to a check that is not an attack."""
    return Working([ability_step(sheet, ability), *largest(_boosts(sheet, ability, rules))])


def multiplier(sheet: Sheet, ability: AttackAbility, rules: Rules) -> Working:
    bonuses = _boosts(sheet, ability, rules)
    bonuses += [Step(weapon.name, weapon.bonus) for weapon in sheet.weapons if weapon.ability == ability]
    if ability == "melee":
        bonuses.append(Step(sheet.size, _size(sheet, rules).melee))
    return Working([Step("rank", sheet.rank), *largest(bonuses)])


def reduction(sheet: Sheet, vital: Vital, rules: Rules) -> Working:
    shields = (Step(name, level) for name, level, effect in sheet.effects(rules) if effect.shields == vital)
    return Working(largest(shields))


def initiative_edge(sheet: Sheet, rules: Rules) -> str:
    """The power or trait that gives an edge on initiative, if any does."""
    return next((name for name, _, effect in sheet.effects(rules) if effect.initiative_edge), "")


def base_karma(sheet: Sheet, rules: Rules) -> Working:
    heroic = sheet.heroic or rules.karma.for_everyone
    return Working([Step("rank", sheet.rank) if heroic else Step("not heroic", 0)])


def plain_run(sheet: Sheet, rules: Rules) -> Working:
    """Run, before any power."""
    agility, size = sheet.abilities["agility"], _size(sheet, rules)
    steps = [
        Step("base", rules.scores.run),
        Step(f"Agility {agility}", max(agility, 0) // rules.scores.agility_per_space),
        Step(sheet.size, size.run),
    ]
    run = Working([step for step in steps if step.amount])
    if run.whole < 1:
        run = run.then(Step("at least", 1, "="))
    return run.then(Step(sheet.size, size.run_times, "x")) if size.run_times > 1 else run


def speeds(sheet: Sheet, rules: Rules) -> dict[str, Working]:
    """Every speed, in spaces a round. Each power starts from a plain speed, so that no two compound."""
    run = plain_run(sheet, rules)
    half = Working([Step(f"half of Run {run.whole}, rounded up", -(-run.whole // 2))])
    plain = {"run": run} | dict.fromkeys(HALF_SPEEDS, half)
    best = dict(plain)
    for name, level, effect in sheet.effects(rules):
        if not effect.speed:
            continue
        steps = [Step(f"{name}, from plain {effect.of.title()}", plain[effect.of].whole)]
        if effect.times > 1:
            steps.append(Step(name, effect.times, "x"))
        if 0 < effect.by_rank <= level:
            steps.append(Step("rank", sheet.rank, "x"))
        speed, mode = Working(steps), effect.speed.lower()
        if mode not in best or speed.whole > best[mode].whole:
            best[mode] = speed
    return best
