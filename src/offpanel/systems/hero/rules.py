"""The shape of rules.toml, which explains each setting."""

from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, field

from offpanel.core.books import Books
from offpanel.core.draft import Draft
from offpanel.core.rulebook import Count, Few, Positive, Section, require

PoolName = Literal["equipment", "vehicle", "follower"]
Threshold = Annotated[str, Meta(pattern=r"^[0-9]{1,4}$")]
"""A number that is the key of a table."""


class Points(Section, frozen=True):
    round_up_from: Fraction
    doubling: Count
    per_duration_step: Fraction
    per_dispel: Fraction
    independent: Fraction
    active_per_penalty: Positive

    def __post_init__(self) -> None:
        require(0 < self.round_up_from <= 1, "round-up-from must be above 0 and at most 1")
        sizes = (self.per_duration_step, self.per_dispel, self.independent)
        require(all(0 <= size <= 100 for size in sizes), "a modifier is from 0 to 100, without its sign")


class StandardBuild(Section, frozen=True):
    advantages: list[str]
    limitations: list[str]
    naked: bool = False
    plus_one: bool = True


class Expertise(Section, frozen=True):
    start: Count = field(name="from")
    times: Positive


class Items(Section, frozen=True):
    complex: Positive
    constant: Positive
    dissimilar: Positive
    self_made: Fraction
    craftsmanship: Count
    resale: Fraction

    def __post_init__(self) -> None:
        require(0 < self.self_made <= 1 and 0 <= self.resale <= 1, "a part of a price is from 0 to 1")


class Potions(Section, frozen=True):
    most_active: Few
    most_complex: Few
    factor: Positive
    complex_factor: Positive
    round_to: Positive
    most_doses: Few
    refill_hours: Few


class Scrolls(Section, frozen=True):
    share: Fraction
    expertise: bool
    scroll_steps: list[Positive]
    spellstone_steps: list[Positive]
    penalty_from: Literal["item", "spell"]

    def __post_init__(self) -> None:
        require(self.share > 0, "share must be above 0")
        require(max(len(self.scroll_steps), len(self.spellstone_steps)) <= 20, "there are at most 20 steps")


class Growth(Section, frozen=True):
    start: Count
    per_cp: Positive
    xp_per_point: Positive


class Pools(Section, frozen=True):
    money_only: bool
    equipment: Growth
    vehicle: Growth
    follower: Growth

    def growth(self, pool: PoolName) -> Growth:
        return {"equipment": self.equipment, "vehicle": self.vehicle, "follower": self.follower}[pool]


class Identifying(Section, frozen=True):
    unskilled: Count
    active: Literal["total", "largest"]
    calendar_minutes: Positive


class Crafting(Section, frozen=True):
    per_dispel: Count
    labour: Fraction

    def __post_init__(self) -> None:
        require(0 <= self.labour <= 1, "labour is a part of the price, from 0 to 1")


class D20(Section, frozen=True):
    characteristic: Fraction
    skill: Fraction


class Rules(Section, frozen=True):
    points: Points
    charges: dict[Threshold, Fraction]
    advantages: dict[str, Fraction]
    limitations: dict[str, Fraction]
    builds: dict[str, StandardBuild]
    cost_factors: dict[str, Positive]
    expertise: dict[str, Expertise]
    items: Items
    potions: Potions
    scrolls: Scrolls
    pools: Pools
    identifying: Identifying
    time_chart: dict[str, Annotated[int, Meta(ge=0, le=10**8)]]
    crafting: Crafting
    wages: dict[Threshold, Positive]
    d20: D20

    def __post_init__(self) -> None:
        modifiers = [*self.charges.values(), *self.advantages.values(), *self.limitations.values()]
        require(all(0 <= size <= 100 for size in modifiers), "a modifier is from 0 to 100, without its sign")
        for name, build in self.builds.items():
            known = {*build.advantages} <= {*self.advantages} and {*build.limitations} <= {*self.limitations}
            require(known, f"the {name} build names a modifier that the rules do not have")
        steps = list(self.expertise.values())
        rising = all(a.start < b.start and a.times <= b.times for a, b in pairwise(steps))
        require(steps[0].start == 0 and rising, "Expertise starts from 0 and rises with each step")


HeroBooks = Books[Rules]
HeroDraft = Draft[Rules]
