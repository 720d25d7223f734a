"""Checks, attacks and their rerolls in a campaign."""

import pytest

from offpanel import Refusal
from table import plain


def health(table, name):
    return table(f"show {name}").current_health


def test_mighty_adds_to_a_check_but_never_to_an_attack(table):
    assert table("check Spark melee --target 15 --dice 3,3,3").success is True
    assert table("attack Spark melee --target 15 --dice 3,3,3").success is False


def test_m_counts_six_and_can_fail(table):
    rolled = table("check Spark ego --target 9 --dice 1,1,1")
    assert (rolled.total, rolled.fantastic, rolled.verdict) == (8, True, "Fantastic failure")


def test_six_m_six_always_succeeds_and_ignores_trouble(table):
    rolled = table("check Spark ego --target 40 --troubles 3 --dice 6,M,6")
    assert (rolled.success, rolled.troubles) == (True, 0)


def test_an_edge_rerolls_the_chosen_die_and_keeps_the_better_face(table):
    rolled = table("check Spark ego --target 14 --edges 4 --troubles 1 --dice 3,6,5", player="Spark")
    assert (rolled.edges, rolled.advice.reroll) == (3, 2)
    table.refuses("reroll Spark", "Say which")
    table.refuses("reroll Spark 1 --dice M", "has no M")
    table.refuses("reroll Spark 1 --dice 7", "cannot show")
    assert table("reroll Spark 3 --dice 1", player="Spark").dice == ["3", "6", "5"]
    assert table("reroll Spark 2 --dice M").dice == ["3", "M", "5"]
    assert table("reroll Spark 2 --dice 6").dice == ["3", "M", "5"]
    table.refuses("reroll Spark 1", "no edge or trouble left")


@pytest.mark.parametrize(
    ("dice", "face", "after"),
    [("6,M,5", "6", "665"), ("6,6,6", "2", "626"), ("5,5,2", "M", "552"), ("2,3,5", "1", "231")],
)
def test_trouble_takes_the_best_die(table, dice, face, after):
    assert table(f"check Spark ego --target 5 --troubles 1 --dice {dice}").success is None
    table.refuses("stand Spark", "1 trouble to roll")
    table.refuses("reroll Spark 1", "takes the best die")
    assert table(f"reroll Spark --dice {face}").dice == list(after)


def test_offpanel_rolls_its_own_trouble_at_once(table):
    rolled = table("check Spark ego --target 10 --troubles 3")
    assert (rolled.troubles, len(rolled.lines), rolled.success) == (0, 4, rolled.total >= 10)


def test_damage_follows_the_dice_through_every_reroll(table):
    table("attack Spark melee --against Rustjaw --edges 2 --dice 3,2,5")
    assert health(table, "Rustjaw") == 210
    table("reroll Spark 2 --dice 4")
    assert health(table, "Rustjaw") == 210 - (4 * 4 + 5)
    table("reroll Spark 2 --dice M")
    assert health(table, "Rustjaw") == 210 - 2 * (6 * 4 + 5)
    table("hinder Rustjaw --dice 6")
    assert health(table, "Rustjaw") == 210 - (6 * 4 + 5)
    table("undo")
    assert table("last-roll Spark").damage == 58


def test_no_doubling_once_trouble_takes_the_m(table):
    table("attack Spark melee --against Rustjaw --troubles 1 --dice 5,M,5")
    assert health(table, "Rustjaw") == 210
    assert table("reroll Spark --dice 3").damage == 17
    assert health(table, "Rustjaw") == 193


def test_reduction_that_eats_the_multiplier_leaves_no_damage(table):
    table('edit Rustjaw --power "Sturdy 4"')
    assert table("attack Moth agility --against Rustjaw --dice 6,M,5").damage == 0
    assert health(table, "Rustjaw") == 210


def test_ego_harms_focus_and_sturdy_does_not_guard_it(table):
    table("attack Moth ego --against Rustjaw --dice 4,5,4")
    assert table("show Rustjaw").current_focus == 60 - 14
    table("attack Moth ego --against Rustjaw --harms health --dice 4,5,4")
    assert health(table, "Rustjaw") == 210 - 9


@pytest.mark.parametrize(
    ("words", "damage"),
    [
        ("Spark melee --weapon club", 25),
        ("Spark melee --weapon sword", 29),
        ("Moth agility --weapon none", 12),
    ],
)
def test_a_weapon_is_not_added_to_mighty(table, words, damage):
    assert table(f"attack {words} --dice 4,4,4").damage == damage


