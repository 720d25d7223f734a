"""Suits, robots, weapons and alien technology in FEATs."""

import pytest

from offpanel.systems.faserip.importing.roster import ROSTER

SUIT = "Suit armor=Gd strength=Ex agility=Pr --power Flight=Gd"


def column(table, line):
    return table(f"roll {line} --dice 50").column


def test_a_worn_suit_replaces_abilities_even_with_lower_ones(lab):
    lab(f"invent Volt {SUIT} --workers 99", "wait 1d")
    assert column(lab, "Volt strength") == "Typical"
    lab("wear Suit")
    columns = [column(lab, f"Volt {what}") for what in ("strength", "agility", "endurance", "flight")]
    assert columns == ["Excellent", "Poor", "Remarkable", "Good"]
    assert (lab("show Volt").wearing, lab("show Volt").abilities["strength"]) == ("Suit", 6)
    lab("take-off Volt")
    assert column(lab, "Volt strength") == "Typical"


def test_a_flawed_suit_breaks_when_it_is_put_on(lab):
    lab("invent Volt Suit armor=Gd strength=Am --workers 99 --secret-roll 1", "wait 1d")
    assert not lab("wear Suit").works
    assert column(lab, "Volt strength") == "Typical"


def test_a_kitbashed_suit_lasts_until_time_passes(lab):
    lab(f"invent Volt {SUIT} --kitbash --secret-roll 99", "wear Suit", "take-off Volt", "wear Suit")
    assert column(lab, "Volt strength") == "Excellent"
    lab("wait 1h")
    assert column(lab, "Volt strength") == "Typical"


def test_a_device_is_handed_over_with_its_flaw(built):
    table = built(1)
    table("hand-over Blaster Sage")
    assert [len(table(f"show {name}").possessions) for name in ("Volt", "Sage")] == [0, 1]
    assert not table("use Blaster", player="Sage").works


def test_a_weapon_shows_its_range_and_lends_its_ranks_once_it_has_worked(built):
    table = built(99)
    table.refuses("roll Volt damage --with Blaster", "`use` it first")
    assert "Range Excellent (5 areas)" in table("use Blaster").lines[1].text
    assert column(table, "Volt damage --with blaster") == "Remarkable"
    table.refuses("roll Sage agility --with Blaster", "no device that Sage knows")
    table.refuses("wear Blaster", "no armored suit")


@pytest.mark.parametrize(("die", "copes"), [(55, False), (56, True)])
def test_a_confused_robot_makes_its_own_reason_feat(lab, die, copes):
    lab("invent Volt Sentry reason=Pr --workers 40", "wait 3h")
    assert lab(f"confuse Sentry --dice {die}").copes == copes


@pytest.mark.parametrize(("die", "grasp", "agility"), [(41, "partial", "Good"), (71, "full", "Excellent")])
def test_alien_technology_is_remembered_for_each_hero(lab, die, grasp, agility):
    lab(f"figure-out Volt Orb --dice {die}", "wait 1d")
    assert (lab("show Volt").alien, lab("show Sage").alien) == ({"Orb": grasp}, {})
    assert column(lab, "Volt agility --with orb") == agility
    assert lab("building-feat Volt --with Orb --dice 5").column == agility
    assert column(lab, "Volt agility") == "Excellent"


def test_a_green_grasp_cannot_reload_until_time_in_a_lab(lab):
    lab("figure-out Volt Orb --dice 41")
    lab.refuses("reload Volt Orb", "cannot fix or reload")
    lab.refuses("figure-out Volt Orb", "has tried")
    lab.refuses("study Volt Orb", "Only the Judge", player="Volt")
    assert lab("study Volt Orb", "reload Volt Orb").lines[0].text == "Volt reloads Orb"


def test_on_white_the_hero_has_no_idea_unless_karma_raises_the_roll(lab):
    lab("figure-out Volt Orb --declare --dice 5")
    lab.refuses("roll Volt agility --with Orb", "no idea")
    assert lab("boost Volt yellow", "show Volt").alien == {"Orb": "full"}


def test_a_worn_suit_counts_in_health_but_not_in_an_export(lab):
    lab(f"invent Volt {SUIT} --workers 99", "wait 1d", "wear Suit")
    volt = lab("show Volt")
    assert (volt.health, volt.health_now, volt.summary()["Health"]) == (66, 10 + 4 + 20 + 30, "64")
    assert ROSTER.write(volt)["Health"] == 66
    assert lab("take-off Volt", "show Volt").health_now == 66


def test_the_log_says_what_set_the_column(lab):
    lab("figure-out Volt Orb --dice 41")
    (line,) = lab("roll Volt agility --with orb --shift -1 --dice 50").lines
    assert line.text == "Volt rolls Agility with Orb, shifted -2 from Excellent: 50 on Typical is white"
