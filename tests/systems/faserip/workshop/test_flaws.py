"""Secret FEATs, double-checks, repairs and first use."""

from fractions import Fraction

import pytest

TANK = "invent Volt Tank body=Rm speed=Fe control=Fe + range=Fe damage=In --workers 999"


def facts(table, name="Blaster"):
    project = table(f"project {name}")
    return project.status, project.flawed, project.flaw_found


@pytest.mark.parametrize(
    ("built_on", "checked_on", "found"), [(45, 46, True), (45, 45, False), (46, 99, False)]
)
def test_a_check_finds_a_flaw_only_on_a_colour_and_when_its_hours_are_up(built, built_on, checked_on, found):
    table = built(built_on)
    table(f"double-check Blaster --secret-roll {checked_on}", "wait 89h")
    assert facts(table) == ("checking", built_on == 45, False)
    table.refuses("crew Blaster 2", "one person's work")
    table("wait 1h")
    assert facts(table) == ("ready", built_on == 45, found)


def test_checks_in_a_row_hold_up_the_queue_and_stop_at_a_flaw(built):
    table = built(1)
    table("double-check Blaster --times 3 --secret-roll 1,99,99", "invent Volt Dart range=Fe damage=Fe")
    assert table("project Dart").progress.ends.day == 22
    table("wait 8d")
    assert (table("project Blaster").checks, table("project Dart").status) == (2, "building")


def test_clean_checks_lower_the_risk(built):
    table = built(1)
    table("double-check Blaster --secret-roll 1", "wait 1w")
    plan = table("plan-checks Blaster --confidence 90", player="Volt")
    assert (plan.clean, plan.risk, plan.fewest) == (1, Fraction(81, 301), 2)


def test_a_check_that_is_stopped_tells_nothing(built):
    table = built(1)
    table("double-check Blaster --secret-roll 99", "wait 3d")
    table.refuses("use Blaster", "being double-checked")
    table("double-check Blaster --stop", "wait 1w")
    assert facts(table) == ("ready", True, False)


def test_a_flaw_shows_at_first_use_and_a_repair_takes_half(built):
    table = built(45)
    table.refuses("repair Blaster", "No flaw is known")
    assert not table("use Blaster").works
    assert facts(table) == ("broken", True, True)
    table.refuses("use Blaster", "is broken")
    table("repair Blaster --workers 1")
    assert (table("show Volt").rp, table("project Blaster").progress.work) == (5000 - 550 - 275, 275)
    assert facts(table) == ("repairing", True, True)
    table("wait 35d")
    assert facts(table) == ("ready", False, False)
    assert table("use Blaster", "use Blaster").works


def test_a_sound_device_is_known_to_be_once_it_has_worked(built):
    table = built(46)
    assert table("project Blaster").risk == Fraction(9, 20)
    assert table("use Blaster", "project Blaster").risk == 0


def test_each_part_has_its_own_feat_and_only_a_found_flaw_is_repaired(lab):
    lab.refuses(f"{TANK} --secret-roll 1", "takes 2 dice")
    lab(f"{TANK} --secret-roll 1,1", "wait 1d", "double-check Tank --secret-roll 1,99", "wait 5d")
    assert "A double-check of Volt's Tank finds a flaw in its weapon" in lab.told()
    assert lab("repair Tank --dry-run").lines[0].working[0].amount == 380
    assert lab("set-rule inventions.repair-by-part on", "repair Tank").lines[0].working[0].amount == 210
    lab("wait 1d")
    assert facts(lab, "Tank") == ("ready", True, False)
    assert "in its vehicle" in lab("use Tank").lines[0].text


@pytest.mark.parametrize("die", [1, 99])
def test_a_kitbash_is_spent_by_one_use_flawed_or_not(lab, die):
    lab(f"invent Volt Dart range=Fe damage=Fe --kitbash --secret-roll {die}")
    assert lab("use Dart").works == (die == 99)
    assert lab("project Dart").status == "spent"
    for line in ("use Dart", "repair Dart", "double-check Dart"):
        lab.refuses(line, "is spent")
    assert not lab("wait 1h", "show Volt").inventions


def test_a_kitbash_is_checked_and_mended_on_the_spot(lab):
    lab("invent Sage Dart range=Ty damage=Pr --kitbash --secret-roll 1")
    assert "4 rounds" in lab("double-check Dart --secret-roll 41").lines[0].text
    assert "50 rounds" in lab("repair Dart").lines[0].text
    assert (facts(lab, "Dart"), lab("show Sage").karma) == (("ready", False, False), 440)


def test_karma_cannot_touch_a_secret_feat(lab):
    lab("roll Volt reason --declare --dice 5", "invent Volt Blaster range=Ex damage=Rm --secret-roll 1")
    lab.refuses("boost Volt green", "no open roll")
    assert lab("project Blaster").flawed


def test_a_retcon_of_the_secret_roll_changes_what_the_check_found(built):
    table = built(1)
    table("double-check Blaster --secret-roll 99", "wait 1w")
    table(
        "retcon 4 --yes -- invent Volt Blaster range=Ex damage=Rm --size pocket --workers 550 --secret-roll 99"
    )
    assert facts(table) == ("ready", False, False)
