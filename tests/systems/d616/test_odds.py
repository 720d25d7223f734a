"""Odds and advice, against brute force that shares no code with them."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb
from random import Random

import pytest

from offpanel import Refusal, calculate
from offpanel.systems.d616 import Advise, Damage, Odds

FACES = ("123456", "23456M", "123456")
ROLLS = ["".join(roll) for roll in product(*FACES)]
WORTH = "123456M".index


def wins(roll, target):
    return roll == "6M6" or sum(6 if face == "M" else int(face) for face in roll) >= target


def rerolled(roll, place, keep):
    return [roll[:place] + keep(roll[place], face, key=WORTH) + roll[place + 1 :] for face in FACES[place]]


def troubled(roll):
    best = max(roll, key=WORTH)
    return [roll] * 6 if roll == "6M6" else rerolled(roll, 1 if roll[1] == best else roll.index(best), min)


def average(results):
    return tuple(Fraction(sum(column), len(column)) for column in zip(*results, strict=True))


@cache
def best(roll, target, edges):
    """The chances of success and of a Fantastic one, by trying every choice against every face."""
    if edges == 0:
        return wins(roll, target), wins(roll, target) and "M" in roll
    branches = [rerolled(roll, place, max) for place in range(3)] if edges > 0 else [troubled(roll)]
    left = edges - 1 if edges > 0 else edges + 1
    return max(average([best(after, target, left) for after in branch]) for branch in branches)


def odds(target, edges=0, **more):
    return calculate(Odds(target, edges=max(edges, 0), troubles=max(-edges, 0), **more))


@pytest.mark.parametrize(
    ("asked", "success"),
    [
        (Odds(14), "25/108"),
        (Odds(19, bonus=5, edges=1), "599/1296"),
        (Odds(14, edges=3, troubles=1), "4985/7776"),
        (Odds(10, troubles=2), "695/1944"),
        (Odds(30), "1/216"),
        (Odds(30, troubles=10), "1/216"),
        (Odds(-5, troubles=10), "1"),
    ],
)
def test_known_odds(asked, success):
    assert calculate(asked).success == Fraction(success)


@pytest.mark.parametrize(
    ("target", "edges"), [*product(range(3, 21), (-1, 0, 1)), *product((9, 15), (-10, -3, 2, 3)), (15, 10)]
)
def test_odds_match_brute_force(target, edges):
    chances = odds(target, edges)
    assert (chances.success, chances.fantastic) == average([best(roll, target, edges) for roll in ROLLS])


@pytest.mark.parametrize("edges", range(11))
def test_an_impossible_target_takes_three_lucky_faces(edges):
    # Every die, rolled or rerolled, has one face in six that 6 M 6 needs, and any three of those make it.
    rolls = 3 + edges
    chance = sum(
        Fraction(comb(rolls, lucky) * 5 ** (rolls - lucky), 6**rolls) for lucky in range(3, rolls + 1)
    )
    assert odds(40, edges).success == chance


@pytest.mark.parametrize("edges", [-2, -1, 0, 1])
def test_karma_is_worth_one_more_edge(edges):
    chances = odds(15, edges)
    now, bought = (average([best(roll, 15, n) for roll in ROLLS])[0] for n in (edges, edges + 1))
    assert (chances.with_karma.success, chances.with_karma.gain) == (bought, bought - now)


def test_the_lowest_die_is_not_always_the_one_to_reroll():
    advice = calculate(Advise(target=14, dice="3,4,6"))
    assert [option.success for option in advice.options] == [Fraction(1, 2), Fraction(1, 2), 0]
    assert advice.reroll == 2  # As likely to succeed, and it may come up M.
    advice = calculate(Advise(target=14, dice="3,3,5"))
    assert [option.success for option in advice.options] == [Fraction(1, 6), Fraction(1, 3), 0]


def test_advice_matches_brute_force():
    rng = Random(616)
    for roll in set(ROLLS) - {"6M6"}:
        rng.seed(roll)
        target, edges = rng.choice((9, 15)), rng.randint(1, 3)
        advice = calculate(Advise(target=target + 2, bonus=2, dice=roll, edges=edges))
        choices = [
            average([best(after, target, edges - 1) for after in rerolled(roll, place, max)])
            for place in range(3)
        ]
        assert [(option.success, option.fantastic) for option in advice.options] == choices
        assert (advice.success, advice.fantastic) == choices[advice.reroll - 1] == max(choices)
        assert (advice.with_karma or advice).success == best(roll, target, edges + 1)[0]


def test_advice_with_no_edge_no_target_or_trouble():
    advice = calculate(Advise(target=14, dice="3,2,5", edges=0))
    assert (advice.reroll, advice.success) == (None, 0)
    assert (advice.with_karma.reroll, advice.with_karma.success) == (2, Fraction(1, 3))
    assert calculate(Advise(target=10, dice="3,M,5", edges=0)).with_karma is None
    advice = calculate(Advise(dice="2,2,6"))
    assert (advice.reroll, advice.success, advice.mean_total) == (2, None, Fraction(37, 3))
    assert calculate(Advise(target=14, dice="5,5,5", troubles=1)).reroll == 2
    assert calculate(Advise(target=30, dice="6,M,6", troubles=3)).success == 1


@pytest.mark.parametrize("edges", [-2, 0, 1, 2])
def test_following_the_advice_gives_the_damage_that_is_charted(edges):
    ends = Counter(ROLLS)
    for left in range(abs(edges), 0, -1):
        before, ends = ends, Counter()
        for roll, ways in before.items():
            place = calculate(Advise(target=18, bonus=5, dice=roll, edges=left)).reroll or 1
            for after in rerolled(roll, place - 1, max) if edges > 0 else troubled(roll):
                ends[after] += ways
    spread = Counter()
    for roll, ways in ends.items():
        damage = 2 * (6 * 3 + 5) if "M" in roll else int(roll[1]) * 3 + 5
        spread[damage * wins(roll, 13)] += Fraction(ways, ends.total())
    chances = odds(18, edges, bonus=5, multiplier=4, reduction=1)
    assert chances.damage == spread
    assert chances.mean_damage == sum(damage * chance for damage, chance in spread.items())


def test_more_than_ten_net_edges_are_refused():
    assert calculate(Odds(14, edges=15, troubles=5)).edges == 10
    for edges in (11, -11):
        with pytest.raises(Refusal, match="at most 10"):
            odds(14, edges)


@pytest.mark.parametrize(
    ("asked", "damage"),
    [
        (Damage("4,6,3", 5, 5), 35),
        (Damage("4,M,3", 4, 7), 62),
        (Damage("413", 4, 7), 62),
        (Damage("4 m 3", 4, 7, reduction=1), 50),
        (Damage("4,6,3", 2, 5, reduction=2), 0),
        (Damage("4,M,3", 2, 5, reduction=4), 0),
        (Damage("4,6,3", 0, 5), 0),
        (Damage("4,2,3", 1, -3), 0),
        (Damage("1,M,1", 4, 2, target=11), 0),
        (Damage("6,M,6", 4, 2, target=99), 52),
    ],
)
def test_damage(asked, damage):
    assert calculate(asked).damage == damage


@pytest.mark.parametrize("dice", ["7,1,1", "0,2,3", "M,2,3", "2,3,M", "2,3", "1,2,3,4", "a,b,c", "²,2,3"])
def test_an_impossible_die_is_refused(dice):
    with pytest.raises(Refusal):
        calculate(Damage(dice, 4))
