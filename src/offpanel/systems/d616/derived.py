"""The whole derived sheet, as `sheet` and `show` give it."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from offpanel.core.blocks import Block, Cell, Table, Text
from offpanel.core.reports import Report
from offpanel.core.text import figure, signed
from offpanel.core.working import Working
from offpanel.systems.d616 import scores
from offpanel.systems.d616.rules import ABILITIES, ATTACKS, VITALS, Ability, AttackAbility, Rules, Vital
from offpanel.systems.d616.sheet import Sheet, Weapon


def formula(multiplier: int, ability: int) -> str:
    """Such as "dMarvel x 5 + 5"."""
    return f"dMarvel x {multiplier} {'-' if ability < 0 else '+'} {abs(ability)}"


class Score(Struct, frozen=True):
    """One derived score, written as players know it."""

    label: str
    value: str
    working: str

    def cells(self) -> list[Cell]:
        return [self.label, Text(self.value, "strong"), Text(self.working, "faint")]


class Derived(Report, frozen=True, kw_only=True):
    rank: int
    abilities: dict[Ability, int]
    health: int
    focus: int
    karma: int
    defences: dict[Ability, int]
    checks: dict[Ability, int]
    """What each ability adds to a check that is not an attack."""
    multipliers: dict[AttackAbility, int]
    damage: dict[AttackAbility, str]
    reductions: dict[Vital, int]
    initiative: int
    initiative_edge: bool
    size: str
    run: int
    speeds: dict[str, int]
    heroic: bool
    powers: Sequence[str]
    traits: Sequence[str]
    weapons: Sequence[Weapon]
    working: dict[str, list[Score]]
    """Every score again, under its heading and with its working."""
    warnings: list[str] = []

    def blocks(self) -> Iterator[Block]:
        head = ["", *(ability.title() for ability in ABILITIES)]
        rows = [
            ["Score", *map(figure, self.abilities.values())],
            ["Check", *map(signed, self.checks.values())],
        ]
        yield Table(head, rows, f"Rank {self.rank}", figures=range(1, len(head)))
        for heading, listing in self.working.items():
            yield Table((), [score.cells() for score in listing], heading)
        lists = {"Powers": self.powers, "Traits": self.traits, "Weapons": self.weapons}
        if any(lists.values()):
            yield Table((), [[label, ", ".join(map(str, kept))] for label, kept in lists.items() if kept])
        yield from (Text(warning, "warning") for warning in self.warnings)


def derive(sheet: Sheet, rules: Rules) -> Derived:
    maxima = {vital: scores.maximum(sheet, vital, rules) for vital in VITALS}
    reductions = {vital: scores.reduction(sheet, vital, rules) for vital in VITALS}
    defences = {ability: scores.defence(sheet, ability, rules) for ability in ABILITIES}
    checks = {ability: scores.check_bonus(sheet, ability, rules) for ability in ABILITIES}
    multipliers = {ability: scores.multiplier(sheet, ability, rules) for ability in ATTACKS}
    damage = {ability: formula(multipliers[ability].whole, sheet.abilities[ability]) for ability in ATTACKS}
    speeds, karma = scores.speeds(sheet, rules), scores.base_karma(sheet, rules)
    vigilance, edge = scores.ability_step(sheet, "vigilance"), scores.initiative_edge(sheet, rules)
    general = [
        *_listed(maxima | {"karma": karma}),
        *_listed({f"{vital} damage reduction": w for vital, w in reductions.items() if w.steps}),
        Score(
            "Initiative",
            signed(vigilance.amount) + "E" * bool(edge),
            f"{vigilance}; {edge} gives an edge" if edge else str(vigilance),
        ),
        *(
            Score(f"{a.title()} checks", signed(w.total), str(w))
            for a, w in checks.items()
            if len(w.steps) > 1
        ),
        Score("Size", sheet.size.capitalize(), ""),
    ]
    return Derived(
        rank=sheet.rank,
        abilities=sheet.abilities,
        health=maxima["health"].whole,
        focus=maxima["focus"].whole,
        karma=karma.whole,
        defences=_totals(defences),
        checks=_totals(checks),
        multipliers=_totals(multipliers),
        damage=damage,
        reductions=_totals(reductions),
        initiative=sheet.abilities["vigilance"],
        initiative_edge=bool(edge),
        size=sheet.size,
        run=speeds["run"].whole,
        speeds=_totals(speeds),
        heroic=sheet.heroic,
        powers=sheet.powers,
        traits=sheet.traits,
        weapons=sheet.weapons,
        working={
            "Scores": general,
            "Damage": [Score(a.title(), damage[a], str(multipliers[a])) for a in ATTACKS],
            "Defences": _listed(defences),
            "Speeds": _listed(speeds),
        },
    )


def _totals(workings: dict[Any, Working]) -> dict[Any, int]:
    return {key: working.whole for key, working in workings.items()}


def _listed(workings: dict[Any, Working]) -> list[Score]:
    return [Score(label.capitalize(), figure(w.total), str(w)) for label, w in workings.items()]
