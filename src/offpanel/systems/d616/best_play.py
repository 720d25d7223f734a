"""Exact odds when every edge goes to the best die, found by working back from the last reroll."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from offpanel.core.dice import Faces
from offpanel.systems.d616 import dice as d
from offpanel.systems.d616.dice import MARVEL, PLACES, SIDES

LOWEST, BEYOND = 4, 19
"""Any roll reaches the first of these totals, and none reaches the second."""
Ways = tuple[int, ...]
"""Sums over all the ways that the rerolls can fall, in the order of `_judged`. Greater is better."""


class Outlook(NamedTuple):
    """How a roll will end. Of two, the greater is the one to play for."""

    success: Fraction
    fantastic: Fraction
    """The chance of a Fantastic success."""
    punch: Fraction
    """The mean of the Marvel die, counting a failure as 0. Damage grows with it."""
    total: Fraction
    """The mean of the three dice."""
    marvel: Fraction
    """The chance of ending on M."""
    hits: tuple[Fraction, ...]
    """The chance of success with each face of the Marvel die, from M to 6."""


def before_rolling(need: int, edges: int) -> Outlook:
    """The outlook of a check whose dice must total `need`. Trouble is negative edges."""
    rolls = product(SIDES, repeat=len(PLACES))
    return _outlook(_summed(_ways(dice, edges, _clamped(need)) for dice in rolls), len(PLACES) + abs(edges))


def from_here(dice: Faces, need: int | None, edges: int) -> Outlook:
    """The outlook of the dice on the table. With no `need`, best play is for the highest total."""
    return _outlook(_ways(dice, edges, _clamped(need)), abs(edges))


def choices(dice: Faces, need: int | None, edges: int) -> list[Outlook]:
    """The outlook if the next edge goes to each die in turn, and the rest are played best."""
    return [_outlook(_rerolling(dice, place, edges, _clamped(need)), edges) for place in PLACES]


def _clamped(need: int | None) -> int | None:
    """Keeps the cache finite."""
    return None if need is None else min(max(need, LOWEST), BEYOND)


def _ways(dice: Faces, edges: int, need: int | None) -> Ways:
    first, marvel, last = dice
    # The plain dice are alike, which nearly halves the work.
    return _best(dice if first <= last else (last, marvel, first), edges, need)


@cache
def _best(dice: Faces, edges: int, need: int | None) -> Ways:
    if edges > 0:
        return max(_rerolling(dice, place, edges, need) for place in PLACES)
    if edges < 0:
        return _summed(_ways(d.after_trouble(dice, face), edges + 1, need) for face in SIDES)
    return _judged(dice, need)


def _rerolling(dice: Faces, place: int, edges: int, need: int | None) -> Ways:
    return _summed(_ways(after, edges - 1, need) for after in _after_edge(dice, place))


@cache
def _after_edge(dice: Faces, place: int) -> list[Faces]:
    return [d.after_edge(dice, place, face) for face in SIDES]


def _judged(dice: Faces, need: int | None) -> Ways:
    won, fantastic = int(need is not None and d.succeeds(dice, 0, need)), int(d.fantastic(dice))
    hits = (won * (dice[MARVEL] == face) for face in SIDES)
    return (won, won * fantastic, won * d.marvel_value(dice), d.total(dice), fantastic, *hits)


def _summed(branches: Iterable[Ways]) -> Ways:
    return tuple(map(sum, zip(*branches, strict=True)))


def _outlook(ways: Ways, dice_to_roll: int) -> Outlook:
    success, fantastic, punch, total, marvel, *hits = (Fraction(n, len(SIDES) ** dice_to_roll) for n in ways)
    return Outlook(success, fantastic, punch, total, marvel, tuple(hits))
