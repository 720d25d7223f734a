"""Pools, the Kit and the Armory."""

import pytest

from offpanel import Import, Upload


def used(table, name="Tamsin", pool="equipment"):
    return table(f"show {name}").pools[pool].used


def items(table, name="Tamsin"):
    return {item.name: item for item in table(f"show {name}").items}


def sizes(table, name):
    return [pool.size for pool in table(f"show {name}").pools.values()]


def test_pools_grow_with_all_xp_ever_earned_and_with_cp(table):
    assert (sizes(table, "Bram"), sizes(table, "Tamsin")) == ([50, 25, 5], [62, 27, 7])
    table("grow Tamsin equipment 2", "grow Tamsin follower", "spend-xp Tamsin 9")
    assert sizes(table, "Tamsin") == [72, 27, 9]
    assert (table("show Tamsin").xp, table("show Tamsin").unspent_xp) == (12, 0)
    table.refuses("grow Tamsin vehicle", "1 too few")
    table("xp Tamsin Bram 3")
    assert (sizes(table, "Bram"), sizes(table, "Tamsin")) == ([53, 25, 5], [75, 28, 10])


def test_a_sheet_can_start_with_cp_in_a_pool_or_state_its_size(table):
    table("add Wren --xp 5 --spent 5 --cp vehicle=3", "edit Wren --pool equipment=80", "xp Wren 1")
    assert sizes(table, "Wren") == [81, 32, 6]
    table.refuses("add Ash --xp 1 --spent 2", "cannot have spent")


def test_a_refusal_says_how_far_over_and_what_to_leave(table):
    table(
        *(
            f"acquire Tamsin {name} --real {real} --pack"
            for name, real in (("Ring", 40), ("Hat", 9), ("Pin", 2))
        )
    )
    table("acquire Tamsin Cloak --real 19", "acquire Tamsin Tower --real 58")
    assert table.refuses("pack Tamsin Cloak") == (
        "Tamsin's Equipment pool would be 8 points over: 70 of 62. "
        "Leave Hat (9) or Ring (40) behind, or grow the pool with 2 CP."
    )
    table.refuses("pack Tamsin Tower", "Leave Ring (40) and Hat (9) behind")
    table("pack Tamsin Cloak --leave Hat")
    assert used(table) == 61


def test_each_pool_is_its_own_and_gear_without_effect_is_free(table):
    table("acquire Bram Horse --pool vehicle --real 25 --pack", "acquire Bram Rope --price 4 --pack")
    table("acquire Bram Bolt --form spell --real 50 --pack")
    assert (used(table, "Bram"), used(table, "Bram", "vehicle"), table("show Bram").gp) == (50, 25, 996)
    table.refuses(
        "acquire Bram Squire --pool follower --real 6 --pack", "Follower/Contact pool would be 1 point"
    )
    table.refuses("acquire Bram Crown --price 997", "1 short")


def test_with_money_only_just_spells_count(table):
    table("set-rule pools.money-only true", "acquire Bram Plate --real 90 --pack")
    table(
        "acquire Bram Ship --pool vehicle --real 90 --pack", "acquire Bram Bolt --form spell --real 30 --pack"
    )
    assert (used(table, "Bram"), used(table, "Bram", "vehicle")) == (30, 0)
    table.refuses("acquire Bram Storm --form spell --real 21 --pack", "1 point over")


@pytest.mark.parametrize(
    "line",
    [
        "pack Tamsin Cloak",
        "unpack Tamsin Ring",
        "load-kit Tamsin Bare",
        "sell Tamsin Ring",
        "give Tamsin Ring Bram",
        "internalize Tamsin Ring",
        "swap Tamsin Ring Band --real 1 --price 1",
        "acquire Tamsin Hat --real 1 --pack",
    ],
)
def test_the_kit_is_locked_except_in_a_pause(table, line):
    table(
        "save-kit Tamsin Bare",
        "acquire Tamsin Ring --real 10 --price 8 --pack",
        "acquire Tamsin Cloak --real 5",
    )
    table("adventure start")
    table.refuses(line, "locked")
    table("adventure pause", line, "undo", "adventure resume")
    table.refuses(line, "locked")


