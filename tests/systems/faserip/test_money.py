import pytest

from offpanel import calculate
from offpanel.systems.faserip import Cash, Prices, Quote

SEVEN = '--abilities "Ty Ty Ty Ty Ty Ty Ty"'


def rp(table, hero="Volt"):
    return table(f"show {hero}").rp


def set_rp(table, amount, hero="Volt"):
    table(f"adjust {hero} rp {amount} --exactly --reason test")


def test_the_income_table():
    rows = calculate(Cash()).ranks
    assert [row.weekly for row in rows] == [2, 4, 6, 10, 20, 30, 40, 50, 75, 100]
    assert [row.maximum for row in rows] == [10, 20, 50, 100, 500, 1000, 10_000, 50_000, None, None]
    assert rows[3].cash == (40_000, 60_000)


@pytest.mark.parametrize(("rank", "after_a_week"), [("Sh0", 0), ("Fe", 4), ("ShX", 200), ("CL1000", 200)])
def test_ranks_at_and_beyond_the_ends_of_the_table(table, rank, after_a_week):
    table(f"add Edge {SEVEN} --resources {rank}", "wait 1w")
    assert rp(table, "Edge") == after_a_week


def test_the_week_closes_every_seventh_day_and_the_log_shows_what_the_cap_cost(table):
    set_rp(table, 95)
    assert table("wait 6d", "show Volt").rp == 95
    (payday,) = [line for line in table("wait 1d").lines if "Volt" in line.text]
    assert [step.amount for step in payday.working] == [10, -5]


def test_those_off_the_table_get_no_paydays(table):
    table("reserve Volt", "retire Sage", "wait 2w", "bring-in Volt", "wait 1w")
    assert (rp(table), rp(table, "Sage")) == (20, 20)


def test_rising_takes_three_whole_weeks_and_karma(table):
    set_rp(table, 95)
    table("wait 3w")
    table.refuses("promote Volt", "Volt has 2")
    hero = table("wait 1w", "promote Volt", "show Volt")
    assert (hero.resources, hero.resources_number, hero.karma, hero.rp, hero.weeks_at_maximum) == (
        "Excellent",
        20,
        90,
        100,
        0,
    )


def test_a_dip_within_a_week_ends_the_streak(table):
    set_rp(table, 100)
    table("wait 17d", "spend Volt 1", "give Sage Volt 1", "wait 4d")
    table.refuses("promote Volt", "Volt has 0")


@pytest.mark.parametrize(
    ("rules", "can_promote"), [([], True), (["set-rule resources.rise-lapses on"], False)]
)
def test_a_chance_to_rise_outlasts_spending_unless_a_house_rule_says_not(table, rules, can_promote):
    set_rp(table, 100)
    table(*rules, "wait 3w", "spend Volt 50", "wait 2w")
    assert table("show Volt").can_promote == can_promote


def test_a_chance_to_rise_is_good_for_one_rank_only(table):
    set_rp(table, 100)
    table("wait 3w", "promote Volt", "edit Volt --resources Gd")
    table.refuses("promote Volt", "Volt has 0")


def test_a_loan_is_repaid_as_far_as_the_lender_has_room(table):
    table("lend Volt Sage 10")
    set_rp(table, 96)
    assert (table("repay Sage", "show Sage").debts, rp(table)) == ({"Volt": 6}, 100)
    table.refuses("repay Sage", "room for only 0")


def test_saving_stops_at_amazing(table):
    table(f"add Rich {SEVEN} --resources Am --rp 50000 --karma 99", "wait 5w")
    table.refuses("promote Rich", "cannot raise Amazing")
    assert rp(table, "Rich") == 50_000


def test_falling_is_warned_of_costs_no_karma_and_starts_the_count_again(table):
    table("spend Volt 10", "wait 1w")
    assert not table("spend Volt 10").warnings
    assert any("fall to Typical" in line.text for line in table("wait 1w").lines)
    assert "fall to Typical" in table("show Volt").alerts[0]
    assert "fall to Typical" in table("spend Volt 10 --dry-run").warnings[0]
    hero = table("spend Volt 10", "wait 1w", "show Volt")
    assert (hero.resources, hero.resources_number, hero.rp, hero.karma, hero.weeks_broke) == (
        "Typical",
        6,
        6,
        100,
        0,
    )


