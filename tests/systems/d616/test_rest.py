"""Health, Focus and Karma: losing them, and getting them back."""

import datetime as dt

import pytest


def state(table, name="Spark"):
    shown = table(f"show {name}")
    return shown.current_health, shown.current_focus, shown.karma


@pytest.mark.parametrize(
    ("words", "conditions"),
    [
        ("89", []),
        ("90", ["unconscious"]),
        ("179", ["unconscious"]),
        ("180", ["killed"]),
        ("89 --focus", []),
        ("90 --focus", ["demoralized"]),
        ("500 --focus", ["shattered"]),
    ],
)
def test_conditions(table, words, conditions):
    assert table(f"hurt Spark {words}", "show Spark").conditions == conditions


def test_rest_restores_the_rank_each_hour_and_sleep_twice_that(table):
    table("hurt Spark 80", "hurt Spark 10 --focus", "karma Spark --spend 2", "rest 2")
    assert state(table) == (18, 88, 2)
    assert "8 hours" in table("sleep --hours 3").warnings[0]
    assert state(table) == (42, 90, 2)
    assert table("show").time == dt.time(5)


def test_sleep_resets_karma_surplus_included(table):
    table("karma Spark --gain 3", "karma Moth --lose 9", "edit Rustjaw --heroic no", "karma Rustjaw --gain 1")
    table("sleep Spark")
    assert [state(table, name)[2] for name in ("Spark", "Moth", "Rustjaw")] == [4, 0, 1]
    table("sleep")
    assert [state(table, name)[2] for name in ("Spark", "Moth", "Rustjaw")] == [4, 2, 0]
    table(
        "set-rule karma.keep-surplus true",
        "set-rule karma.for-everyone true",
        "karma Spark --gain 3",
        "sleep",
    )
    assert [state(table, name)[2] for name in ("Spark", "Rustjaw")] == [7, 4]


def test_the_killed_do_not_mend_and_the_shattered_do_by_default(table):
    table("hurt Spark 999", "hurt Moth 999 --focus", "set-rule rest.mends-shattered false", "rest 1")
    assert (state(table)[0], state(table, "Moth")[1]) == (-90, -60)
    table("set-rule rest.mends-shattered true", "rest 1", "heal Spark")
    assert (state(table)[0], state(table, "Moth")[1]) == (90, -58)


def test_a_night_does_not_block_undoing_the_day_before(table):
    wound = table("hurt Spark 85").entry
    table("hurt Spark 70", "sleep", f"undo {wound}")
    assert state(table)[0] == 84


def test_a_player_spends_and_suffers_but_cannot_gain(table):
    table("karma Spark --spend 1", "hurt Spark 5", player="Spark")
    for line in ("karma Spark --gain 1", "heal Spark", "sleep", "attack Spark melee --against Moth"):
        table.refuses(line, "Only the Narrator", player="Spark")
    table.refuses("hurt Moth 5", "cannot act for Moth", player="Spark")
    table.refuses("karma Spark --spend 4", "has 3 Karma")


def test_health_follows_a_house_rule_that_changes_its_maximum(table):
    def health(name):
        shown = table(f"show {name}")
        return shown.current_health, shown.health

    table("hurt Spark 10", "hurt Moth 25", "set-rule scores.per-point 20")
    assert [health(name) for name in ("Spark", "Moth", "Rustjaw")] == [(50, 60), (1, 20), (140, 140)]
    table("undo", "reserve Rustjaw", "set-rule scores.per-point 40", "bring-in Rustjaw")
    assert [health(name) for name in ("Spark", "Moth", "Rustjaw")] == [(110, 120), (15, 40), (280, 280)]
    table("adjust Spark health 50 --reason 'a borrowed suit'")
    assert health("Spark") == (160, 120)


def test_karma_that_comes_back_with_sleep_is_not_earned(table):
    table("karma Spark --spend 3", "karma Moth --gain 1", "sleep")
    assert {hero.name: hero.earned for hero in table("earnings").heroes} == {"Moth": 1, "Spark": 0}


def test_the_log_says_what_karma_was_really_lost(table):
    assert table("karma Spark --lose 9").lines[0].text == "Spark loses 4 Karma"
