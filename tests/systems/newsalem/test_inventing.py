"""The five ways to spend an Inventing Point, and who may decide what."""

from fractions import Fraction

import pytest


def purse(table):
    vera = table("show Vera")
    return vera.inventing_points, vera.resources


def test_a_puzzle_takes_a_point_and_no_permission(table):
    assert table('invent Vera puzzle "The cipher"', player="Vera").status == "solved"
    assert purse(table) == (5, 500)


def test_a_fraction_of_a_point_buys_nothing(table):
    table("add Rivet --intelligence 15 --charisma 8", "invent Rivet puzzle Lock")
    for kind in ("puzzle", "one-use", "one-shot", "permanent", "gear"):
        table.refuses(f"invent Rivet {kind} More", "has 1/2 Inventing Point", player="Rivet")


@pytest.mark.parametrize("kind", ["one-use", "one-shot"])
@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("outcome Trick failed", 6),
        ("outcome Trick succeeded", 5),
        ("test Vera intelligence --using Trick --dice 46", 6),
        ("test Vera intelligence --using Trick --dice 45", 5),
        ("special-attack Vera --to-hit 50 --using Trick --dice 9,51", 6),
        ("special-attack Vera --to-hit 50 --using Trick --dice 9,50", 5),
    ],
)
def test_one_use_holds_its_point_until_the_outcome(table, kind, line, left):
    table(f"invent Vera {kind} Trick")
    assert purse(table) == (5, 500)
    table(line)
    assert purse(table) == (left, 500)
    table.refuses("outcome Trick failed", "no invention")


def test_the_refund_is_what_was_paid(table):
    table("invent Vera one-shot Net", "set-rule inventing.cost 3", "outcome Net failed")
    assert purse(table) == (6, 500)


@pytest.mark.parametrize("kind", ["one-use", "one-shot", "permanent", "gear"])
def test_a_player_only_proposes(table, kind):
    assert table(f"invent Vera {kind} Idea", player="Vera").status == "proposed"
    assert (purse(table), table("show Vera").inventions) == ((6, 500), [])
    for line in ("approve Idea", "decline Idea", f"invent Vera {kind} Other --cost 1"):
        table.refuses(line, "Only the game master", player="Vera")
    table.refuses(f"invent Vera {kind} idea", "already proposed")
    table("approve Idea")
    assert (purse(table), table("proposals").proposals) == ((5, 500), [])


def test_a_proposal_stays_one_when_the_past_is_decided_again(table):
    gift = table("resources Vera --gain 5").entry
    table("invent Vera one-shot Net", player="Vera")
    table(f"undo {gift}")
    assert (purse(table), len(table("proposals").proposals)) == ((6, 500), 1)


def test_a_retcon_does_not_turn_an_approval_on_to_another_idea(table):
    proposal = table("invent Vera one-shot Net --propose").entry
    table("approve Net")
    table.refuses(f"retcon {proposal} --yes -- invent Vera one-shot Bomb --propose", "approved")


def test_a_proposal_declined_or_withdrawn_costs_nothing(table):
    table("add Rivet --intelligence 15 --charisma 8")
    table("invent Vera gear Laser", "invent Vera one-shot Net", player="Vera")
    table.refuses("withdraw Net", "cannot act for Vera", player="Rivet")
    table("withdraw Net", player="Vera")
    table('decline Laser --reason "not her gimmick"')
    assert (purse(table), table("proposals").proposals) == ((6, 500), [])
    assert "Vera's Laser is declined: not her gimmick" in table.told(player="Vera")


def test_terms_that_cannot_be_met_change_nothing(table):
    table("invent Vera gear Grapnel --propose")
    table.refuses("approve Grapnel --cost 501", "$500")
    table.refuses("approve Grapnel --dice 101", "d100")
    table.refuses("approve Grapnel --share 1/2", "1/4 to 1/3")
    table.refuses("invent Vera one-shot Net --cost 5", "no use for cost")
    table.refuses("invent Vera permanent Veil --power Flight", "Smoke")


@pytest.mark.parametrize(("magic", "highest"), [("", 45), ("--magical", 33)])
def test_a_permanent_application_is_tested_until_the_next_level(table, magic, highest):
    table(f"invent Vera permanent Veil --cost 100 {magic}")
    assert table(f"use Vera Veil --dice {highest}", player="Vera").success
    failed = table(f"use Vera Veil --dice {highest + 1}")
    assert not failed.success
    assert "action is not lost" in failed.lines[0].text
    assert purse(table) == (5, 400)
    used = table("level-up Vera", "use Vera Veil")
    assert (used.success, used.dice) == (True, [])


def test_permanent_applications_strengthen_their_power(table):
    table("edit Vera --power Flight")
    table.refuses("invent Vera permanent Veil", "Smoke or Flight")
    table("invent Vera permanent Veil --power smoke", "invent Vera permanent Fog --power Smoke --share 1/3")
    assert {name: w.total for name, w in table("show Vera").powers.items()} == {
        "Smoke": Fraction(19, 12),
        "Flight": 1,
    }
    table.refuses("invent Vera permanent Veil --power Smoke", "already has")
    table.refuses("outcome Veil failed", "not for one use")


def test_failed_gear_spends_both_unless_the_table_rules_otherwise(table):
    assert table("invent Vera gear Grapnel --cost 200 --magical --dice 46").status == "failed"
    assert (purse(table), table("show Vera").inventions) == ((5, 300), [])
    table("set-rule inventing.refund-failed-gear true", "invent Vera gear Grapnel --cost 200 --dice 46")
    assert purse(table) == (5, 100)


def test_gear_outside_the_gimmick_may_be_hard(table):
    assert table("invent Vera gear Laser --outside --hard --dice 16").status == "failed"
    assert table("invent Vera gear Laser --outside --hard --dice 15").status == "developed"
    assert table("invent Vera gear Radar --outside --dice 45").status == "developed"


def test_gear_grows_to_a_whole_super_ability_and_no_further(table):
    tries = ("--dice 45", "--dice 46", "--share 1/3 --dice 1", "--share 1/3 --dice 1", "--dice 1")
    shares = [str(table(f"invent Vera gear grapnel {words}").share) for words in tries]
    assert shares == ["1/4", "1/4", "7/12", "11/12", "1"]
    table.refuses("invent Vera gear Grapnel", "whole super-ability")


@pytest.mark.parametrize(("lost", "back"), [("broken", "repaired"), ("taken", "recovered")])
def test_gear_is_lost_and_comes_back_as_it_was(table, lost, back):
    table("invent Vera gear Grapnel --dice 1", f"gear Grapnel {lost}")
    for line in ("use Vera Grapnel", "invent Vera gear Grapnel", f"gear Grapnel {lost}"):
        table.refuses(line, f"is {lost}")
    used = table(f"gear Grapnel {back} --cost 40", "use Vera Grapnel")
    assert (used.success, used.dice, purse(table)) == (True, [], (5, 460))
    assert table("show Vera").inventions[0].share == Fraction(1, 4)


def test_secure_gear_cannot_be_broken_or_taken(table):
    table("invent Vera gear Implant --secure --dice 1")
    table.refuses("gear Implant taken", "secure")
    table("gear Implant insecure", "gear Implant taken", "gear Implant discarded")
    assert table("show Vera").inventions == []


def test_two_heroes_can_use_one_name(table):
    table("add Rivet --intelligence 15 --charisma 8", "invent Rivet one-shot Net", "invent Vera one-shot Net")
    table.refuses("outcome Net failed", '"Vera/Net"')
    table("outcome Vera/Net failed")
    assert purse(table) == (6, 500)