def test_a_blow_taken_back_gives_back_only_what_it_took(table):
    table("attack Rustjaw melee --against Moth --dice 1,M,1")
    assert (health(table, "Moth"), table("show Moth").conditions) == (-30, ["killed"])
    table("hinder Moth --dice 2", player="Moth")
    assert (health(table, "Moth"), table("show Moth").karma) == (30, 1)


def test_aiming_again_moves_the_damage(table):
    table("attack Spark melee --dice 5,5,5", "aim Spark Moth", "aim Spark Rustjaw")
    assert (health(table, "Moth"), health(table, "Rustjaw")) == (30, 185)
    table.refuses("aim Spark Spark", "themselves")
    table.refuses("aim Spark Moth", "Only the Narrator", player="Spark")


def test_one_karma_for_each_check(table):
    table(
        "check Spark ego --target 18 --dice 1,2,3", "karma Spark --gain 1", "reroll Spark 1 --karma --dice 4"
    )
    table.refuses("reroll Spark 2 --karma", "at most 1 Karma")
    assert table("check Spark ego --karma --dice 1,2,3").edges == 1
    table.refuses("reroll Spark 2 --karma", "at most 1 Karma")
    assert table("show Spark").karma == 3
    table("karma Moth --spend 2", "check Moth ego --dice 1,2,3")
    table.refuses("reroll Moth 1 --karma", "has 0 Karma")


def test_bought_edges_and_trouble_cancel_first(table):
    table("check Spark ego --target 9 --troubles 1 --dice 3,3,3")
    assert table("reroll Spark --karma").success is True
    table("attack Moth agility --against Spark --edges 1 --dice 3,3,3", "hinder Spark")
    assert table("last-roll Moth").edges == 0
    table.refuses("hinder Spark", "at most 1 Karma")


def test_a_roll_stands_once_its_hero_acts_or_time_passes(table):
    for line in ("stand Spark", "wait 1min", "annotate Spark Mood grim"):
        table("check Spark ego --edges 1 --dice 1,2,3", line)
        table.refuses("reroll Spark 1", "no open roll")


def test_recovery_follows_its_dice_and_stops_at_the_maximum(table):
    table.refuses("recover Spark health", "full Health")
    table("hurt Spark 25")
    assert table("recover Spark health --edges 2 --dice 1,2,1").recovered == 0
    assert table("reroll Spark 2 --dice 5").recovered == 5 * 4 + 3
    assert table("reroll Spark 2 --dice M").recovered == 25
    table.refuses("reroll Spark 1 --karma", "at most 1 Karma")
    assert (health(table, "Spark"), table("show Spark").karma) == (90, 3)


def test_what_a_maximum_cut_off_does_not_come_later(table):
    table(
        "hurt Spark 5",
        "recover Spark health --edges 2 --dice 4,4,4",
        "hurt Spark 30",
        "reroll Spark 1 --dice 5",
    )
    assert health(table, "Spark") == 60
    table("hurt Spark 500")
    table.refuses("reroll Spark 2 --dice M", "killed")
    table("attack Rustjaw melee --against Moth --edges 1 --dice 1,M,1", "hurt Rustjaw 1", "heal Moth")
    table("reroll Rustjaw 1 --dice 2")
    assert health(table, "Moth") == 30


def test_the_amount_recovered_is_a_house_rule(table):
    table("hurt Spark 80 --focus", "set-rule recovery.adds-ability false", "set-rule recovery.fantastic 2")
    assert table("recover Spark focus --dice 3,M,3").recovered == 48


def test_conditions_bear_on_rolls(table):
    table("hurt Spark 90 --focus")
    assert table("check Spark ego --dice 3,3,3").troubles == 0
    assert table("set-rule checks.demoralized-trouble 1", "check Spark ego --dice 3,3,3").troubles == 1
    table("adopt-rules --reset")
    table("hurt Spark 90")
    table.refuses("attack Spark melee", "unconscious")
    assert table("recover Spark health --dice 4,4,4").recovered == 19


def test_chances_read_both_sheets(table):
    chances = table("chances Spark melee --attack --against Rustjaw --edges 1")
    assert chances == table("odds 16 --bonus 5 --multiplier 5 --reduction 1 --edges 1")
    assert table("chances Spark melee --target 16").bonus == 6
    table.refuses("chances Spark vigilance --attack --target 9", "attack ability")
    table.refuses("chances Spark melee --against Rustjaw", "no character", player="Spark")


