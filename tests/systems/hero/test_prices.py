"""Points and prices: the printed tables, each ruling, and the room before a price jumps."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offpanel import Refusal, calculate
from offpanel.systems.hero import SYSTEM, Convert, Design, Points, Price, PriceList
from offpanel.systems.hero.points import penalty, rounded, several

RULES = SYSTEM.rulebook.rules()
PRINTED = {
    ("flask", False): [(66, 11, 14520), (44, 8, 3520), (22, 4, 440)],
    ("flask", True): [(24, 4, 3840), (17, 3, 1020), (10, 2, 200), (5, 1, 25)],
    ("potion", False): [(11, 2, 20), (22, 3, 70), (44, 7, 310), (66, 11, 730)],
    ("potion", True): [(5, 1, 40), (10, 2, 160), (17, 3, 410), (24, 4, 770)],
    ("scroll", False): [
        (24, 1, 12),
        (36, 1, 36),
        (60, 2, 240),
        (88, 3, 1056),
        (112, 4, 3584),
        (136, 5, 5440),
    ],
    ("spellstone", False): [(20, 1, 10), (32, 2, 64), (48, 3, 288), (60, 4, 960), (76, 5, 3040)],
}


def price(*args, **options):
    return calculate(Price(*args, **options))


def item(*powers, **options):
    return price("item", power=[Design.read(power) for power in powers], **options)


@pytest.mark.parametrize(("form", "complex"), PRINTED)
def test_the_printed_rows_come_out_of_the_formulas(form, complex):
    for active, real, gp in PRINTED[form, complex]:
        quote = price(form, active, complex=complex)
        assert (quote.real, quote.price, quote.craft) == (real, gp, -(-gp // 2))


def test_points_round_up_only_from_56_hundredths():
    assert [rounded(Fraction(n), RULES) for n in ("10.56", "10.559", "3.52", "2.5")] == [11, 10, 3, 2]
    assert [penalty(active, RULES) for active in (5, 6, 25, 26)] == [0, 1, 2, 3]


@pytest.mark.parametrize("typed", ["-1 1/4", "1.25", "1¼", "-1¼", "-5/4", "oaf + gestures", "3 charges"])
def test_a_limitation_is_read_as_players_write_it(typed):
    costing = calculate(Points(30, adders=5, advantage=["+1/2"], limitation=[typed]))
    assert (costing.active, costing.real) == (52, 23)


@pytest.mark.parametrize(
    ("build", "base", "active", "real"),
    [("flask", 35, 44, 8), ("potion", 35, 44, 7), ("scroll", 88, 22, 3), ("spellstone", 76, 19, 5)],
)
def test_the_standard_builds(build, base, active, real):
    costing, quote = calculate(Points(base, build=build)), price(build, power=[Design(base=base)])
    assert (costing.active, costing.real) == (quote.active, quote.real) == (active, real)


def test_real_is_at_least_one():
    assert calculate(Points(1, limitation=["5"])).real == 1


@pytest.mark.parametrize(
    ("real", "count", "points"), [(11, 1, 11), (11, 2, 16), (11, 3, 21), (11, 5, 26), (2, 4, 8)]
)
def test_several_cost_the_cheaper_of_doubling_and_one_for_one(real, count, points):
    assert several(real, count, RULES).total == points


@pytest.mark.parametrize(
    ("active", "times"), [(25, 1), (26, 2), (55, 2), (56, 4), (86, 8), (115, 8), (116, 16)]
)
def test_expertise_steps(active, times):
    assert price("item", active).expertise == times


def test_dispel_adds_steps_up_to_the_last():
    assert [price("item", 60, dispel=levels).expertise for levels in range(4)] == [4, 8, 16, 16]


def test_the_highest_expertise_applies_to_every_power():
    powers = ("kind=standard,active=15,real=6,complex", "kind=movement,active=4,real=2,constant")
    assert [power.working.total for power in item(*powers).powers] == [1800, 16000]
    assert item(*powers, dissimilar=True).price == 35600


def test_self_made_halves_upwards_before_the_plain_object_is_added():
    quote = item("active=5,real=3", self_made=True, plain=10)
    assert quote.price == quote.craft == 38 + 30
    assert item("active=5,real=3", plain=10).price == 75 + 30


def test_independent_counts_only_in_the_gauge():
    quote = item("active=30,limitations=oaf+independent")
    assert (quote.real, quote.gauge, quote.price) == (15, 7, 15 * 30 * 5 * 2)


def test_a_duration_comes_before_everything_else():
    assert price("potion", 22, duration=4).price == price("potion", 44).price
    assert price("scroll", 24, duration=2).price == price("scroll", 36).price
    assert item("base=20,advantages=1/2,duration=2,dispel=1").active == 45


def test_a_potion_has_no_cost_factor_and_rounds_halves_down():
    assert price("potion", 44, kind="defense").price == 310
    assert price("potion", 44, kind="defense").warnings
    assert [price("potion", active).price for active in (1, 33, 31)] == [10, 160, 150]


def test_a_scroll_rounds_its_price_and_its_crafting_up():
    assert (price("scroll", 21).price, price("scroll", 21).craft) == (11, 6)


def test_the_departures_from_the_prose_are_settings(new_table):
    table = new_table("hero", "prose")
    assert table("price potion 10 --complex").price == 800
    assert table("price scroll 136").price == 340
    assert table("price spellstone 76").real == 4
    assert table("set-rule points.round-up-from 0.6", "price potion 66").real == 10


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("price potion 67", "at most 66"),
        ("price potion 60 --duration 1", "comes to 75"),
        ("price flask 25 --complex", "at most 24"),
        ("price flask 20 --doses 5", "at most 4 doses"),
        ("price potion 20 --doses 2", "Only a flask"),
        ("price item 20 --kind defence", 'Did you mean "defense"'),
        ("price potion 20 --kind sorcery", "no kind of power"),
        ("price item", "give the Active Points"),
        ("price item --real 4", "give the Active Points"),
        ("price item 0", "1 or more"),
        ("price item 10 --real 11", "above"),
        ("price potion 22 --real 4", "comes to 3"),
        ("price item 10 --power active=5", "inside it"),
        ("price item --power active=5,active=6", "twice"),
        ("price item --power active=-5", "from 1 to"),
        ("price item --power active=1.5", "whole number"),
        ("price item --power actve=5", 'Did you mean "active"'),
        ("price item --power active=5,advantages=1", "base instead"),
        ("points 10 --limitation 1.3", "quarters"),
        ("points 10 --advantage -1", "as a limitation"),
        ('points 10 --limitation "17 charges"', "from 1 to 16"),
        ("price-list potion 60 70", "at most 66"),
        ("price-list item 9 3", "upwards"),
        ("price-list item 1 9000", "larger step"),
    ],
)
def test_what_is_past_the_rules_is_refused(table, line, because):
    table.refuses(line, because)


@given(
    st.sampled_from(["item", "flask", "potion", "scroll", "spellstone"]),
    st.integers(1, 24),
    st.booleans(),
    st.integers(0, 12),
)
def test_headroom_is_exactly_what_fits(form, active, complex, quarters):
    def at(size):
        return price(form, size, complex=complex, limitations=f"{quarters}/4" * (form == "item"))

    quote = at(active)
    (power,) = quote.powers
    for room, field in ((power.room_in_real, "real"), (power.room_in_expertise, "expertise")):
        if room is not None:
            assert (
                getattr(quote, field)
                == getattr(at(active + room), field)
                < getattr(at(active + room + 1), field)
            )


@given(
    st.lists(
        st.sampled_from([*"=,+-/ 1409", "active", "real", "base", "lim", "complex", "oaf", "¼"]), max_size=12
    )
)
def test_any_power_is_priced_or_refused(words):
    try:
        assert item("".join(words)).price > 0
    except Refusal as refusal:
        assert str(refusal).endswith((".", "?"))


def test_a_price_list_agrees_with_single_prices():
    rows = calculate(PriceList("scroll", 20, 120, step=10, kind="defense")).rows
    assert [row.price for row in rows] == [
        price("scroll", n, kind="defense").price for n in range(20, 121, 10)
    ]
    assert [row.size for row in calculate(PriceList("potion", best=True)).rows][:3] == [9, 15, 22]
    assert calculate(PriceList("potion", duration=4)).rows[-1].active == 66


def test_a_d20_item_keeps_characteristics_and_halves_skills():
    bonuses = calculate(Convert(["STR=+4"], ["Stealth=5", "Ride=10"])).bonuses
    assert [bonus.hero for bonus in bonuses] == [4, 3, 5]


def test_a_builds_own_advantage_is_not_added_twice(table):
    assert table("points 40 --build potion --advantage trigger").active == 50
