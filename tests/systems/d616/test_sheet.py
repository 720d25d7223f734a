"""The derived sheet, and how it follows an edit."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offpanel import Refusal, calculate
from offpanel.systems.d616 import SYSTEM, WorkOut

RULES = SYSTEM.rulebook.rules()


def sheet(abilities="5 7 3 3 0 4", rank=4, **more):
    return calculate(WorkOut(rank, abilities, **more))


def test_the_worked_sheet():
    hero = sheet(power=["Mighty 1", "Spider-Sense"])
    assert (hero.health, hero.focus, hero.karma, hero.run) == (90, 90, 4, 6)
    assert hero.damage == {
        "melee": "dMarvel x 5 + 5",
        "agility": "dMarvel x 4 + 7",
        "ego": "dMarvel x 4 + 0",
        "logic": "dMarvel x 4 + 4",
    }
    assert list(hero.defences.values()) == [15, 19, 13, 13, 10, 14]
    assert {score.label: score.value for score in hero.working["Scores"]}["Initiative"] == "+3E"
    assert hero.working["Damage"][0].working == "rank: 4; Mighty 1: 1"
    assert hero.speeds == {"run": 6, "climb": 3, "jump": 3, "swim": 3}


def test_battle_ready_comes_after_the_floor():
    hero = sheet("-2 -1 -3 0 0 0", trait=["battle ready"], not_heroic=True)
    assert (hero.health, hero.focus, hero.karma, hero.run) == (10, 40, 0, 5)
    assert hero.damage["melee"] == "dMarvel x 4 - 2"


@pytest.mark.parametrize(
    ("extras", "melee"),
    [
        ({"power": ["Mighty 2", "Mighty 1"]}, 6),
        ({"power": ["Mighty 1"], "weapon": ["sword"]}, 6),
        ({"power": ["Mighty 3"], "weapon": ["sword", "club"]}, 7),
        ({"power": ["Mighty 3"], "size": "gigantic"}, 8),
        ({"power": ["Accuracy 4"], "weapon": ["bow"]}, 4),
        ({"weapon": ["Great axe = Melee + 3"]}, 7),
    ],
)
def test_only_the_largest_bonus_counts(extras, melee):
    assert sheet(**extras).multipliers["melee"] == melee


def test_powers_add_to_checks_and_weapons_do_not():
    hero = sheet(power=["Mighty 2", "Brilliance 1", "Sturdy 2", "Uncanny 3"], weapon=["bow"])
    assert list(hero.checks.values()) == [7, 7, 3, 3, 0, 5]
    assert hero.reductions == {"health": 2, "focus": 3}


@pytest.mark.parametrize(
    ("size", "run", "defence", "melee"),
    [
        ("Small", 5, 16, 4),
        ("Big", 7, 14, 4),
        ("Huge", 30, 15, 6),
        ("Gigantic", 120, 15, 8),
        ("Titanic", 480, 15, 10),
        ("Gargantuan", 1920, 15, 12),
    ],
)
def test_a_size_counts_once_as_a_trait_or_a_size_or_both(size, run, defence, melee):
    for hero in (sheet(trait=[size]), sheet(size=size), sheet(trait=[size], size=size)):
        assert (hero.run, hero.defences["melee"], hero.multipliers["melee"]) == (run, defence, melee)


def test_speed_powers_never_compound():
    powers = ["Speed Run 2", "Flight 1", "Jump 2", "Speed Swim", "Wallcrawling", "Webgliding", "Webslinging"]
    speeds = {"run": 24, "flight": 24, "jump": 24, "swim": 12, "climb": 6, "glide": 12, "swingline": 18}
    assert sheet(power=powers).speeds == sheet(power=powers[::-1]).speeds == speeds
    assert sheet("0 4 0 0 0 0", power=["Jump 1"]).speeds == {"run": 5, "climb": 3, "jump": 5, "swim": 3}


def test_odd_scores_and_near_misses_are_kept_with_a_warning():
    hero = sheet("8 -4 3 3 0 4", power=["Mighy 2", "Static Shock"])
    assert (hero.abilities["melee"], hero.multipliers["melee"]) == (8, 4)
    assert hero.powers == ("Mighy 2", "Static Shock")
    assert [warning.split()[0] for warning in hero.warnings] == ["Melee", "Agility", '"Mighy']


@pytest.mark.parametrize(
    ("words", "because"),
    [
        ('--rank 0 --abilities "1 1 1 1 1 1"', "1 or more"),
        ('--rank 7 --abilities "1 1 1 1 1 1"', "at most 6"),
        ('--rank 1 --abilities "1 1 1 1 1"', "six scores"),
        ('--rank 1 --abilities "1 1 1 1 1 1.5"', "whole number"),
        ('--rank 1 --abilities "1 1 1 1 1 1" --power "Mighty 5"', "from 1 to 4"),
        ('--rank 1 --abilities "1 1 1 1 1 1" --trait Big --trait Small', "one size"),
        ('--rank 1 --abilities "1 1 1 1 1 1" --weapon halberd', "Ray gun=agility+1"),
        ('--rank 1 --abilities "1 1 1 1 1 1" --weapon Axe=vigilance', "Axe=melee+2"),
    ],
)
def test_an_impossible_sheet_is_refused(table, words, because):
    table.refuses(f"add Newcomer {words}", because)


def test_an_edit_updates_everything_and_keeps_what_was_lost(table):
    table("hurt Spark 20", "karma Spark --spend 1")
    table(
        'edit Spark --rank 5 --set resilience=4 --power "Mighty 3" --trait Big --remove "situational awareness"'
    )
    spark = table("show Spark")
    assert (spark.health, spark.current_health, spark.karma, spark.run) == (120, 100, 4, 7)
    assert (spark.multipliers["melee"], spark.initiative_edge) == (8, False)
    spark = table("edit Spark --remove Mighty --remove big --heroic no", "show Spark")
    assert (spark.multipliers["melee"], spark.run, spark.karma) == (5, 6, 0)
    table.refuses("edit Spark --rank 5", "as it is")


@pytest.mark.parametrize(("hurt", "conditions"), [(80, []), (120, ["unconscious"]), (180, ["killed"])])
def test_an_edit_neither_fells_nor_raises_from_the_dead(table, hurt, conditions):
    table(f"hurt Spark {hurt}", "edit Spark --set resilience=1")
    assert table("show Spark").conditions == conditions


def test_a_house_rule_adds_a_power(table):
    table('edit Spark --power "Giant Fists 3"', """set-rule "powers.Giant Fists.boosts" melee""")
    assert table("show Spark").multipliers["melee"] == 7


@given(
    st.integers(1, 6),
    st.lists(st.integers(-3, 9), min_size=6, max_size=6),
    st.lists(st.tuples(st.sampled_from(list(RULES.powers)), st.integers(1, 4)), max_size=8),
)
def test_powers_together_give_no_more_than_the_best_alone(rank, scores, powers):
    abilities, written = " ".join(map(str, scores)), [f"{name} {level}" for name, level in powers]
    together = sheet(abilities, rank, power=written)
    alone = [sheet(abilities, rank, power=[power]) for power in ["", *written]]
    for group in ("multipliers", "speeds", "reductions", "defences", "checks"):
        for key, value in getattr(together, group).items():
            assert value == max(getattr(one, group).get(key, -99) for one in alone)


@given(st.text(max_size=12), st.text(max_size=12))
def test_any_words_give_a_sheet_or_a_refusal(power, weapon):
    try:
        assert sheet(power=[power], weapon=[weapon]).health == 90
    except Refusal as refusal:
        assert str(refusal).endswith(".")
