"""Treasure, the party's purse, consumables and the gauge."""

from fractions import Fraction

import pytest


def items(table, name="Tamsin"):
    return {item.name: item for item in table(f"show {name}").items}


@pytest.fixture
def found(table):
    table("adventure start", "find Tamsin Necklace --real 10 --price 901")
    return table


def test_treasure_is_free_and_cannot_be_settled_until_the_end(found):
    assert (items(found)["Necklace"].place, found("show Tamsin").pools["equipment"].used) == ("treasure", 0)
    found("adventure pause")
    for verb in ("pack", "keep", "internalize"):
        found.refuses(f"{verb} Tamsin Necklace", "until the adventure ends")
    found("give Tamsin Necklace Bram")
    assert items(found, "Bram")["Necklace"].place == "treasure"


@pytest.mark.parametrize(
    ("line", "place", "gp", "used", "unspent"),
    [
        ("adventure start", "armory", 50000, 0, 14),
        ("keep Tamsin Necklace", "armory", 50000, 0, 14),
        ("sell Tamsin Necklace", None, 50450, 0, 14),
        ("sell Tamsin Necklace --price 7", None, 50007, 0, 14),
        ("pack Tamsin Necklace", "kit", 50000, 10, 14),
        ("internalize Tamsin Necklace", "internalized", 50000, 0, 4),
    ],
)
def test_each_way_to_settle_it(found, line, place, gp, used, unspent):
    found("adventure end --xp 2")
    (loot,) = found("treasure").finds
    assert (loot.sells_for, loot.room, loot.cp) == (450, 54, 10)
    found(line)
    tamsin = found("show Tamsin")
    assert [item.place for item in tamsin.items] == [place] * bool(place)
    assert (tamsin.gp, tamsin.pools["equipment"].used, tamsin.unspent_xp, tamsin.xp) == (
        gp,
        used,
        unspent,
        14,
    )
    assert not found("treasure").finds


def test_internalizing_needs_unspent_xp_and_is_for_good(found):
    found("find Bram Crown --real 1", "find Tamsin Rope", "adventure end", "internalize Tamsin Necklace")
    found.refuses("internalize Bram Crown", "1 too few")
    found.refuses("internalize Tamsin Rope", "Only a magic item")
    for line in ("sell Tamsin Necklace", "give Tamsin Necklace Bram", "pack Tamsin Necklace"):
        found.refuses(line, "a part of")


def test_found_consumables_never_cost_points_and_are_gone_once_used(found):
    found("find Tamsin Tonic --form potion --active 66 --count 2", "use Tamsin Tonic", "adventure end")
    found.refuses("use Tamsin Tonic", "only what is in the Kit")
    found("pack Tamsin Tonic")
    assert found("show Tamsin").pools["equipment"].used == 0
    found("buy Tamsin Tonic")
    assert items(found)["Tonic 2"].points == 11
    found("use Tamsin Tonic")
    assert "Tonic" not in items(found)


@pytest.mark.parametrize("gp", [3, 100, 1001])
def test_a_split_loses_no_coin(table, gp):
    table("add Wren", "add Spy --role npc", "party Lanterns Tamsin Bram Wren Spy", f"earn Lanterns {gp}")
    shares = table("split Lanterns", player="Wren")
    assert (shares.share, shares.remainder) == divmod(gp, 3)
    assert (table("show Wren").gp, table("show Lanterns").gp, table("show Spy").gp) == (*divmod(gp, 3), 0)
    table.refuses("split Lanterns", "not enough")
    table.refuses("split Lanterns 9", "cannot be split")


def test_a_party_holds_treasure_but_has_no_kit(table):
    table("party Lanterns", "find Lanterns Crown --real 5", "xp Lanterns 2", "party Lanterns Tamsin")
    table.refuses("pack Lanterns Crown", "is a party")
    table.refuses("give Lanterns Crown Bram", "cannot act for", player="Bram")
    table("give Lanterns Crown Tamsin", player="Tamsin")
    assert ("Crown" in items(table), table("show Bram").xp) == (True, 2)


def test_a_drunk_potion_keeps_its_points_and_is_replaced_for_its_price(table):
    table(
        "buy Bram Healing --form potion --active 22 --count 2 --pack",
        "adventure start",
        *["use Bram Healing"] * 2,
    )
    table.refuses("use Bram Healing", "restock")
    assert table("show Bram").pools["equipment"].used == 6
    table("restock Bram Healing --count 1")
    assert (items(table, "Bram")["Healing"].left, table("show Bram").gp) == (1, 1000 - 3 * 70)
    table.refuses("restock Bram Healing --count 2", "has used 1")
    table("adventure end", "sell Bram Healing")
    assert table("show Bram").gp == 790 + 35


def test_a_flask_is_ready_a_day_after_it_is_filled(table):
    table("buy Tamsin Jug --form flask --active 20 --doses 3 --pack")
    table.refuses("fill Tamsin Jug", "is full")
    table(*["use Tamsin Jug"] * 3, "wait 2d", "fill Tamsin Jug", "wait 12h")
    assert "at 10 of its 20 Active" in table("use Tamsin Jug --early").lines[0].text
    table("wait 11h")
    table.refuses("use Tamsin Jug", "ready on 9 January 1986")
    table("wait 1h")
    assert items(table)["Jug"].left == 2
    table("fill Tamsin Jug", "sell Tamsin Jug", "wait 2d")
    assert not table("due").due


def test_a_scroll_needs_its_arcana_and_a_spellstone_does_not(table):
    for hero in ("Tamsin", "Bram"):
        table(
            f"buy {hero} Any --form scroll --active 20 --pack",
            f"buy {hero} Stone --form spellstone --active 20 --pack",
        )
    table(*(f"buy Tamsin {art} --form scroll --active 20 --arcana {art} --pack" for art in ("Fire", "Frost")))
    table("use Tamsin Any", "use Tamsin Fire", "use Bram Stone")
    table.refuses("use Tamsin Frost", "Arcana for Frost")
    table.refuses("use Bram Any", "an Arcana skill")


def test_the_gauge_counts_owned_magic_with_independent(table):
    table(
        "acquire Tamsin Ring --active 30 --limitations -1", "acquire Tamsin Wand --active 30 --real 15 --pack"
    )
    table("acquire Tamsin Pin --real 9", "acquire Tamsin Sword --form gear --real 9")
    table("acquire Bram Brew --form potion --active 66 --count 2", "add Spy --xp 90 --role villain")
    assert [(one.name, one.points) for one in table("gauge").characters] == [
        ("Bram", 13),
        ("Tamsin", 7 + 7 + 3),
    ]
    table("internalize Tamsin Pin", "discard Bram Brew --count 1")
    assert table("gauge").average == Fraction(8 + 14, 2)
    assert [(a.xp, a.points) for a in map(table, ("allowance", "allowance 1/2", "allowance 0"))] == [
        (6, 11),
        (3, 5),
        (0, 0),
    ]
    table.refuses("allowance 1.5", "at most 1")
