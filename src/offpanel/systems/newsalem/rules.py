"""The shape of rules.toml, which explains each setting."""

from fractions import Fraction
from typing import Annotated, Literal, get_args

from msgspec import Meta

from offpanel.core.books import Books
from offpanel.core.draft import Draft
from offpanel.core.rulebook import Count, Few, Section, require

Difficulty = Literal["easy", "moderate", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


class Roll(Section, frozen=True):
    die: Annotated[int, Meta(ge=2, le=100)]
    times: Few


class Knowledge(Section, frozen=True):
    steps: Count
    stacks: bool


class SpecialAttacks(Section, frozen=True):
    hits: Annotated[int, Meta(ge=1, le=10)]


class Inventing(Section, frozen=True):
    per_level: Fraction
    keep_fractions: bool
    cost: Count
    test: Difficulty
    share: Fraction
    most_share: Fraction
    learning_levels: Count
    refund_failed_gear: bool

    def __post_init__(self) -> None:
        require(0 <= self.per_level <= 100, "per-level must be from 0 to 100")
        require(
            0 < self.share <= self.most_share <= 1, "share must be above 0, and most-share from that to 1"
        )


class Rules(Section, frozen=True):
    tests: dict[Difficulty, Roll]
    knowledge: Knowledge
    special_attacks: SpecialAttacks
    inventing: Inventing


SalemBooks = Books[Rules]
SalemDraft = Draft[Rules]
