"""Worked examples of each cost rule, and of each thing that leaves a cost in doubt."""

import pytest
from systems.hero.designer.saves import (
    OAF,
    adder,
    blast,
    costs,
    element,
    framework,
    mod,
    perk,
    power,
    skill,
    trait,
)

VEHICLE = "builtIn.Vehicle6E.hdt"
ZERO_END = mod("REDUCEDEND/ZERO", 0.5)
ROLL = mod("REQUIRESASKILLROLL/SKILL", -0.5)
MANY_CHARGES = mod("CHARGES/SIXTYFOUR", 0.5)


def per_level(xmlid, levels, cost, size=1, base=0):
    return adder(xmlid, base, levels=levels, lvlcost=cost, lvlval=size)


def armor(pd, ed, *inside):
    return power("FORCEFIELD", *inside, levels=pd + ed, pdlevels=pd, edlevels=ed)


def reserve(end, recovery, mine=(), its=()):
    return power("ENDURANCERESERVE", *mine, power("ENDURANCERESERVEREC", *its, levels=recovery), levels=end)


def naked(covered, *modifiers):
    return power("NAKEDMODIFIER", *modifiers, levels=covered)


BASES = [
    (power("HKA", adder("PLUSONEPIP", 5), levels=2), 35),
    (power("TELEKINESIS", levels=15), 24),
    (power("CLINGING", base=10, levels=4), 12),
    (power("TRANSFORM/MAJOR", levels=3), 30),
    (power("GROWTH/HUGE", base=90), 90),
    (power("ENTANGLE", per_level("ADDITIONALPD", 1, 5, 2), per_level("ADDITIONALED", 3, 5, 2), levels=3), 40),
    (power("CUSTOMPOWER", base=7, levels=7), 7),
    (armor(3, 2), 9),
    (armor(3, 2, per_level("FLASHDEFENSE", 1, 3, 2)), 9),
    (power("FORCEWALL", base=3, levels=4, pdlevels=4, lengthlevels=5, bodylevels=2, widthlevels=1.5), 19),
    (trait("STUN", levels=8), 4),
    (power("FLASH/SIGHTGROUP", adder("HEARINGGROUP", 5), levels=4), 25),
    (power("DARKNESS/HEARINGGROUP", levels=4), 12),
    (power("INVISIBILITY/SMELLGROUP", base=10), 10),
    (power("ENHANCEDPERCEPTION/ALL", levels=2), 6),
    (power("ENHANCEDPERCEPTION/SIGHTGROUP", levels=2), 4),
    (power("ENHANCEDPERCEPTION/NORMALSMELL", levels=2), 2),
    (power("DETECT/SINGLE", adder("RANGE", 5), base=3, levels=1, group="UNUSUALGROUP"), 9),
    (skill("STEALTH", base=3, levels=2), 7),
    (skill("STEALTH", levels=2, levelsonly="Yes"), 4),
    (skill("STEALTH", base=1, familiarity="Yes"), 1),
    (skill("KNOWLEDGE_SKILL", base=2, levels=2, characteristic="GENERAL"), 4),
    (skill("KNOWLEDGE_SKILL", base=3, levels=2, characteristic="INT"), 5),
    (skill("NAVIGATION", adder("LAND", 2), adder("MARINE", 2), levels=1), 5),
    (skill("SURVIVAL", adder("DESERT", 2), adder("URBAN", 2)), 4),
    (skill("WEAPON_FAMILIARITY", adder("ODD", 0, adder("NETS", 1), adder("WHIPS", 1), selected="NO")), 2),
    (skill("COMBAT_LEVELS/HTH", levels=2), 16),
    (perk("FOLLOWER", basepoints=63, number=5), 28),
    (perk("REPUTATION", adder("HOWWIDE", 1), adder("HOWWELL", 1), levels=3), 6),
]


@pytest.mark.parametrize(("thing", "points"), BASES)
def test_base_costs(thing, points):
    assert costs(thing) == (points, points)


ADVANTAGES = [
    (mod("ARMORPIERCING", levels=2), 0.5),
    (mod("DIFFICULTTODISPEL", levels=3), 0.75),
    (mod("MEGASCALE", 1, levels=2), 1.5),
    (mod("AOE/RADIUS", levels=1), 0.25),
    (mod("AOE/RADIUS", levels=4), 0.25),
    (mod("AOE/RADIUS", levels=5), 0.5),
    (mod("AOE/CONE", levels=32), 0.75),
    (mod("AOE/LINE", levels=17), 0.5),
    (mod("AOE/RADIUS", 0, adder("EXPLOSION", -0.5), levels=8), 0.25),
    (mod("AOE/RADIUS", 0, per_level("MOBILE", 24, 0.25, base=-5.25), levels=4), 1),
    (mod("TRIGGER/SET", 0.25, adder("RESET/TURN", -0.5)), 0.25),
    (
        mod("DAMAGEOVERTIME", 1, adder("INCREMENTS", 0.75), adder("TIMEBETWEEN", -0.5), mod("ONEDEFENSE", 1)),
        2,
    ),
    (mod("AUTOFIRE/FIVE", 0.5) + ZERO_END, 1.5),
    (MANY_CHARGES, 0.5),
    (mod("CHARGES/ONETHOUSAND", 1.5), 1),
    (MANY_CHARGES + ZERO_END, 0.5),
]


