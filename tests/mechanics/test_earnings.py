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
    assert heroes[0].history == [0] * 4 + [90] * 5
    assert [hero.earned for hero in table("earnings --since 1986-01-10").heroes] == [90, 0, 0]
    assert [hero.earned for hero in table("earnings rp").heroes] == [20, 10, 6]
    table.refuses("earnings --since 1990-01-01", "Give an earlier date")


@pytest.mark.parametrize("system", systems.NAMES)
def test_every_game_has_a_main_purse_that_heroes_earn(tmp_path, system):
    standings = make_demo(tmp_path / "demo.offpanel", system).do(offpanel.Earnings())
    assert standings.heroes[0].earned > 0
    assert list(standings.blocks())