def test_more_of_a_packed_thing_cannot_get_round_the_lock_or_the_pool(table):
    table("buy Tamsin Healing --form potion --active 66 --pack", "adventure start", "buy Tamsin Healing")
    assert (used(table), items(table)["Healing 2"].place) == (11, "armory")
    table("adventure end", "buy Tamsin Healing --count 3")
    assert used(table) == 21
    table("acquire Tamsin Ring --real 41 --pack", "buy Tamsin Healing")
    assert (used(table), {name: item.count for name, item in items(table).items()}) == (
        62,
        {"Healing": 4, "Healing 2": 2, "Ring": 1},
    )


def test_things_of_one_name_stack_only_if_they_are_worth_the_same(table):
    table("find Bram Gem --price 100", "find Bram Gem --price 5000", "find Bram Gem --price 5000")
    assert [(item.count, item.price) for item in items(table, "Bram").values()] == [(1, 100), (2, 5000)]


def test_an_adventure_keeps_its_order_and_starts_with_no_overfull_kit(table):
    table.refuses("adventure end", "No adventure")
    table("acquire Bram Plate --real 50 --pack")
    assert table("edit-item Bram Plate --real 52").warnings
    assert table("show Bram").alerts
    table.refuses("adventure start", "2 points over")
    table("unpack Bram Plate", "adventure start")
    table.refuses("adventure start", "under way")
    table.refuses("adventure end", player="Bram")


def test_loadouts(table):
    table("acquire Tamsin Ring --real 40 --pack", "acquire Tamsin Pin --real 1 --pack", "save-kit Tamsin Sea")
    table("acquire Tamsin Cloak --real 40", "pack Tamsin Cloak --leave Ring", "save-kit Tamsin Fire")
    table("discard Tamsin Pin")
    assert table("load-kit Tamsin sea", player="Tamsin").warnings
    assert {name: item.place for name, item in items(table).items()} == {"Ring": "kit", "Cloak": "armory"}
    table.refuses("load-kit Tamsin Sea", "already")
    table("forget-kit Tamsin Sea")
    assert table("show Tamsin").loadouts == {"Fire": ["Cloak"]}


def test_a_swap_pays_the_difference_and_takes_the_old_place(table):
    table(
        "acquire Bram Swimming --real 45 --price 801 --pack", "swap Bram Swimming Fire --real 48 --price 550"
    )
    assert (table("show Bram").gp, used(table, "Bram"), list(items(table, "Bram"))) == (49, 48, ["Fire"])
    table.refuses("swap Bram Fire Frost --real 51 --price 1", "over")
    table.refuses("swap Bram Fire Frost --real 5 --price 100 --credit 50", "1 short")


def test_a_player_buys_only_at_the_formulas_prices(table):
    table("buy Bram Healing --form potion --active 44 --count 2", player="Bram")
    assert table("show Bram").gp == 380
    table.refuses("buy Bram Ring --real 5", "Active Points", player="Bram")
    table.refuses("acquire Bram Ring --real 5", "Only the game master", player="Bram")
    table.refuses("pack Bram Healing", "cannot act for Bram", player="Tamsin")


def test_editing_costs_reprices_only_what_the_formulas_priced(table):
    table("acquire Tamsin Rod --active 10", "acquire Tamsin Orb --active 10 --price 7")
    table("edit-item Tamsin Rod --real 5", "edit-item Tamsin Orb --real 5")
    assert (items(table)["Rod"].price, items(table)["Orb"].price) == (250, 7)
    table("acquire Tamsin Axe --power name=Edge,active=9 --power active=3")
    table.refuses("edit-item Tamsin Axe --real 2", "--part")
    table("edit-item Tamsin Axe --part edge --real 4", "edit-item Tamsin Axe --part 2 --real 1")
    assert [power.real for power in table("item Tamsin Axe").item.powers] == [4, 1]
    table("acquire Tamsin Brew --form potion --active 11", "edit-item Tamsin Brew --active 44")
    assert (items(table)["Brew"].real, items(table)["Brew"].price) == (7, 310)
    table.refuses("edit-item Tamsin Brew --active 67", "at most 66")
    table.refuses("edit-item Tamsin Brew --name rod", "already has")


