"""The shape of rules.toml, which explains each setting."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from offpanel.core.books import Books
from offpanel.core.draft import Draft
from offpanel.core.rulebook import Count, Few, Positive, Section, require
from offpanel.systems.faserip.ranks import Ladder, Need, RankRow


class Feats(Section, frozen=True):
    highest_shift: str
    least_karma: Count
    building_karma: Count
    pull_karma: Count


class Stunts(Section, frozen=True):
    karma: Count
    learned_by: Literal["tries", "successes"]
    learned_after: Count
    red_tries: Count
    yellow_tries: Count


class Awards(Section, frozen=True):
    per_life: Count
    most_for_lives: Count
    weakest_foe: Count
    commitment: Count
    weekly: Count
    most_for_appearance: Count
    most_for_role_play: Count
    most_for_stumping: Count
    humour: Count
    charity: dict[str, Count]


class Crime(Section, frozen=True):
    stop: Count
    arrest: Count


class Penalties(Section, frozen=True):
    commit_times: Count
    private_defeat: Count
    public_defeat: Count
    per_area: Count
    death: Count
    missed: Count
    left_early: Count
    kill_wipes_fund: bool
    reach_pool: bool


class Advancement(Section, frozen=True):
    per_point: Count
    cresting: Count
    least: Count = 0


class Gains(Section, frozen=True):
    charity_days: Few
    power: Count
    power_per_point: Count
    robot_per_point: Count
    talent: Count
    talent_from_player: Count
    contact: Count
    contact_per_point: Count


class Resources(Section, frozen=True):
    points: bool
    usual: str
    rise_and_fall: bool
    weeks_to_rise: Few
    rise_lapses: bool
    weeks_to_fall: Few
    highest_by_saving: str
    lowest_by_spending: str
    borrowing: Fraction
    dollars: Fraction
    fewest_dollars: Positive
    most_dollars: Positive
    automatic_below: Positive

    def __post_init__(self) -> None:
        require(self.dollars > 0 and self.borrowing >= 0, "dollars must be above 0, and borrowing 0 or more")


class Income(Section, frozen=True):
    weekly: Count
    maximum: Count | Literal["unlimited"]
    least_cash: Count
    most_cash: Count


class Listed(Section, frozen=True, kw_only=True):
    also: tuple[str, ...] = ()
    """Other names for it."""


class Ware(Listed, frozen=True):
    price: Count
    list: Literal["vehicles", "travel", "outings", "goods", "land"]
    per: str = ""

    @property
    def kept(self) -> bool:
        return self.list not in ("travel", "outings")


class Home(Listed, frozen=True):
    rent: Count
    house: bool
    per_floor: bool = False
    price: Count | None = None
    highest_price: Count | None = None


class Housing(Section, frozen=True):
    utilities: Fraction
    upkeep: Fraction
    per_room: Count
    months_per_room: Few

    def __post_init__(self) -> None:
        require(min(self.utilities, self.upkeep) >= 0, "utilities and upkeep must be 0 or more")


class Inventions(Section, frozen=True):
    per_point: Positive
    hours_per_rp: Fraction
    hours_a_day: Annotated[int, Meta(ge=1, le=24)]
    usual_size: str
    need: Need
    highest_complexity: str
    random_factor: Count
    special_check_hours: Positive
    repair_cost: Fraction
    repair_time: Fraction
    repair_by_part: bool
    keep: Count
    refund: Fraction
    alien_shift: Count

    def __post_init__(self) -> None:
        require(min(self.hours_per_rp, self.repair_time) > 0, "hours-per-rp and repair-time must be above 0")
        require(self.repair_cost >= 0, "repair-cost must be 0 or more")
        require(0 <= self.refund <= 1, "refund must be from 0 to 1")


class Kitbash(Section, frozen=True):
    divisor: Fraction
    karma_per_rp: Count
    shared: bool
    check_rounds: Count

    def __post_init__(self) -> None:
        require(self.divisor > 0, "divisor must be above 0")


class Size(Listed, frozen=True):
    cost: Count


class Planner(Section, frozen=True):
    recent_weeks: Annotated[int, Meta(ge=1, le=52)]


class Rules(Section, frozen=True, dict=True):
    ranks: dict[str, RankRow]
    feats: Feats
    stunts: Stunts
    karma: Awards
    crimes: dict[str, Crime]
    penalties: Penalties
    advancement: dict[str, Advancement]
    gains: Gains
    resources: Resources
    incomes: dict[str, Income]
    shop: dict[str, Ware]
    housing: Housing
    homes: dict[str, Home]
    inventions: Inventions
    kitbash: Kitbash
    sizes: dict[str, Size]
    ranges: dict[str, Count]
    planner: Planner

    @cached_property
    def ladder(self) -> Ladder:
        return Ladder(self.ranks, self.feats.highest_shift)

    def __post_init__(self) -> None:
        money = self.resources
        for name in (
            self.feats.highest_shift,
            money.usual,
            money.highest_by_saving,
            money.lowest_by_spending,
            self.inventions.highest_complexity,
        ):
            rank = self.ladder.spelled(name)
            require(rank is not None and rank.numbered, f'"{name}" is not a rank with a number, such as Good')
        require(self.inventions.usual_size in self.sizes, "inventions.usual-size must be a row of sizes")


def rank_names(rules: Rules) -> list[str]:
    return [rank.name for rank in rules.ladder.numbered]


FaseripBooks = Books[Rules]
FaseripDraft = Draft[Rules]