def test_a_player_learns_nothing_of_a_hidden_foe(new_table):
    def witnessed(villain):
        table = new_table("d616")
        table(
            'add Spark --rank 4 --abilities "5 7 3 3 0 4"', f"add Rustjaw --rank 3 {villain} --role villain"
        )
        table("attack Spark melee --against Rustjaw --edges 2 --dice 3,2,5")
        lines = (
            "last-roll Spark",
            "reroll Spark 2 --dice M",
            "reroll Spark 1 --karma --dice 4",
            "log",
            "show",
        )
        return [plain(table(line, player="Spark")) for line in lines], table("last-roll Spark").success

    (weak, hit), (strong, missed) = map(
        witnessed, ('--abilities "0 0 1 0 0 0"', '--abilities "12 0 5 0 0 0" --power "Sturdy 3"')
    )
    assert (weak, hit, missed) == (strong, True, False)


def test_a_player_hinders_a_hidden_roll_once(table):
    table("attack Rustjaw melee --against Spark --dice 5,5,5")
    assert "Rustjaw" not in str(table("hinder Spark --dice 2", player="Spark"))
    assert health(table, "Spark") == 90 - 14
    table.refuses("hinder Spark --dice 1", "at most 1 Karma", player="Spark")


@pytest.mark.parametrize("roll", ["--dice 5,5,5", "--dice 5,5,5 --edges 1", "--dice 6,M,6"])
def test_a_player_is_told_when_the_damage_stands_and_not_why(table, roll):
    table(f"attack Rustjaw melee --against Spark {roll}")
    assert [line.text for line in table("hinder Spark --dice 6", player="Spark").lines] == [
        "Spark spends 1 Karma for trouble on a roll against them",
        "The damage to Spark stands",
    ]
    table.refuses("hinder Spark", "at most 1 Karma", player="Spark")


@pytest.mark.parametrize(
    "lines",
    [
        [],
        ["attack Rustjaw melee --against Spark --dice 1,2,1"],
        ["attack Rustjaw melee --against Spark --dice 5,5,5", "stand Rustjaw"],
        ["check Rustjaw ego --against Spark --dice 6,6,6"],
    ],
)
def test_a_player_keeps_their_karma_unless_an_open_hit_can_take_trouble(table, lines):
    table("wait 1h", *lines)
    table.refuses("hinder Spark", "No open hit on Spark can take trouble", player="Spark")


def test_a_player_hinders_a_roll_that_they_can_see_before_one_that_they_cannot(table):
    table(
        "attack Moth agility --against Spark --dice 6,M,6", "check Rustjaw ego --against Spark --dice 2,2,2"
    )
    table.refuses("hinder Spark", "6 M 6", player="Spark")


@pytest.mark.parametrize("die", ["", "--dice M", "--dice 6", "--dice 7"])
def test_hindering_tells_a_player_nothing_of_a_hidden_roll(new_table, die):
    def witnessed(*secrets):
        table = new_table("d616")
        table('add Spark --rank 2 --abilities "5 7 3 3 0 4"')
        table('add Rustjaw --rank 3 --abilities "6 2 7 2 1 1" --role villain', *secrets)
        for line in (*[f"hinder Spark {die}"] * 3, "undo", "show Spark", "log"):
            try:
                yield plain(table(line, player="Spark"))
            except Refusal as refusal:
                yield str(refusal)

    nothing = list(witnessed())
    for roll in ("--dice 6,M,6", "--dice 6,2,3", "--dice 2,M,2 --edges 1", "--dice 4,4,4 --troubles 1"):
        assert list(witnessed(f"check Rustjaw ego --against Spark {roll}")) == nothing
    assert list(witnessed("attack Rustjaw melee --against Spark --edges 1 --dice 1,2,1")) == nothing


def test_initiative_ties_go_to_a_fantastic_roll_then_the_modifier(table):
    order = table("fight Moth Rustjaw Spark --dice 4,4,4 --dice 3,M,3 --dice 4,3,4").order
    assert [(turn.name, turn.total) for turn in order] == [("Rustjaw", 14), ("Spark", 14), ("Moth", 14)]
    table("reroll Spark 2 --dice 4", player="Spark")
    assert [turn.name for turn in table("order").order] == ["Spark", "Rustjaw", "Moth"]
    assert [turn.name for turn in table("order", player="Moth").order] == ["Spark", "Moth"]
    table.refuses("fight Moth Spark --dice 1,2,3", "dice for each")


@pytest.mark.parametrize("line", ["end-fight", "wait 1h"])
def test_the_order_ends_with_the_fight(table, line):
    assert len(table("fight").order) == 3
    table(line, "initiative Moth")
    assert [turn.name for turn in table("order").order] == ["Moth"]
    table.refuses("reroll Spark 1", "no open roll")