WAND = b"""<CHARACTER TEMPLATE="builtIn.Heroic6E.hdt"><CHARACTER_INFO CHARACTER_NAME="Wren"/><EQUIPMENT>
<MULTIPOWER XMLID="GENERIC_OBJECT" ID="1" NAME="Wand" BASECOST="30" CARRIED="No"/>
<POWER XMLID="ENERGYBLAST" ID="2" PARENTID="1" NAME="Spark" LEVELS="6" ULTRA_SLOT="Yes" CARRIED="No"/>
<POWER XMLID="UNHEARD_OF" ID="3" NAME="Charm" LEVELS="1" CARRIED="No"/>
</EQUIPMENT></CHARACTER>"""


def test_a_slot_goes_wherever_its_multipower_does(table):
    table.campaign.do(Import(Upload("wren.hdc", WAND)))
    table.refuses("pack Wren Spark", "goes with Wand")
    table("pack Wren Wand")
    assert used(table, "Wren") == 33
    table("give Wren Wand Bram", "pack Bram Wand")
    assert (used(table, "Wren"), used(table, "Bram"), items(table, "Bram")["Spark"].part_of) == (
        0,
        33,
        "Wand",
    )
    table("sell Bram Wand --price 5")
    assert not items(table, "Bram")


def test_a_slot_is_never_suggested_apart_from_its_multipower(table):
    table.campaign.do(Import(Upload("wren.hdc", WAND)))
    table("pack Wren Wand", "acquire Wren Rope --real 19")
    table.refuses("pack Wren Rope", "2 points over: 52 of 50. Leave Wand (33) behind")


def test_an_unknown_cost_is_filled_in_before_it_is_packed(table):
    table.campaign.do(Import(Upload("wren.hdc", WAND)))
    table.refuses("pack Wren Charm", "no Real cost")
    table.refuses("edit-item Wren Charm --verified", "no Real cost")
    table("edit-item Wren Charm --active 9 --real 4.5", "pack Wren Charm")
    assert (items(table, "Wren")["Charm"].verified, str(used(table, "Wren"))) == (True, "9/2")


def slots(table, name):
    return {(item.name, item.part_of, item.place, item.count) for item in items(table, name).values()}


@pytest.fixture
def wands(table):
    table.campaign.do(Import(Upload("wren.hdc", WAND)))
    table("edit-item Wren Wand --count 3 --form item --price 10", "xp Wren 40", "earn Wren 10")
    return table


def test_one_of_a_stack_is_internalized_with_slots_of_its_own(wands):
    wands("pack Wren Wand", "internalize Wren Wand")
    assert wands("show Wren").unspent_xp == 40 - 30 - 3
    assert slots(wands, "Wren") == {
        ("Charm", None, "armory", 1),
        ("Wand", None, "kit", 2),
        ("Spark", "Wand", "kit", 1),
        ("Wand 2", None, "internalized", 1),
        ("Spark 2", "Wand 2", "internalized", 1),
    }


@pytest.mark.parametrize(
    ("lines", "holder"), [(["give Wren Wand Bram --count 1"] * 2, "Bram"), (["buy Wren Wand"], "Wren")]
)
def test_each_multipower_that_is_given_or_bought_has_its_slots(wands, lines, holder):
    wands(*lines)
    parts = {(name, whole, count) for name, whole, _, count in slots(wands, holder) if whole}
    assert parts == {("Spark", "Wand", 1), ("Spark 2", "Wand 2", 1)}


def test_a_real_cost_of_nothing_is_gear_with_no_game_effect(table):
    table("acquire Bram Rope --real 0 --price 2", "pack Bram Rope")
    assert (items(table, "Bram")["Rope"].form, used(table, "Bram"), table("show Bram").gp) == ("gear", 0, 998)
    table.refuses("acquire Bram Ring --real 0 --active 10", "from 1")
