"""Tests, special attacks, levels and Resources."""

from fractions import Fraction
from itertools import product

import pytest

from offpanel import calculate
from offpanel.systems.newsalem import Odds, SpecialOdds


@pytest.mark.parametrize("score", [0, 1, 15, 20, 21, 33, 34, 100, 140])
def test_odds_match_counting_the_faces(score):
    easy = Fraction(sum(die <= score for die in range(1, 21)), 20)
    moderate = Fraction(sum(die <= 3 * score for die in range(1, 101)), 100)
    hard = Fraction(sum(die <= score for die in range(1, 101)), 100)
    for knowledge, expected in ((False, [easy, moderate, hard]), (True, [easy, easy, moderate])):
        assert [calculate(Odds(score, d, knowledge)).chance for d in ("easy", "moderate", "hard")] == expected


@pytest.mark.parametrize("to_hit", [0, 1, 60, 100])
def test_special_attack_odds_match_counting_the_pairs(to_hit):
    hits = sum(one <= to_hit and other <= to_hit for one, other in product(range(1, 101), repeat=2))
    assert calculate(SpecialOdds(to_hit)).chance == Fraction(hits, 10_000)


@pytest.mark.parametrize(
    ("words", "highest"),
    [
        ("intelligence --difficulty easy", 15),
        ("charisma", 33),
        ("charisma --difficulty hard", 11),
        ("intelligence --difficulty hard --knowledge chemistry --knowledge locks", 45),
        ("charisma --difficulty easy --knowledge Locks", 11),
    ],
)
def test_equal_or_under_succeeds(table, words, highest):
    assert table(f"test Vera {words} --dice {highest}", player="Vera").success
    assert not table(f"test Vera {words} --dice {highest + 1}").success


def test_no_roll_always_fails(table):
    table("edit Vera --intelligence 34")
    assert table("test Vera intelligence --dice 00").success
    assert table("test Vera intelligence --difficulty easy --dice 20").success


def test_a_house_rule_lets_knowledge_stack(table):
    table("set-rule knowledge.stacks true")
    rolled = table("test Vera intelligence --difficulty hard --knowledge Chemistry --knowledge Locks")
    assert rolled.chance == Fraction(3, 4)


def test_impossible_dice_and_unknown_areas_are_refused(table):
    table.refuses("test Vera charisma --difficulty easy --dice 21", "d20")
    table.refuses("test Vera charisma --dice 0", "d100")
    table.refuses("test Vera charisma --knowledge Chemistery", '"Chemistry"')
    table.refuses("special-attack Vera --to-hit 60 --dice 41", "2 dice")


@pytest.mark.parametrize(("dice", "success"), [("60,1", True), ("61,1", False), ("1,61", False)])
def test_a_special_attack_needs_both_hits(table, dice, success):
    assert table(f"special-attack Vera --to-hit 60 --dice {dice}").success == success


def test_points_come_at_the_intelligence_of_the_time(table):
    table("edit Vera --intelligence 17")
    assert table("show Vera").inventing_points == 6
    vera = table("level-up Vera", "level-up Vera --intelligence 18", "show Vera")
    assert (vera.level, vera.inventing_points) == (6, Fraction(19, 2))
    assert table("set-rule inventing.keep-fractions false", "level-up Vera").lines[0].movements[0].amount == 1


def test_resources_are_suggested_and_never_assumed(table):
    assert "$9,900" in table("add Rivet --intelligence 15 --charisma 11 --age 30 --level 2").warnings[0]
    assert table("show Rivet").resources == 0
    table("resources Rivet --suggested", "resources Rivet --spend 900", "resources Rivet --gain 5")
    assert table("show Rivet").resources == 9005
    assert table("resources Rivet 0", "show Rivet").resources == 0
    table.refuses("resources Vera --suggested", "age")
    table.refuses("resources Vera 5 --gain 5", "just one")


def test_editing_a_sheet(table):
    table("edit Vera --age 30 --gimmick Dusk --power Flight --knowledge chemistry --remove locks")
    vera = table("edit Vera --remove age", "show Vera")
    assert (vera.age, vera.gimmick, list(vera.powers)) == (None, "Dusk", ["Smoke", "Flight"])
    assert vera.knowledge == ("Chemistry",)
    table.refuses("edit Vera --charisma 11", "as it is")
