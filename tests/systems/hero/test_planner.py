"""The planner against brute force, and its forecasts against real play."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from offpanel import Refusal, calculate
from offpanel.systems.hero import Design, PlanCraft, Price, Strongest

LAMP = "--power active=30,real=2 --power active=10,real=3,dispel=2"


@settings(max_examples=20)
@given(
    form=st.sampled_from(["item", "flask", "potion", "scroll", "spellstone"]),
    gp=st.none() | st.integers(0, 3000),
    points=st.integers(0, 5),
    traits=st.fixed_dictionaries(
        {
            "complex": st.booleans(),
            "self_made": st.booleans(),
            "count": st.integers(1, 3),
            "duration": st.integers(0, 2),
            "kind": st.sampled_from(["standard", "movement"]),
        }
    ),
)
def test_the_strongest_is_what_trying_every_size_finds(form, gp, points, traits):
    def fits(active):
        try:
            quote = calculate(Price(form, active, **traits))
        except Refusal:
            return False
        return quote.points <= points and (gp is None or quote.total <= gp)

    (best,) = calculate(Strongest(form, gp, points, **traits)).best
    assert best.active == max(filter(fits, range(1, 150)), default=0)


def test_what_a_hero_can_afford_can_be_bought_and_packed_and_no_more(table):
    table("acquire Bram Plate --real 45 --pack")
    for best in table("afford Bram").best:
        assert table(f"buy Bram Thing --form {best.form} --active {best.active} --pack --dry-run").lines
        table.refuses(f"buy Bram Thing --form {best.form} --active {best.active + 1} --pack")


def test_an_answer_gives_its_reason(table):
    limits = [table(f"strongest potion {budget}").best[0] for budget in ("--gp 9", "--points 3", "--gp 999")]
    assert [(best.active, best.limit) for best in limits] == [(0, "gold"), (22, "points"), (66, "the rules")]
    assert limits[0].reason == "1 Active would take 10 gp"
    table.refuses("strongest potion", "--gp, --points or both")


@given(
    st.integers(5, 16),
    st.lists(st.integers(1, 40), min_size=1, max_size=3),
    st.integers(3, 7),
    st.integers(1, 9),
)
@settings(max_examples=30)
def test_the_chance_by_a_deadline_is_the_sum_over_every_run_of_failures(skill, sizes, days, within):
    plan = calculate(PlanCraft(skill, days, within, power=[Design(active=size) for size in sizes]))
    runs = product(range(1, within + 1), repeat=len(sizes))
    assert sum(stage.days for stage in plan.stages) == days
    assert plan.chance_within == sum(
        prod((1 - stage.chance) ** (n - 1) * stage.chance for n, stage in zip(run, plan.stages, strict=True))
        for run in runs
        if sum(n * stage.days for n, stage in zip(run, plan.stages, strict=True)) <= within
    )


def test_the_forecast_holds_when_every_roll_is_really_played(table):
    """Each power's chance, lost days and extra wages are measured in play, and give the forecast's figures."""
    plan = table(f"plan-craft 14 --hired {LAMP}")
    table(f"craft Tamsin Lamp --hire 14 {LAMP}")
    assert table("projects").projects[0].forecast == plan
    rolls = {}
    for dice in product(range(1, 7), repeat=3):
        rolls.setdefault(sum(dice), []).append(",".join(map(str, dice)))
    chance, days, wages = 1, 0, 0
    for _ in plan.stages:
        table("wait next")
        wins = Fraction(0)
        for ways in rolls.values():
            wins += table(f"enchant Tamsin Lamp --dice {ways[0]}").success * Fraction(len(ways), 216)
            table("undo")
        start, gold = table("enchant Tamsin Lamp --dice 6,6,6").date, table("show Tamsin").gp
        again = (table("wait next").date - start).days
        table("enchant Tamsin Lamp --dice 1,1,1")
        chance, days = chance * wins, days + again / wins
        wages += (gold - table("show Tamsin").gp) * (1 / wins - 1)
    assert (plan.chance, plan.expected_days, plan.expected_wages) == (chance, days, wages)
    assert table("show Tamsin").items


@pytest.mark.parametrize(
    ("line", "because"), [("--days 1 --within 9999", "at most 301"), ("--days 40000", "limit")]
)
def test_a_plan_has_its_limits(table, line, because):
    table.refuses(f"plan-craft 12 --active 10 {line}", because)


def test_falling_behind_is_measured_in_xp(table):
    table("xp Bram 3", "earn Tamsin 500")
    assert [(hero.name, hero.earned) for hero in table("earnings").heroes] == [("Bram", 3), ("Tamsin", 0)]
