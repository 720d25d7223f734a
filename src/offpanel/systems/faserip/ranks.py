"""Ranks and the Universal Table."""

import re
from bisect import bisect_right
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct

from offpanel.core.refusal import Refusal, unknown
from offpanel.core.rulebook import Count, Section, require
from offpanel.core.text import shortened, squashed

Colour = Literal["white", "green", "yellow", "red"]
Need = Literal["green", "yellow", "red"]
COLOURS: tuple[Colour, ...] = ("white", "green", "yellow", "red")
NEEDS: tuple[Need, ...] = ("green", "yellow", "red")
HIGHEST_NUMBER = 1_000_000
D100 = Annotated[int, Meta(ge=1, le=100)]
CODE_AND_NUMBER = re.compile(r"([a-z]+)(\d{1,9})|([a-z0-9]+)[(\[](\d{1,9})[)\]]|(\d{1,9})")

SIGNED_OR_SPLIT = re.compile(r"(?:-|\d[\s_])\s*\d+\W*$")
"""Such as "-5", "Ex-1" or "10-20", which would pass for other numbers once their dashes were dropped."""


class RankRow(Section, frozen=True):
    green: D100
    yellow: D100
    red: D100
    codes: tuple[str, ...]
    standard: Count | None = None
    low: Count | None = None

    def __post_init__(self) -> None:
        require(self.green <= self.yellow <= self.red, "green, yellow and red must rise in that order")


class Rank(Struct, frozen=True, order=True):
    """A rank, which is also a column of the Universal Table."""

    index: int
    name: str
    code: str
    numbered: bool
    standard: int
    low: int
    lowest_rolls: tuple[int, int, int, int]
    """For white, green, yellow and red."""

    def __str__(self) -> str:
        return self.name

    def lowest_roll(self, colour: Colour) -> int:
        return self.lowest_rolls[COLOURS.index(colour)]

    def colour(self, roll: int) -> Colour:
        return COLOURS[bisect_right(self.lowest_rolls, roll) - 1]

    def chance(self, colour: Colour = "green") -> Fraction:
        """The chance of this colour or better."""
        return Fraction(101 - self.lowest_roll(colour), 100)


class Ladder:
    """All the ranks in order, and the ways to type them."""

    def __init__(self, rows: dict[str, RankRow], highest_shift: str) -> None:
        self.ranks = [
            Rank(
                index,
                name,
                code=next(iter(row.codes), name),
                numbered=row.low is not None,
                standard=row.standard or 0,
                low=row.low or 0,
                lowest_rolls=(1, row.green, row.yellow, row.red),
            )
            for index, (name, row) in enumerate(rows.items())
        ]
        self.numbered = [rank for rank in self.ranks if rank.numbered]
        self._lows = [rank.low for rank in self.numbered]
        self._spellings = {
            squashed(word): rank for rank in self.ranks for word in (rank.name, *rows[rank.name].codes)
        }
        self._highest_shift = highest_shift
        require(
            self._lows[0] == 0 and all(a < b for a, b in pairwise(self._lows)),
            "the ranks' lows must rise from 0",
        )
        for rank in self.numbered:
            require(self.of(rank.standard) == rank, f"{rank}'s standard number must be within that rank")

    def of(self, number: int) -> Rank:
        """The rank of a rank number. A negative Popularity has the rank of its size."""
        return self.numbered[bisect_right(self._lows, abs(number)) - 1]

    def spelled(self, word: str) -> Rank | None:
        return self._spellings.get(squashed(word))

    def rank(self, text: str) -> Rank:
        """The rank in "Good", "Gd", "Gd(14)" or "14"."""
        return self.spelled(text) or self.of(self.number(text))

    def number(self, text: str) -> int:
        """The rank number in "Good", "Gd", "Gd(14)" or "14"."""
        return self.read(text)[0]

    def read(self, text: str) -> tuple[int, str]:
        """A rank number, with a warning if its code says otherwise."""
        if rank := self.spelled(text):
            if not rank.numbered:
                raise Refusal(
                    f"{rank} has no rank number. Use {self.numbered[-1]} or lower, or give a number."
                )
            return rank.standard, ""
        if SIGNED_OR_SPLIT.search(text):
            raise Refusal(
                f'A rank is one number, 0 or more, or a name like Good. "{shortened(text)}" is not.'
            )
        match = CODE_AND_NUMBER.fullmatch(squashed(text))
        *code, digits = filter(None, match.groups()) if match else ("",)
        named = self.spelled(code[0]) if code else None
        if not digits or (code and not named):
            raise unknown("rank", text, (rank.name for rank in self.ranks))
        number = int(digits)
        if number > HIGHEST_NUMBER:
            raise Refusal(f"A rank number is at most {HIGHEST_NUMBER:,}.")
        if named and named != self.of(number):
            return number, f"{text} says {named}, but {number} is {self.of(number)}. The number is used."
        return number, ""

    def shifted(self, rank: Rank, columns: int) -> Rank:
        highest = self.rank(self._highest_shift)
        return rank if rank > highest else self.ranks[max(0, min(rank.index + columns, highest.index))]

    def written(self, number: int) -> str:
        """Such as "Good (14)"."""
        return f"{self.of(number)} ({number})"


def against(ability: Rank, intensity: Rank) -> Need:
    """The colour needed against an intensity."""
    return "green" if intensity < ability else "yellow" if intensity == ability else "red"


def reaches(colour: Colour, need: Colour) -> bool:
    return COLOURS.index(colour) >= COLOURS.index(need)
