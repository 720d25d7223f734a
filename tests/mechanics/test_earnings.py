"""Who is falling behind."""

import pytest

import offpanel
from offpanel import systems
from offpanel.demo import make_demo


def test_earnings_stand_side_by_side_over_time(table):
    table(
        "award Volt --karma 30", "wait 4d", "award Sage --karma 90", "penalty Sage --defeat public", "wait 4d"
    )
    table('add Undertow --abilities "Ex Gd Rm In In Ex Rm" --role villain', "award Undertow --karma 500")
    heroes = table("earnings").heroes
    assert [(h.name, h.earned, h.behind) for h in heroes] == [
        ("Sage", 90, 0),
        ("Volt", 30, 60),
        ("Anvil", 0, 90),
    ]
    standing, chart = table("earnings").blocks()
    assert (standing.rows[-1][-1], chart.labels[0], chart.labels[-1]) == ("0%", "6 Jan", "14 Jan")
    assert heroes[0].history == [0] * 4 + [90] * 5
    assert [hero.earned for hero in table("earnings --since 1986-01-10").heroes] == [90, 0, 0]
    assert [hero.earned for hero in table("earnings rp").heroes] == [20, 10, 6]
    table.refuses("earnings --since 1990-01-01", "Give an earlier date")


@pytest.mark.parametrize("system", systems.NAMES)
def test_every_game_has_a_main_purse_that_heroes_earn(tmp_path, system):
    standings = make_demo(tmp_path / "demo.offpanel", system).do(offpanel.Earnings())
    assert standings.heroes[0].earned > 0
    assert list(standings.blocks())


def test_an_old_log_counts_from_its_own_dates(table, tmp_path):
    log = tmp_path / "karma.csv"
    log.write_text("Date,Who,Karma,Note\n1983-05-02,Volt,900,long ago\n1985-12-30,Volt,80,last week\n")
    table(f'import "{log}" --balances add', "award Volt --karma 16")
    assert table("earnings").heroes[0].earned == 16
    assert table("earnings --since 1983-01-01").heroes[0].earned == 996
    plan = table("plan-advance Volt agility --to Rm")
    assert plan.rate * plan.rate_weeks == 96


def test_what_went_to_a_pool_is_told_apart(table):
    standings = table("team Shift Volt Sage --pool", "award Volt Sage Anvil --karma 90 --pool", "earnings")
    assert ([hero.earned for hero in standings.heroes], standings.teams) == ([30, 0, 0], {"Shift": 60})
