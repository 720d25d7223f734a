"""What a test needs, and the exact odds of tests and special attacks."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import Struct

from offpanel.core.blocks import Block, Cell, Table, Text, Tone
from offpanel.core.commands import Calculator
from offpanel.core.params import Arg, Opt
from offpanel.core.reports import Report
from offpanel.core.text import counted, odds
from offpanel.systems.newsalem.rules import DIFFICULTIES, Difficulty, Rules
from offpanel.systems.newsalem.sheet import MOST_SCORE

DifficultyOption = Annotated[Difficulty, Opt("How hard it is, before any knowledge area")]
TO_HIT = "The chance of each roll to hit, in percent"


class Need(Struct, frozen=True):
    """A test succeeds on `under` or less. No face always fails, so it can be certain."""

    difficulty: Difficulty
    die: int
    under: int
    chance: Fraction
    working: str

    def __str__(self) -> str:
        return f"{self.under} or less on d{self.die}"


def need(score: int, difficulty: Difficulty, rules: Rules, areas: int = 0) -> Need:
    """What a test takes, once lowered for the knowledge areas that cover it."""
    steps = rules.knowledge.steps * (areas if rules.knowledge.stacks else min(areas, 1))
    lowered = DIFFICULTIES[max(0, DIFFICULTIES.index(difficulty) - steps)]
    roll = rules.tests[lowered]
    under = score * roll.times
    working = f"{roll.times} x {score}" if roll.times > 1 else str(score)
    return Need(lowered, roll.die, under, Fraction(min(under, roll.die), roll.die), working)


class Chances(Report, frozen=True, kw_only=True):
    score: int
    difficulty: Difficulty
    """After any knowledge area."""
    chance: Fraction
    needs: list[Need]
    """At each difficulty."""

    def blocks(self) -> Iterator[Block]:
        rows = [self._row(need) for need in self.needs]
        yield Table(["Test", "Against", "Needs", "Chance"], rows, f"A score of {self.score}", figures=[3])
        yield Text(f"This test is {self.difficulty}, and succeeds {odds(self.chance)} of the time.")

    def _row(self, need: Need) -> list[Cell]:
        tone: Tone = "strong" if need.difficulty == self.difficulty else "faint"
        return [Text(cell, tone) for cell in (need.difficulty, need.working, str(need), odds(need.chance))]


class Odds(Calculator[Chances], frozen=True, tag="odds"):
    """Show the exact chance of a test against Intelligence or Charisma.

    Example: odds 15 --difficulty hard --knowledge
    """

    score: Annotated[int, Arg("The Intelligence or Charisma", most=MOST_SCORE)]
    difficulty: DifficultyOption = "moderate"
    knowledge: Annotated[bool, Opt("A knowledge area covers it")] = False

    def calculate(self, rules: Rules) -> Chances:
        asked = need(self.score, self.difficulty, rules, self.knowledge)
        needs = [need(self.score, difficulty, rules) for difficulty in DIFFICULTIES]
        return Chances(score=self.score, difficulty=asked.difficulty, chance=asked.chance, needs=needs)


def special_chance(to_hit: int, rules: Rules) -> Fraction:
    return Fraction(to_hit, 100) ** rules.special_attacks.hits


class SpecialChances(Report, frozen=True, kw_only=True):
    to_hit: Fraction
    hits: int
    chance: Fraction

    def blocks(self) -> Iterator[Block]:
        yield Text(f"{counted(self.hits, 'hit')} at {odds(self.to_hit)} each: {odds(self.chance)}.")


class SpecialOdds(Calculator[SpecialChances], frozen=True, tag="special-odds"):
    """Show the exact chance of a special attack, which needs two hits.

    Example: special-odds 60
    """

    to_hit: Annotated[int, Arg(TO_HIT, most=100)]

    def calculate(self, rules: Rules) -> SpecialChances:
        return SpecialChances(
            to_hit=Fraction(self.to_hit, 100),
            hits=rules.special_attacks.hits,
            chance=special_chance(self.to_hit, rules),
        )