@pytest.mark.parametrize("setup", ["edit Volt --resources Fe", "set-rule resources.rise-and-fall off"])
def test_nobody_falls_below_feeble_or_with_the_option_off(table, setup):
    rank = table(setup, "show Volt").resources
    for _ in range(4):
        table(f"spend Volt {rp(table)}", "wait 1w")
    assert table("show Volt").resources == rank


def test_gifts_and_loans_stop_at_the_maximum(table):
    set_rp(table, 200, "Sage")
    table.refuses("give Sage Volt 91", "room for only 90")
    table("lend Sage Volt 50", "loan Volt 40")
    table.refuses("loan Volt 1", "room for only 0")
    assert table("show Volt").debts == {"Sage": 50, "an outside lender": 40}
    table("repay Volt 20 --to Sage", "repay Volt")
    assert (table("show Volt").debts, rp(table), rp(table, "Sage")) == ({"Sage": 30}, 40, 170)
    table.refuses("repay Volt 31", "only 30")
    assert table("repay Volt --forgive", "show Volt").debts == {}


def test_the_price_lists():
    offers = calculate(Prices()).offers
    totals = {
        name: sum(o.rp for o in offers if o.list == name) for name in dict.fromkeys(o.list for o in offers)
    }
    assert totals == {
        "vehicles": 6134,
        "travel": 36,
        "outings": 2,
        "goods": 1649,
        "land": 500,
        "to rent": 1192,
        "homes": 10_800,
        "to build": 50,
    }
    assert [offer.name for offer in offers].count("Small Jet") == 1


def test_buying_keeps_goods_but_not_tickets(table):
    set_rp(table, 100)
    hero = table(
        "buy Volt knife --count 2", "buy Volt KNIFE", "buy Volt tuxedo", 'buy Volt "bus ticket"', "show Volt"
    )
    assert ([str(thing) for thing in hero.possessions], hero.rp) == (
        ["Formal Dress or Tuxedo", "Knife x 3"],
        89,
    )
    assert str(table("discard Volt knife", "show Volt").possessions[1]) == "Knife x 2"


def test_a_refusal_says_when_it_could_be_afforded(table):
    set_rp(table, 50)
    table.refuses('buy Volt "new mini-car"', "after next payday, on 13 January 1986")
    table.refuses('buy Volt "small jet"', "hold at most 100")
    table.refuses("buy Volt camra", 'Did you mean "Camera"')


@pytest.mark.parametrize(
    ("words", "left", "arrears"), [("", 6, 0), ("--damaged", 0, 1), ("--lost", 0, 1), ("--repair 2", 4, 0)]
)
def test_borrowing_is_half_price_rounded_up_and_damage_is_a_bill(table, words, left, arrears):
    hero = table("buy Volt camera --borrow", f"return Volt camera {words}", "show Volt")
    assert (hero.rp, hero.arrears, hero.possessions) == (left, arrears, [])


def test_unlisted_items_are_priced_from_dollars(table):
    quoted = calculate(Quote(1000))
    assert (quoted.rp, quoted.fewest_rp, quoted.most_rp) == (16, 14, 20)
    assert table("buy Volt Guitar --dollars 300", "show Volt").rp == 5
    table.refuses("buy Volt knife --dollars 1", "already has a price")
    table.refuses("buy Volt knife --price 0", "Only the Judge", player="Volt")


def test_without_points_a_purchase_is_a_resource_feat(table):
    table("set-rule resources.points false", "buy Volt camera", "buy Volt Boat --dollars 26000 --dice 45")
    table.refuses("buy Volt Boat --dollars 26000", "this week's Resource FEAT")
    table("wait 1w")
    table.refuses('buy Volt "small jet"', "beyond Good Resources")
    table(
        "buy Volt Boat --dollars 26000 --dice 46",
        "wait 1w",
        "buy Volt Van --dollars 50000 --dice 75",
        "wait 1w",
    )
    hero = table("buy Volt Truck --price 1 --rank Gd --dice 76", "show Volt")
    assert ([thing.name for thing in hero.possessions], hero.rp) == (["Boat", "Camera", "Truck"], 10)
