"""Each forecast is checked by really playing it forward, and each chance by trying every die."""

from datetime import timedelta
from fractions import Fraction
from random import Random

import pytest

from offpanel.systems.faserip.planner import routes

NEEDS = ("green", "yellow", "red")


def weeks_until(table, done, each_week=lambda: None):
    for weeks in range(80):
        each_week()
        if done():
            return weeks
        table("wait 1w")
    return None


@pytest.mark.parametrize(
    "before",
    [
        [],
        ["wait 3d"],
        ['rent Volt "one-story house"', "wait 10d"],
        ["buy Volt rifle --borrow", "return Volt rifle --repair 27"],
        ["invent Volt Dart range=Fe damage=Pr --weekly"],
        ["invent Volt Dart range=Gd damage=Pr --weekly", "instalment Dart --from Sage"],
        ["set-rule incomes.good.weekly 7", "instalment Gun 2 --from Volt"],
    ],
)
def test_the_date_is_the_one_on_which_the_purse_really_holds_it(table, before):
    table("adjust Volt rp 5 --reason tips", "invent Anvil Gun range=Ty damage=Ty --pay 0", *before)
    plan = table("plan Volt --rp 97")
    assert plan.weeks
    table(f"wait {(plan.date - table('show').date).days - 1}d")
    assert table("show Volt").rp < 97
    assert table("wait 1d", "show Volt").rp >= 97


def test_steady_weeks_are_counted_however_many_there_are(table):
    table("edit Volt --resources Am")
    assert table("plan Volt --rp 50000").weeks == 1000
    assert table("plan Volt --rp 80").weeks == 2
    assert table("plan Volt --rp 10").weeks == table("plan Volt --rp 0").weeks == 0


def test_a_date_decades_away_is_exact_with_bills(table):
    table("reserve Sage Anvil", "edit Volt --resources Am", "wait 25d", "rent Volt mansion")
    plan = table("plan Volt --rp 25000")
    assert plan.date.year == 1998
    table("wait 9y", f"wait {plan.date - timedelta(days=1)}")
    assert table("show Volt").rp < 25_000
    assert table("wait 1d", "show Volt").rp >= 25_000


@pytest.mark.parametrize("seed", range(16))
def test_skipping_quiet_weeks_changes_no_answer(table, monkeypatch, seed):
    dice = Random(seed)
    table(f"edit Volt --resources {dice.choice([11, 20, 30, 40])}", "adjust Volt rp 200 --reason luck")
    for _ in range(dice.choice([0, 0, 1, 2])):
        table(f"wait {dice.randint(1, 30)}d", f"rent Volt office --price {dice.randint(1, 19)}")
    if dice.random() < 0.3:
        table("construct Volt Den --rooms 2 --like office --price 200")
    plans = [f"plan Volt --rp {dice.randint(100, 1500)}" for _ in range(2)]
    if dice.random() < 0.6:
        table(f"invent Volt Suit armor={dice.randint(40, 90)} --pay 0")
        for payer in dice.sample(["Volt", "Sage", "Anvil"], dice.randint(1, 2)):
            table(f"instalment Suit {dice.choice(['', 3, 5])} --from {payer}")
        plans = ["plan Volt Suit", "plan Volt --rp 90"]
    if dice.random() < 0.3:
        table("buy Volt knife --borrow", f"return Volt knife --repair {dice.randint(300, 500)}")

    def answers():
        return [(route.way, route.date, route.karma) for plan in plans for route in table(plan).routes]

    monkeypatch.setattr(routes, "MOST_PAYDAYS", 10_000)
    skipped = answers()
    monkeypatch.setattr(routes, "quiet_weeks", lambda *_, shared: 0)
    monkeypatch.setattr(routes, "sinking", lambda *_: False)
    assert answers() == skipped


@pytest.mark.parametrize(
    "before", [[], ['rent Volt "efficiency apartment"'], ["invent Volt Dart range=Fe damage=Ty --weekly"]]
)
def test_past_the_maximum_instalments_take_as_long_as_foretold(table, before):
    plan = table(*before, "save-design Volt Gun range=Gd damage=Gd", "plan Volt Gun")
    assert (plan.weeks, plan.capped, plan.reason) == (None, True, "Good Resources hold at most 100 RP.")
    table("invent Volt Gun --weekly")
    assert weeks_until(table, lambda: not table("project Gun").owed) == plan.routes[1].weeks


def test_instalments_that_keep_nothing_cost_ranks_in_the_forecast_too(table):
    table("reserve Sage Anvil", "set-rule inventions.keep 0", "rent Volt office --price 8")
    plan = table("save-design Volt Gun range=Gd damage=Ty", "plan Volt Gun").routes[1]
    table("invent Volt Gun --weekly", "wait 9y", f"wait {plan.date - timedelta(days=1)}")
    assert table("project Gun").owed
    assert not table("wait 1d", "project Gun").owed
    assert table("show Volt").resources == "Feeble"


def test_rising_takes_as_long_and_as_much_karma_as_foretold(table):
    (_, rising) = table('plan Anvil "small powerboat"').routes

    def rise():
        if table("show Anvil").can_promote:
            table("promote Anvil")

    assert weeks_until(table, lambda: table("show Anvil").rp >= 250, rise) == rising.weeks
    assert (rising.way, rising.karma) == ("Rising to Excellent", 100 - table("show Anvil").karma)


