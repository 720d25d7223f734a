"""The shape of rules.toml, which explains each setting."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta

from offpanel.core.books import Books
from offpanel.core.draft import Draft
from offpanel.core.rulebook import Count, Few, Positive, Section, require
from offpanel.core.text import squashed

Ability = Literal["melee", "agility", "resilience", "vigilance", "ego", "logic"]
AttackAbility = Literal["melee", "agility", "ego", "logic"]
Vital = Literal["health", "focus"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
ATTACKS: tuple[AttackAbility, ...] = get_args(AttackAbility)
VITALS: dict[Vital, Ability] = {"health": "resilience", "focus": "vigilance"}
"""Health and Focus, with the ability behind each."""
AVERAGE = "average"
MOST_SCORE = 1000
MOST_EDGES = 10
Shift = Annotated[int, Meta(ge=-MOST_SCORE, le=MOST_SCORE)]
Small = Annotated[int, Meta(ge=0, le=MOST_SCORE)]
Edges = Annotated[int, Meta(ge=0, le=MOST_EDGES)]


class Scores(Section, frozen=True):
    per_point: Few
    least: Few
    defence: Small
    lowest_ability: Shift
    most_over_rank: Small
    run: Few
    agility_per_space: Positive


class Checks(Section, frozen=True):
    fantastic_damage: Few
    demoralized_trouble: Edges


class Karma(Section, frozen=True):
    most_per_check: Edges
    keep_surplus: bool
    for_everyone: bool


class Recovery(Section, frozen=True):
    target: Small
    adds_ability: bool
    fantastic: Few


class Resting(Section, frozen=True):
    awake: Small
    asleep: Small
    night: Few
    mends_shattered: bool


class Size(Section, frozen=True):
    defence: Shift = 0
    melee: Small = 0
    run: Shift = 0
    run_times: Few = 1


class Effect(Section, frozen=True):
    """What a power or a trait does to the sheet."""

    levels: Count = 0
    boosts: AttackAbility | None = None
    shields: Vital | None = None
    adds: dict[Vital, Small] = {}
    defences: dict[Ability, Shift] = {}
    initiative_edge: bool = False
    speed: str = ""
    of: Literal["run", "climb", "jump", "swim"] = "run"
    times: Few = 1
    by_rank: Count = 0


class Arms(Section, frozen=True):
    ability: AttackAbility
    bonus: Small = 1


class Rules(Section, frozen=True, dict=True):
    scores: Scores
    checks: Checks
    karma: Karma
    recovery: Recovery
    rest: Resting
    sizes: dict[str, Size]
    powers: dict[str, Effect]
    traits: dict[str, Effect]
    weapons: dict[str, Arms]

    def __post_init__(self) -> None:
        require(AVERAGE in self.sizes, "the sizes must include average")

    @cached_property
    def effects(self) -> dict[str, tuple[str, Effect]]:
        """Each power and trait with its proper name, by any spelling of that name."""
        return {squashed(name): (name, effect) for name, effect in (self.traits | self.powers).items()}


D616Books = Books[Rules]
D616Draft = Draft[Rules]