@pytest.mark.parametrize(("modifier", "value"), ADVANTAGES)
def test_advantages(modifier, value):
    assert costs(blast(8, modifier)) == (40 * (1 + value),) * 2


LIMITATIONS = [
    (mod("FOCUS/OAF", -1, adder("BREAKABILITY/FRAGILE", -0.25)), 1.25),
    (mod("GESTURES", -0.25, adder("BOTHHAND", -0.25), mod("THROUGHOUT", 1)), 1),
    (mod("EXTRATIME/TURN", -1.25, mod("ACTIVATEONLY", -1)), 0.75),
    (mod("REQUIRESASKILLROLL/14", 0.25), 0.25),
    (mod("REQUIRESASKILLROLL/14", 0.25, adder("EVERYPHASE", -0.5), adder("JAMMED", -0.5)), 0.75),
    (mod("INCREASEDEND/3X", -1) + mod("COSTSEND/ACTIVATE", -0.25), 0.75),
    (mod("CHARGES/FOUR", -1, adder("CLIPS", 0.25, levels=1)), 0.75),
    (mod("SIDEEFFECTS/MAJOR", -0.5) + ROLL, 1),
]


@pytest.mark.parametrize(("modifier", "value"), LIMITATIONS)
def test_limitations(modifier, value):
    assert costs(blast(252, modifier)) == (1260, 1260 / (1 + value))


def test_halves_round_down_and_nothing_is_free():
    assert costs(blast(5, ZERO_END, OAF)) == (37, 18)
    assert costs(power("POWERDEFENSE", OAF, mod("CHARGES/ONE", -2), levels=1)) == (1, 1)


def test_charges_are_no_advantage_without_end():
    assert costs(armor(4, 4, MANY_CHARGES)) == (12, 12)
    assert costs(armor(4, 4, MANY_CHARGES, mod("COSTSEND/EVERYPHASE", -0.5))) == (18, 12)
    assert costs(power("FLIGHT", MANY_CHARGES, levels=20)) == (30, 30)
    assert costs(power("FLIGHT", MANY_CHARGES, levels=20), template=VEHICLE) == (20, 20)


def test_each_part_is_rounded_by_itself():
    assert costs(power("COMPOUNDPOWER", blast(3, OAF), blast(1, OAF))) == (20, 9)
    assert costs(reserve(40, 9, mine=[OAF])) == (16, 11)


def test_a_naked_advantage_takes_only_its_private_modifiers():
    piercing, hand = mod("ARMORPIERCING", levels=1), mod("FOCUS/OAF", -1, private="Yes")
    assert costs(naked(50, piercing, hand, mod("REDUCEDEND/ZERO", 0.5, private="Yes"))) == (18, 9)


def test_members_inherit_what_is_common_and_new_to_them():
    wand = framework("LIST", OAF, mod("GESTURES", -0.25, private="Yes"), ZERO_END, id=1)
    assert costs(wand, blast(8, parentid=1)) == (60, 30)
    assert costs(wand, blast(8, mod("FOCUS/OIF", -0.5), parentid=1)) == (60, 40)
    assert costs(wand, power("COMPOUNDPOWER", blast(4), blast(4), parentid=1)) == (60, 30)


def test_frameworks():
    staff = framework("MULTIPOWER", OAF, base=60, id=1)
    assert costs(staff) == (60, 30)
    assert costs(staff, blast(12, parentid=1, ultra_slot="Yes")) == (60, 3)
    assert costs(staff, blast(12, parentid=1, ultra_slot="No")) == (60, 6)
    assert costs(staff, blast(1, parentid=1, ultra_slot="Yes")) == (5, 1)
    assert costs(framework("VPP", per_level("CONTROLCOST", 40, 1, 2), OAF, levels=30)) == (50, 40)


def test_linked_is_checked_against_its_partner():
    partner = blast(6, id=1)
    assert costs(partner, blast(3, mod("LINKED", -0.5, linked_id=1))) == (15, 10)
    assert costs(partner, blast(9, mod("LINKED", -0.25, linked_id=1))) == (45, 36)
    assert "usual value" in costs(partner, blast(9, mod("LINKED", -0.5, linked_id=1)))


def test_several_of_one_spell_cost_five_a_doubling():
    assert costs(blast(4, OAF, quantity=3)) == (20, 20)


