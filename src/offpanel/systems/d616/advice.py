"""Which die to reroll, given the dice on the table."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import Struct

from offpanel.core.blocks import Block, Cell, Table, Text, Tone
from offpanel.core.commands import Calculator
from offpanel.core.dice import Faces
from offpanel.core.params import Arg, Opt
from offpanel.core.reports import Report
from offpanel.core.text import odds, percent, tenths
from offpanel.systems.d616 import dice as d
from offpanel.systems.d616.best_play import Outlook, choices, from_here
from offpanel.systems.d616.dice import DIE_NAMES, PLACES, Troubles
from offpanel.systems.d616.odds import Bonus
from offpanel.systems.d616.rules import MOST_EDGES, MOST_SCORE, Rules


class Play(Struct, frozen=True):
    """One way to go on, and how it ends if any later edges are played best."""

    reroll: int | None
    """The position of the die, from 1. None if there is nothing to reroll."""
    success: Fraction | None
    """None without a target number."""
    fantastic: Fraction
    """The chance of a Fantastic success or, without a target number, of a Fantastic roll."""
    mean_total: Fraction

    @property
    def die(self) -> str:
        return DIE_NAMES[self.reroll - 1] if self.reroll else ""

    @property
    def mean(self) -> str:
        return tenths(self.mean_total)

    @property
    def prospect(self) -> str:
        if self.success is None:
            return f"a mean total of {self.mean}"
        return f"{odds(self.success)} to succeed, {percent(self.fantastic)} Fantastic"


class Advice(Report, frozen=True, kw_only=True):
    dice: list[str]
    edges: int
    """Still to be rolled. Trouble is negative."""
    reroll: int | None
    success: Fraction | None
    fantastic: Fraction
    mean_total: Fraction
    options: list[Play]
    """For an edge: each of the three dice."""
    with_karma: Play | None
    """With one more edge, if it can be bought and would help."""

    @property
    def best(self) -> Play:
        return Play(self.reroll, self.success, self.fantastic, self.mean_total)

    @property
    def verdict(self) -> str:
        if self.reroll:
            move = "Trouble rerolls" if self.edges < 0 else "Reroll"
            return f"{move} the {self.best.die}, the {self.dice[self.reroll - 1]}: {self.best.prospect}."
        if self.dice == d.faces(d.ULTIMATE):
            return "6 M 6 succeeds, whatever the target and the trouble."
        result = "stands" if self.success is None else "succeeds" if self.success else "fails"
        return f"With nothing left to reroll, it {result}."

    @property
    def offer(self) -> str:
        """What 1 Karma would do."""
        if not self.with_karma:
            return ""
        use = "cancels a trouble" if self.edges < 0 else f"buys {'one more' if self.edges else 'an'} edge"
        start = f", for the {self.with_karma.die}" if not self.edges else ""
        return f"1 Karma {use}{start}: {self.with_karma.prospect}."

    def blocks(self) -> Iterator[Block]:
        yield Text(self.verdict, "strong")
        if self.options:
            head = ["Die", "Shows", "Success" if self.success is not None else "", "Fantastic", "Mean total"]
            yield Table(head, [self._row(play) for play in self.options], figures=[1, 2, 3, 4])
        if self.offer:
            yield Text(self.offer)

    def _row(self, play: Play) -> list[Cell]:
        assert play.reroll
        tone: Tone = "good" if play.reroll == self.reroll else "plain"
        success = "" if play.success is None else percent(play.success)
        cells = [f"{play.reroll}: {play.die}", self.dice[play.reroll - 1], success, percent(play.fantastic)]
        return [Text(cell, tone) for cell in [*cells, play.mean]]


def advise(dice: Faces, bonus: int, target: int | None, edges: int, *, karma: bool = True) -> Advice:
    """Best play is for success, then a Fantastic one, then damage; without a target, for the highest total."""
    need = None if target is None else target - bonus

    def play(place: int | None, outlook: Outlook) -> Play:
        success, fantastic = (None, outlook.marvel) if need is None else outlook[:2]
        return Play(None if place is None else place + 1, success, fantastic, outlook.total + bonus)

    def best(edges: int) -> Play:
        place = None
        if edges and dice != d.ULTIMATE:
            place = d.best_die(dice) if edges < 0 else max(PLACES, key=choices(dice, need, edges).__getitem__)
        return play(place, from_here(dice, need, edges))

    now, bought = best(edges), best(edges + 1)
    without, with_one = from_here(dice, need, edges), from_here(dice, need, edges + 1)
    # A higher total alone is worth Karma only while the target is unknown.
    helps = with_one > without if need is None else with_one[:3] > without[:3]
    open_choice = edges > 0 and now.reroll
    return Advice(
        dice=d.faces(dice),
        edges=edges,
        reroll=now.reroll,
        success=now.success,
        fantastic=now.fantastic,
        mean_total=now.mean_total,
        options=[play(*choice) for choice in enumerate(choices(dice, need, edges))] if open_choice else [],
        with_karma=bought if karma and helps else None,
    )


class Advise(Calculator[Advice], frozen=True, kw_only=True, tag="advise"):
    """Say which die to reroll for an edge, and what one more edge bought with Karma is worth.

    The lowest die is not always the best one: the Marvel die has two faces that count 6.

    Example: advise 14 --dice 3,2,5 --edges 1
    Example: advise 19 --bonus 5 --dice 3,M,2 --edges 0
    """

    target: Annotated[int | None, Arg("The target number, if known", least=-MOST_SCORE, most=MOST_SCORE)] = (
        None
    )
    dice: Annotated[str, Opt("The three dice on the table, like 4,M,3")]
    bonus: Bonus = 0
    edges: Annotated[int | None, Opt("The edges left, if not 1", most=10 * MOST_EDGES)] = None
    troubles: Troubles = 0

    def calculate(self, rules: Rules) -> Advice:
        edges = int(not self.troubles) if self.edges is None else self.edges
        return advise(d.read_dice(self.dice), self.bonus, self.target, d.net_edges(edges, self.troubles))
