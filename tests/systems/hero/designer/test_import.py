"""Hero Designer files in a campaign: the first import, the next one, and files that are not quite right."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from systems.hero.designer.saves import (
    OAF,
    adder,
    blast,
    element,
    framework,
    mod,
    perk,
    power,
    save,
    skill,
    trait,
)

from offpanel import Refusal
from offpanel.core.upload import Upload
from offpanel.files.importing import Import
from table import Table, plain

SPEAR = power(
    "HKA", OAF, element("NOTES", "Ash and iron"), levels=1, id=1, name="Spear", price=12.5, carried="Yes"
)
ROPE = power("SWINGING", OAF, levels=10, id=2, name="Rope", quantity=2, carried="No")
ORB = power("MOONBEAM", levels=1, id=3, name="Orb", carried="No")
SHEET = {
    "xp": 10,
    "characteristics": [trait("PRE", levels=8), trait("SPD", levels=1)],
    "skills": [
        skill("POWERSKILL", base=3, levels=1, characteristic="PRE", alias="Power", name="Spellcraft", id=4),
        skill(
            "PROFESSIONAL_SKILL", base=2, characteristic="GENERAL", alias="PS", input="Enchant Potions", id=5
        ),
        skill("STEALTH", base=1, familiarity="Yes", characteristic="DEX", id=6),
    ],
    "perks": [perk("FOLLOWER", basepoints=20, number=1, name="Pip", id=7)],
    "powers": [
        framework("MULTIPOWER", OAF, base=30, id=8, name="Hedge Magic"),
        blast(6, parentid=8, ultra_slot="Yes", id=9, name="Émber"),
    ],
    "equipment": [SPEAR, ROPE, ORB],
}


def wren(**changes):
    return save(**SHEET | changes)


def bring(table, xml, **options):
    data = xml if isinstance(xml, bytes) else xml.encode("utf-16")
    return table.campaign.do(Import(Upload("wren.hdc", data), **options))


def things(table, name="Wren"):
    return {item.name: item for item in table(f"show {name}").items}


@pytest.fixture
def table(new_table):
    table = new_table("hero")
    bring(table, wren())
    return table


def test_the_sheet(table):
    shown = table("show Wren")
    assert (shown.xp, shown.characteristics) == (10, {"PRE": 18, "SPD": 3})
    assert shown.skills == {"Power: Spellcraft": 14, "PS: Enchant Potions": 11, "Stealth": 8}
    assert (shown.pools["equipment"].size, shown.pools["equipment"].used) == (60, 7)


def test_the_items(table):
    rows = {
        item.source_id: (item.name, item.form, item.place, item.pool, item.active, item.real, item.verified)
        for item in things(table).values()
    }
    assert rows["1"] == ("Spear", "gear", "kit", "equipment", 15, 7, True)
    assert rows["3"] == ("Orb", "gear", "armory", "equipment", None, None, False)
    assert rows["4"] == ("Power: Spellcraft", "gear", "own", "equipment", 5, 5, True)
    assert rows["7"] == ("Follower: Pip", "gear", "armory", "follower", 4, 4, True)
    assert rows["9"] == ("Émber", "spell", "armory", "equipment", 30, 1, True)
    spear, rope = things(table)["Spear"], things(table)["Rope"]
    assert (spear.price, spear.about, rope.count, rope.points) == (Fraction(25, 2), "Ash and iron", 2, 4)
    assert "Hka, 1 level at 15: 15; Active = 15; Focus -1 x 1/2; Real = 7" in "; ".join(
        map(str, spear.powers[0].working)
    )


@pytest.mark.parametrize(("quantity", "points"), [(2, 12), (3, 17), (9, 27)])
def test_a_stack_has_the_costs_of_one_and_packs_by_the_doubling_rule(table, quantity, points):
    bring(table, wren(equipment=[power("HKA", OAF, levels=1, id=9, name="Dart", quantity=quantity)]))
    dart = things(table)["Dart"]
    assert (dart.active, dart.real, dart.verified, dart.count) == (15, 7, True, quantity)
    assert dart.points == points


def test_a_slot_is_packed_with_its_multipower(table):
    table('pack Wren "Hedge Magic"')
    assert table("show Wren").pools["equipment"].used == 7 + 15 + 1


def test_a_stated_pool_is_kept_and_still_grows(new_table):
    table = new_table("hero")
    xml = save(xp=5, perks=[perk("RESOURCE_POOL/EQUIPMENT", levels=10, free_points=60)])
    assert "70 points, where the rules give 65" in " ".join(bring(table, xml).warnings)
    table("xp Wren 3")
    bring(table, xml)
    assert table("show Wren").pools["equipment"].size == 73


def test_a_close_call_has_the_campaigns_figure_but_is_not_verified(new_table):
    xml = save(powers=[blast(3, mod("MODIFIER", -0.75))])
    table = new_table("hero")
    (item,) = bring(table, xml).characters[0].items
    assert (item.real, item.verified) == (9, False)


def test_repeated_names_and_ids_stay_apart(new_table):
    table, xml = new_table("hero"), save(powers=[blast(1, id=1), blast(2, id=1), blast(3, id="")])
    for _ in range(2):
        bring(table, xml)
        assert {n: i.active for n, i in things(table).items()} == {
            "Energyblast": 5,
            "Energyblast 2": 10,
            "Energyblast 3": 15,
        }


def test_the_same_file_changes_nothing(table):
    before = plain(table("show Wren"))
    again = bring(table, wren())
    assert (again.added, again.kept, plain(table("show Wren"))) == (0, [], before)


def test_the_files_changes_come_in_and_undo_takes_them_back(table):
    before = plain(table("show Wren"))
    pike = power("HKA", OAF, levels=2, id=1, name="Pike", carried="Yes")
    again = bring(table, wren(equipment=[pike, ORB], skills=SHEET["skills"][:1]))
    assert things(table)["Pike"].real == 15
    assert not {"Spear", "Rope", "Stealth"} & things(table).keys()
    assert list(table("show Wren").skills) == ["Power: Spellcraft"]
    assert "Rope" in again.warnings[-1]
    table("undo")
    assert plain(table("show Wren")) == before
    table("verify")


def test_plays_changes_stay_unless_overwritten(table):
    table(
        "xp Wren 4",
        "spend-xp Wren 13",
        "unpack Wren Spear",
        "edit-item Wren Spear --real 3",
        "sell Wren Rope --price 1",
    )
    assert {kept.what for kept in bring(table, wren()).kept} == {"XP", "Spear: costs", "Rope"}
    assert (table("show Wren").xp, things(table)["Spear"].real, "Rope" in things(table)) == (14, 3, False)
    bring(table, wren(), overwrite=True)
    assert (table("show Wren").xp, things(table)["Spear"].real, "Rope" in things(table)) == (10, 7, True)
    assert (table("show Wren").unspent_xp, things(table)["Spear"].place) == (0, "armory")


def test_typed_costs_last_until_the_item_is_rebuilt(table):
    table("edit-item Wren Orb --active 20 --real 9")
    bring(table, wren(), overwrite=True)
    assert (things(table)["Orb"].real, things(table)["Orb"].verified) == (9, True)
    bring(table, wren(equipment=[ORB.replace('LEVELS="1"', 'LEVELS="2"')]))
    assert (things(table)["Orb"].real, things(table)["Orb"].verified) == (9, False)


def test_typed_costs_are_in_doubt_once_the_framework_changes(table):
    def with_list(*modifiers):
        return wren(powers=[framework("LIST", *modifiers, id=20), power("MOONBEAM", parentid=20, id=21)])

    bring(table, with_list())
    table("edit-item Wren Moonbeam --active 20 --real 20")
    bring(table, with_list(OAF))
    assert not things(table)["Moonbeam"].verified


def test_a_prefab_only_adds(table):
    lamp = power("NIGHTVISION", OAF, base=5, group="SIGHTGROUP", name="Lamp", carried="Yes")
    before = things(table)
    for xml in (save(root="PREFAB", name="", equipment=[lamp]), wren()):
        assert not bring(table, xml, name="Wren").kept
        assert things(table).keys() - before.keys() == {"Lamp"} and len(things(table)) == len(before) + 1
    assert things(table)["Lamp"].place == "armory"


def test_an_old_fifth_edition_file(new_table):
    xml = save(
        template="", characteristics=[trait("STR", levels=5), trait("PD", levels=2)], equipment=[SPEAR]
    )
    xml = xml.replace("<BASIC_CONFIGURATION", '<BASIC_CONFIGURATION TEMPLATE="builtIn.Heroic.hdt"')
    imported = bring(new_table("hero"), xml)
    assert imported.characters[0].characteristics == {"STR": 15}
    assert imported.warnings == ["Wren: No cost is verified, because the file is for the fifth edition."]


def test_unreadable_figures_are_named(new_table):
    imported = bring(new_table("hero"), wren(xp="lots", equipment=[SPEAR.replace("12.5", "cheap")]))
    assert '"lots"' in " ".join(imported.warnings) and '"cheap"' in " ".join(imported.warnings)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-be", "cp1252"])
def test_the_declared_encoding_is_not_trusted(table, new_table, encoding):
    text = '<?xml version="1.0" encoding="UTF-16"?>\r\n' + wren().replace("><", ">\r\n<")
    other = new_table("hero")
    bring(other, ("\ufeff" * (encoding == "utf-16-be") + text).encode(encoding))
    assert plain(other("show Wren")) == plain(table("show Wren"))


@pytest.mark.parametrize(
    ("xml", "why"),
    [
        (wren()[:-30], "damaged"),
        ("<CHARACTER><name>Wren</name></CHARACTER>", "none of the sections"),
        (save(powers=["<POWER/>"] * 5_001), "limit of 5,000"),
        (save(powers=["<POWER>" * 99 + "</POWER>" * 99]), "nested"),
    ],
    ids=["cut short", "another program's", "too long", "too deep"],
)
def test_refusals(table, xml, why):
    with pytest.raises(Refusal, match=why):
        bring(table, xml)


def test_another_game_says_so(new_table):
    with pytest.raises(Refusal, match="is for HERO System"):
        bring(new_table("faserip"), wren())


RICH = wren(
    equipment=[
        power("COMPOUNDPOWER", blast(2, mod("AOE/CONE", 0, adder("THINCONE", -0.25), levels=9)), SPEAR),
        power("ENDURANCERESERVE", power("ENDURANCERESERVEREC", levels=3), levels=8),
        power("NAKEDMODIFIER", mod("CHARGES/ONE", -2, private="Yes"), mod("PENETRATING", levels=1), levels=9),
        blast(1, mod("LINKED", -0.5, linked_id=9), adder("REDUCEDNEGATION", levels=1, lvlcost=2, lvlval=1)),
    ]
).split('"')
ODD_VALUES = [
    "",
    "0",
    "-1",
    "0.3",
    "1e9",
    "999999999",
    "NaN",
    "8",
    "Yes",
    "&#10;",
    "<",
    "x" * 300,
    *RICH[1::2],
]


@pytest.fixture(scope="module")
def lasting_table(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("designer") / "mangled.offpanel", "hero")
    bring(table, wren())
    return table


@given(
    swaps=st.dictionaries(st.integers(0, len(RICH) // 2 - 1), st.sampled_from(ODD_VALUES), max_size=25),
    cut=st.none() | st.tuples(st.integers(0, 4_000), st.integers(1, 300)),
)
def test_a_mangled_file_gives_a_result_or_a_refusal(lasting_table, swaps, cut):
    xml = '"'.join(swaps.get(place // 2, text) if place % 2 else text for place, text in enumerate(RICH))
    try:
        imported = bring(lasting_table, xml[: cut[0]] + xml[sum(cut) :] if cut else xml, dry_run=True)
    except Refusal as refusal:
        assert "wren.hdc" in str(refusal)
    else:
        for item in imported.characters[0].items:
            assert item.doubt if not item.verified else min(item.active, item.real) >= 0