STAFF = framework("MULTIPOWER", mod("MODIFIER", -1), base=60, id=1)
DOUBTS = [
    ([power("MOONBEAM", levels=1)], "price of Moonbeam"),
    ([power("TRANSFORM/TOTAL", levels=1)], "with TOTAL"),
    ([power("TRANSFORM", levels=1)], "with no option"),
    ([blast(1, base=4)], "starts at 4"),
    ([power("NIGHTVISION", base=5, levels=2, group="SIGHTGROUP")], "a level of"),
    ([blast(-1)], "sold back"),
    ([blast("many")], '"many"'),
    ([blast(9_999)], "more than 10,000"),
    ([blast(1, multiplier=2)], "multiplier"),
    ([blast(1, lvlcost=4)], "LVLCOST"),
    ([blast(1, quantity=0)], "quantity"),
    ([blast(1, element("PROVIDES"))], "has parts"),
    ([blast(1, adder("SPARKLE", 5))], "adder Sparkle"),
    ([blast(1, adder("REDUCEDNEGATION", levels=2))], "not in the file"),
    ([blast(1, mod("SPARKLE", 0.5))], "modifier Sparkle"),
    ([blast(1, mod("BEAM", -0.25, levels=1))], "a level of Beam"),
    ([blast(1, mod("BEAM", -0.25, adder("WIDE", 0.25)))], "adder Wide"),
    ([blast(1, mod("BEAM", -0.25, mod("THROUGHOUT", 1)))], "Throughout on Beam"),
    ([blast(1, mod("FOCUS/OAF", -0.5))], "usual value"),
    ([blast(1, mod("FOCUS/IIF", -0.25, adder("MULTIPLEFOCI", 0.25)))], "cancel"),
    ([blast(1, mod("MODIFIER", -2, alias="Independent"))], "gauging"),
    ([blast(1, mod("AOE/HEX", 0.5))], "shape"),
    ([blast(1, mod("AOE/RADIUS", 0, per_level("MOBILE", 24, 0.25, base=0.25), levels=4))], "Mobile"),
    ([blast(1, mod("CHARGES/TWOFIFTY", 1, adder("BOOSTABLE", 0.25)))], "more than +1"),
    ([power("DRAIN", mod("AUTOFIRE/FIVE", 0.5), levels=1)], "Autofire"),
    ([power("FLIGHT", mod("SIDEEFFECTS/MAJOR", -0.5), ROLL, levels=10)], "lasting"),
    ([power("FLASH/HEARINGGROUP", adder("PLUSONEHALFDIE", 1.5), levels=1)], "4 1/2 points"),
    ([blast(4, mod("MODIFIER", -2.5), adder("PLUSONEHALFDIE", 3))], "rounding"),
    ([power("RADAR", base=15, group="SIGHTGROUP")], "sense group"),
    ([power("TARGETINGSENSE/HEARINGGROUP", base=20), power("FLASH/HEARINGGROUP", levels=2)], "target"),
    ([power("AUTOMATON/NOSTUN2", base=60), armor(2, 2)], "automaton"),
    ([trait("PD", mod("RESISTANT", 0.5), add_modifiers_to_base="Yes")], "owner's"),
    ([power("LIFESUPPORT")], "no points"),
    ([power("COMPOUNDPOWER", blast(1), OAF)], "sum of its parts"),
    ([power("COMPOUNDPOWER", blast(1), power("MOONBEAM"))], "Moonbeam"),
    ([reserve(40, 9, mine=[OAF], its=[OAF])], "share"),
    ([naked(50, ZERO_END, OAF)], "naked"),
    (
        [skill("TRANSPORT_FAMILIARITY", adder("MOUNTS", 2, adder("DOGS", 1), selected="NO"))],
        "group of choices",
    ),
    ([blast(1, parentid=7)], "not in the file"),
    ([framework("LIST", mod("SPARKLE", -1), id=1), blast(1, parentid=1)], "Sparkle"),
    ([framework("LIST", adder("ADDER", -1), id=1), blast(1, parentid=1)], "adders of"),
    ([framework("ELEMENTAL_CONTROL", base=10, id=1), blast(4, parentid=1)], "not known"),
    ([framework("VPP", levels=20, id=1), blast(1, parentid=1)], "pays for it"),
    ([framework("MULTIPOWER", ZERO_END, base=20, id=1), blast(4, parentid=1, ultra_slot="No")], "advantages"),
    ([STAFF, blast(12, mod("MODIFIER", -1), parentid=1, ultra_slot="No")], "may or may not"),
    ([STAFF, blast(12, parentid=1)], "fixed or variable"),
    ([STAFF, STAFF, blast(12, parentid=1, ultra_slot="No")], "more than one"),
]


@pytest.mark.parametrize(("things", "why"), DOUBTS)
def test_what_is_not_modelled_is_in_doubt(things, why):
    assert why in costs(*things)


@pytest.mark.parametrize(
    ("file", "why"),
    [
        ({"template": "builtIn.Heroic.hdt"}, "fifth edition"),
        ({"template": ""}, "which edition"),
        ({"template": "OurHouse6E.hdt"}, "OurHouse6E.hdt"),
        ({"extra": [element("TEMPLATE")]}, "own template"),
        ({"extra": [element("RULES", useskillmaxima="Yes")]}, "maximum"),
        ({"skills": [trait("SCHOLAR", base=3)]}, "Scholar"),
    ],
)
def test_the_rest_of_a_file_can_cast_doubt(file, why):
    assert why in costs(skill("KNOWLEDGE_SKILL", base=3, levels=1, characteristic="INT"), **file)
