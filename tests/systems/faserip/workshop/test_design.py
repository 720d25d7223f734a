"""Costs, hours and odds on the drawing board."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offpanel import Refusal, calculate
from offpanel.commands import words
from offpanel.systems.faserip import SYSTEM, Design
from offpanel.systems.faserip.workshop.risk import flaw_chance, hidden_flaw

WALKER, BLASTER = "body=Ex speed=Pr control=Ty size=room", "range=Ex damage=Rm size=pocket"


def design(line):
    return calculate(words.parse(words.split(f"design {line}"), "faserip", None).command)


@pytest.mark.parametrize(
    ("line", "kind", "cost", "columns", "check_hours"),
    [
        (WALKER, "vehicle", 400, [], 20),
        (BLASTER, "weapon", 550, ["Good"], 30),
        (f"{WALKER} + {BLASTER}", "vehicle + weapon", 950, ["Good"], 30),
        (
            "fighting=In agility=Gd strength=Ex endurance=Ty reason=Pr --size man",
            "robot",
            800,
            ["Typical"],
            40,
        ),
        (f"{WALKER} strength=In reason=Fe", "vehicle and robot", 820, ["Typical"], 40),
        ("--power teleportation=Rm --complexity Am --dice 4,8", "special device", 920, ["Poor"], 40),
        ("--complexity Gd --dice 0,0 --size microscopic", "special device", 400, [], 40),
        ('"body armor=Ex" strength=Ex(25) power:Flight=Gd', "armored suit", 550, [], 25),
        ("--power Flight=Gd --size 450", "gadget", 550, [], 10),
        ("range=4areas damage=Gd --size House", "weapon", 600, [], 20),
        ('"range=Gd, damage=Gd"', "weapon", 200, [], 10),
        ("armor=ShZ", "armored suit", 5000, ["Shift 0"], 500),
    ],
)
def test_worked_designs(line, kind, cost, columns, check_hours):
    estimate = design(f"{line} --reason Ex")
    assert (estimate.kind, estimate.cost, estimate.hours) == (kind, cost, cost)
    assert (estimate.columns, estimate.check_hours) == (columns, check_hours)


@pytest.mark.parametrize(
    ("areas", "number"), [(0, 2), (1, 4), (3, 10), (4, 20), (5, 20), (11, 50), (100, 100)]
)
def test_a_range_between_two_rows_takes_the_higher(areas, number):
    assert design(f"range={areas}areas damage=1").cost == 10 * number + 10


def test_helpers_share_the_hours_rounding_up_but_not_the_checks():
    estimate = design(f"{BLASTER} --workers 3")
    assert (estimate.hours, estimate.days_range, estimate.check_hours) == (184, (23, 23), 30)


def test_a_kitbash_takes_rounds_and_always_a_feat():
    estimate = design("range=Gd damage=Gd --reason Ex --kitbash")
    assert (estimate.rounds, estimate.hours, estimate.check_rounds) == (200, None, 4)
    assert (estimate.column, estimate.works) == ("Excellent", Fraction(3, 5))


def test_the_kitbash_divisor_is_a_setting(lab):
    lab("set-rule kitbash.divisor 3")
    assert lab("design range=Gd damage=Gd --kitbash").cost == 67
    assert lab("design range=Gd damage=Gd").cost == 200


def test_before_the_dice_a_special_device_has_the_range_and_mean_of_every_roll():
    line = "--power teleportation=Rm --complexity Am"
    costs = [design(f"{line} --dice {a},{b}").cost for a, b in product(range(10), repeat=2)]
    estimate = design(line)
    assert estimate.cost is None
    assert estimate.cost_range == (min(costs), max(costs)) == (820, 1000)
    assert estimate.mean_cost == Fraction(sum(costs), 100) == 910


@pytest.mark.parametrize(("highest", "checks"), [("Rm", 0), ("Rm", 1), ("Am", 1), ("Un", 1)])
def test_the_odds_are_those_of_every_possible_d100(highest, checks):
    estimate = design(f"armor={highest} --reason Ex --checks {checks}")
    column = SYSTEM.rulebook.rules().ladder.rank(estimate.column)
    worlds = list(product([column.colour(die) != "white" for die in range(1, 101)], repeat=checks + 1))
    sound, missed = sum(world[0] for world in worlds), sum(not any(world) for world in worlds)
    assert estimate.works == Fraction(sound, len(worlds))
    assert estimate.hidden_flaw == Fraction(missed, len(worlds))
    assert estimate.check_plan.rungs[checks].risk == Fraction(missed, missed + sound)


@pytest.mark.parametrize("checks", range(3))
def test_the_odds_of_several_parts_match_brute_force(checks):
    # Each part's rolls, on a die of 3 sides and one of 4, where only a 1 succeeds.
    worlds = list(product(product(range(3), repeat=checks + 1), product(range(4), repeat=checks + 1)))
    hidden = [world for world in worlds if any(1 not in rolls for rolls in world)]
    quiet = [world for world in worlds if all(rolls[0] == 1 or 1 not in rolls for rolls in world)]
    successes = [Fraction(1, 3), Fraction(1, 4)]
    assert hidden_flaw(successes, checks) == Fraction(len(hidden), len(worlds))
    assert flaw_chance(successes, checks) == Fraction(len(set(hidden) & set(quiet)), len(quiet))


@pytest.mark.parametrize("confidence", [0, 55, 56, 90, 99, "99.99"])
def test_the_fewest_checks_is_the_first_that_is_enough(confidence):
    plan = design(f"{BLASTER} --reason Ex --confidence {confidence}").check_plan
    sure = [100 * Fraction(55, 100) / (Fraction(55, 100) + Fraction(45, 100) ** (n + 1)) for n in range(30)]
    assert plan.fewest == min(n for n in range(30) if sure[n] >= Fraction(confidence))


def test_no_number_of_checks_is_certainty():
    plan = design(f"{BLASTER} --reason Ex --confidence 100").check_plan
    assert plan.fewest is None
    assert "No number of double-checks" in plan.advice


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("", "Say what it can do"),
        ("body=Ex speed=Pr", "rank for control"),
        ("range=Ex", "rank for damage"),
        ("strength=In", "needs body armor"),
        ("bodi=Ex", 'Did you mean "body"'),
        ("armor=Ex armour=Gd", "given twice"),
        ("armor", "Give each ability or power a rank"),
        ("armor=0", "does nothing"),
        ("armor=Ex +", "Each part needs"),
        ("armor=Ex --size pockt", 'Did you mean "pocket"'),
        ("armor=Ex --dice 4,8", "Only a special device"),
        ("armor=Ex complexity=Gd", "The Judge sets"),
        ("range=101areas damage=Gd", "stops at 100 areas"),
        ("--complexity CL1000", "cannot be built"),
        ("--complexity Am --dice 4", "takes 2 dice"),
        (" + ".join(["armor=Gd"] * 13), "at most 12 parts"),
        ("range=-4areas damage=Gd", "no rank"),
        ("body=Gd speed=Gd control=Gd --power Speed=Rm", "given twice"),
    ],
)
def test_an_impossible_design_says_what_is_missing(line, because):
    with pytest.raises(Refusal, match=because):
        design(line)


@pytest.mark.parametrize(
    ("power", "kind"), [("Speed", "gadget"), ("Size", "gadget"), ("Body-Armor", "armored suit")]
)
def test_any_power_can_be_built_in_whatever_it_is_called(power, kind):
    estimate = design(f"--power {power}=Rm")
    assert (estimate.kind, estimate.cost) == (kind, 300)


WORDS = st.builds(
    "{}{}{}".format,
    st.sampled_from(["armor", "range", "damage", "size", "power:Flight", "power:", "reason", "+", ""]),
    st.sampled_from(["=", "=", "", "=="]),
    st.sampled_from(["Ex", "3areas", "room", "Beyond", "-1", "1/2", "²", "9" * 12, ""]) | st.text(max_size=3),
)


@given(st.lists(WORDS, max_size=4), st.booleans())
def test_any_design_gives_an_estimate_or_a_refusal(abilities, kitbash):
    try:
        estimate = calculate(Design(abilities, reason="Gd", kitbash=kitbash))
    except Refusal:
        return
    assert estimate.cost == estimate.working.total > 0
    assert list(estimate.blocks())