def test_a_project_with_instalments_is_paid_off_when_foretold(table):
    table("invent Volt Gun range=Gd damage=Gd --weekly", "instalment Gun 3 --from Sage")
    plan = table("plan Volt Gun")

    def affordable():
        return table("show Volt").rp >= table("project Gun").owed

    assert weeks_until(table, affordable) == plan.weeks


@pytest.mark.parametrize(
    ("before", "rp", "because"),
    [
        (["adjust Volt rp 50 --reason luck", "rent Volt office --price 50"], 90, "the arrears only grow"),
        (
            [
                "set-rule resources.rise-and-fall off",
                "give Sage Volt 20",
                "rent Volt office --price 30",
                "set-rule incomes.good.weekly 6",
            ],
            90,
            "Bills take the income",
        ),
        (["edit Volt --resources Mn"], 10**13, "longer than the calendar runs"),
        (["invent Volt Ark armor=C5000 --pay 0", "instalment Ark --keep 2"], 99, "10 years away"),
        (["edit Volt --resources Am"], 50_001, "Saving cannot raise Amazing"),
        (["set-rule resources.rise-and-fall off"], 101, "Saving cannot raise Good"),
    ],
)
def test_an_unreachable_goal_gets_the_reason(table, before, rp, because):
    plan = table(*before, f"plan Volt --rp {rp}")
    assert plan.weeks is None
    assert because in plan.routes[-1].reason
    assert list(plan.blocks())


@pytest.mark.parametrize(
    ("before", "goal", "weeks"),
    [
        (["edit Volt --resources Mn", "invent Volt Ark armor=C5000 --weekly"], "--rp 99", 668),
        (["invent Volt Ark armor=Un --pay 0", "instalment Ark 2"], "Ark", 451),
        (
            ["edit Volt --resources Fe", "buy Volt knife --borrow", "return Volt knife --repair 809"],
            "--rp 10",
            405,
        ),
    ],
)
def test_a_far_date_is_exact_with_instalments_or_arrears(table, before, goal, weeks):
    assert table(*before, f"plan Volt {goal}").weeks == weeks


def test_a_plan_needs_one_goal_and_keeps_nothing(table):
    table.refuses("plan Volt", "Name one goal")
    table.refuses("plan Volt camra", 'Did you mean "Camera"')
    before = table.campaign.path.read_bytes()
    table("plan Volt --rp 900")
    assert table.campaign.path.read_bytes() == before


def test_a_rank_is_reached_when_foretold_if_the_rate_holds(table):
    table("award Sage --karma 900", "wait 1w")
    for _ in range(9):
        table("wait 1w", "award Sage --karma 120", "penalty Sage --defeat private")
    table("wait 1d")
    path = table("plan-advance Sage reason --to Rm")
    assert (path.karma, path.rate, path.rate_weeks) == (3140, 100, 8)
    assert [milestone.karma for milestone in path.milestones] == [690, 3140]
    table(f"award Sage --karma {100 * (path.weeks - 1)}")
    table.refuses("advance Sage reason --to Rm", "more")
    table("award Sage --karma 100", "advance Sage reason --to Rm")


def test_a_weekly_award_gives_that_rate_on_any_day_of_the_week(table):
    for _ in range(10):
        assert table("award Sage --karma 100", "plan-advance Sage reason").rate == 100
        assert table("wait 1w", "plan-advance Sage reason").rate == 100


def test_a_newcomers_rate_counts_only_their_own_weeks(table):
    table("wait 20w", 'add Moth --abilities "Gd Gd Gd Gd Gd Gd Gd"', "wait 2w", "award Moth --karma 90")
    assert table("plan-advance Moth agility").rate == 45


def test_a_fund_for_something_else_does_not_count_and_no_income_gets_the_reason(table):
    path = table("fund Sage 60 --for agility", "plan-advance Sage reason")
    assert (path.held, path.weeks, path.goal) == (40, None, "Excellent (16)")
    assert "Nothing was gained" in path.reason
    assert table("plan-advance Sage reason --rate 50").weeks == 13
    assert table("plan-advance Sage agility").held == 100


@pytest.mark.parametrize("need", NEEDS)
def test_the_cost_of_making_sure_is_that_of_every_die(table, need):
    table("adjust Volt karma 25 --exactly --reason test")
    rich, poor = (
        [table(f"roll {hero} --spend --need {need} --dice {die} --dry-run") for die in range(1, 101)]
        for hero in ("Sage agility --shift 2", "Volt endurance")
    )
    odds = table(f"plan-karma Volt endurance --need {need}")
    assert odds.mean_karma == Fraction(sum(roll.karma for roll in rich), 100)
    assert odds.worst_karma == max(roll.karma for roll in rich)
    assert odds.sure[need].covered == Fraction(sum(roll.success for roll in poor), 100)


def test_a_building_feat_buys_what_every_die_says(table):
    stakes = table("plan-karma Sage reason --building").building
    for karma in Random(0).sample(sorted(stakes), 2):
        rolls = [table(f"building-feat Sage --karma {karma} --dice {die} --dry-run") for die in range(1, 101)]
        assert stakes[karma]["yellow"] == Fraction(sum(roll.colour in NEEDS[1:] for roll in rolls), 100)
    assert table("odds Rm --need yellow").mean_karma == Fraction(127, 5)
