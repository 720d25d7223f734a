import pytest


@pytest.fixture
def rich(table):
    table(
        "edit Volt --resources Un", "set-rule incomes.unearthly.weekly 0", "adjust Volt rp 9990 --reason test"
    )
    return table


def bills(table, span):
    lines = [line for line in table(f"wait {span}").lines if " on " in line.text]
    return [(str(line.at.date()), -line.movements[0].amount) for line in lines]


@pytest.mark.parametrize(
    ("words", "monthly"),
    [
        ('"one-story house"', 11),
        ("mansion --floors 3", 132),
        ('"luxury apartment"', 24),
        ("office", 20),
        ('"two-story house" --price 25', 28),
    ],
)
def test_rent_is_in_advance_and_only_houses_add_a_tenth(rich, words, monthly):
    assert rich(f"rent Volt {words}", "show Volt").rp == 10_000 - monthly
    assert bills(rich, "31d") == [("1986-02-06", monthly)]


def test_rent_falls_on_a_short_months_last_day_and_then_goes_back(rich):
    rich("wait 1986-01-31", "wait 15h", "rent Volt office")
    assert [day for day, _ in bills(rich, "3mo")] == ["1986-02-28", "1986-03-31", "1986-04-30"]


def test_an_owned_home_costs_a_hundredth_from_a_month_later(rich):
    assert rich('buy Volt "one-story house"', "show Volt").rp == 8700
    assert bills(rich, "2mo") == [("1986-02-06", 13), ("1986-03-06", 13)]
    rich('vacate Volt "one-story house"')
    assert bills(rich, "2mo") == []


def test_the_judge_prices_a_mansion(rich):
    rich.refuses("buy Volt mansion", "from 3,000 to 10,000")
    rich("buy Volt mansion --price 4050")
    assert bills(rich, "1mo") == [("1986-02-06", 41)]


def test_land_has_no_upkeep(rich):
    assert rich('buy Volt "empty land" --count 3', "wait 2mo", "show Volt").rp == 8500


def test_construction_takes_a_month_a_room_and_then_has_upkeep(rich):
    hero = rich('construct Volt Lair --rooms 2 --like "two-story house"', "show Volt")
    assert (hero.rp, hero.homes[0].tenure) == (9900, "building")
    assert bills(rich, "3mo") == [("1986-04-06", 18)]


def test_an_unpaid_bill_becomes_arrears_taken_from_the_next_income(table):
    table("give Sage Volt 10", "rent Volt office", "wait 30d", "spend Volt 35")
    hero = table("wait 1d", "show Volt")
    assert (hero.rp, hero.arrears) == (0, 15)
    assert [(hero.rp, hero.arrears) for hero in (table("wait 1w", "show Volt") for _ in range(2))] == [
        (0, 5),
        (5, 0),
    ]


def test_on_one_day_income_comes_before_the_bills(table):
    table("wait 1986-02-03", "rent Volt office", "wait 27d", "adjust Volt rp 100 --exactly --reason test")
    assert table("wait 1d", "show Volt").rp == 80
