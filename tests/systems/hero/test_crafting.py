"""Enchanting on the calendar."""

import pytest

AXE = "--arms --power name=Edge,active=30,real=10 --power active=10,real=10,dispel=1"
HITS, MISSES = "--dice 1,1,1", "--dice 6,6,6"


def gp(table, name):
    return table(f"show {name}").gp


def test_a_self_made_potion_costs_half_and_a_failure_loses_only_its_days(table):
    table("craft Bram Healing --form potion --active 44 --count 2", "wait 3d")
    assert gp(table, "Bram") == 1000 - 310
    table.refuses(f"enchant Bram Healing {HITS}", "1 day of work to go")
    table("wait 1mo")
    assert "ready for its roll" in table("show Bram").alerts[0]
    failed = table("enchant Bram Healing --dice 4,4,3", player="Bram")
    assert (failed.target, failed.success, table("projects").projects[0].done) == (10, False, 0)
    assert table("wait 4d", "enchant Bram Healing --dice 4,4,2").finished
    bram = table("show Bram")
    assert ([(i.name, i.count, i.price, i.place) for i in bram.items], bram.projects, bram.gp) == (
        [("Healing", 2, 310, "armory")],
        [],
        690,
    )


def test_a_hired_enchanter_rolls_for_each_power_and_is_paid_for_retries(table):
    table(f"craft Tamsin Axe --hire 17 --plain 10 {AXE}")
    assert gp(table, "Tamsin") == 50000 - 4030
    assert [(s.target, s.days) for s in table("projects").projects[0].forecast.stages] == [(14, 8), (14, 3)]
    table("wait next", f"enchant Tamsin Axe {HITS}", "wait next", f"enchant Tamsin Axe {MISSES}", "wait next")
    table("adjust Tamsin gp 119 --exactly --reason robbed")
    table.refuses(f"enchant Tamsin Axe {HITS}", "1 short")
    assert table("earn Tamsin 1", f"enchant Tamsin Axe {HITS}").finished
    assert (gp(table, "Tamsin"), str(table("show").date)) == (0, "1986-01-20")


@pytest.mark.parametrize(
    ("made", "skill"),
    [
        ("--arms", "Enchant Arms & Armor"),
        ("", "Enchant Wondrous Items"),
        ("--form flask", "Enchant Potions"),
        ("--form potion", "Enchant Potions"),
        ("--form scroll", "Enchant Scrolls"),
        ("--form spellstone", "Enchant Scrolls"),
    ],
)
def test_each_form_needs_its_own_skill(table, made, skill):
    others = {"Enchant Arms & Armor", "Enchant Wondrous Items", "Enchant Potions", "Enchant Scrolls"} - {
        skill
    }
    table(*(f'edit Tamsin --skill "{other}=12"' for other in others))
    table.refuses(f"craft Tamsin Thing --active 10 {made}", skill)
    assert table(f'edit Tamsin --skill "{skill}=12"', f"craft Tamsin Thing --active 10 {made}").lines


@pytest.mark.parametrize(
    ("roll", "wage"), [(8, 10), (13, 10), (14, 20), (17, 40), (20, 80), (22, 80), (23, 160)]
)
def test_wages(table, roll, wage):
    table(f'edit Tamsin --skill "Enchant Scrolls={roll}"', "hire-out Tamsin 3", "wait 1w")
    assert gp(table, "Tamsin") == 50000 + 3 * wage


def test_one_pair_of_hands_works_in_turn_and_hired_ones_alongside(table):
    for name, hire in (("A", ""), ("B", ""), ("C", "--hire 12")):
        table(f"craft Bram {name} --form potion --active 11 --days 4 {hire}")
    table("wait 1d", "pause Bram A", "wait 2d", "resume Bram A --first", "wait 1d")
    assert {p.name: (p.status, p.done) for p in table("projects Bram").projects} == {
        "A": ("enchanting", 2),
        "B": ("queued", 2),
        "C": ("awaiting a roll", 4),
    }
    table.refuses("craft Bram a --form potion --active 11", "already has a project")
    table("abandon Bram A --refund 5", "abandon Bram B", "abandon Bram C")
    assert (table("projects").projects, gp(table, "Bram")) == ([], 1000 - 10 - 10 - 20 + 5)


def test_the_game_master_sets_the_days_and_who_can_be_hired(table):
    for option in ("--days 1", "--hire 23"):
        table.refuses(
            f"craft Bram A --form potion --active 11 {option}", "Only the game master", player="Bram"
        )
    table.refuses("craft Bram A --form potion --active 67", "at most 66")
    table.refuses("craft Bram A --form gear --real 5 --hire 12", "Only magic")
