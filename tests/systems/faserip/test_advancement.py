import pytest
from hypothesis import given
from hypothesis import strategies as st

from offpanel import calculate
from offpanel.systems.faserip import SYSTEM, Cost


@pytest.mark.parametrize(
    ("words", "usual", "players_book"),
    [
        ("ability 14 15", 140, 140),
        ("ability 15 16", 550, 550),
        ("ability Gd(14) Ex", 690, 690),
        ("resources 15", 550, 350),
        ("power 30 36", 2350, 4400),
        ("popularity 15 17", 310, 310),
        ("popularity 0 2", 20, 20),
        ("popularity -2 0", 20, 20),
        ("new-power 26", 4040, 4040),
        ("new-power 26 --robot", 3260, 3260),
        ("talent", 1000, 1000),
        ("talent --from-player", 2000, 2000),
        ("contact Ex", 700, 700),
    ],
)
def test_costs(table, words, usual, players_book):
    assert table(f"cost {words}").karma == usual
    assert table("adopt-rules players-book", f"cost {words}").karma == players_book


@given(st.integers(0, 400), st.integers(1, 60))
def test_a_path_costs_what_its_points_do(start, points):
    of = SYSTEM.rulebook.rules().ladder.of
    each = [10 * n + 400 * (of(n + 1) != of(n)) for n in range(start, start + points)]
    assert calculate(Cost("ability", str(start), str(start + points))).karma == sum(each)


def test_the_fund_pays_first_and_is_released_at_zero(table):
    table("award Sage --karma 800", "fund Sage 100 --for reason")
    table.refuses("advance Sage agility", "held for Reason")
    table.refuses("fund Sage 10 --for agility", "after a purchase")
    hero = table("advance Sage reason", "advance Sage reason", "advance Sage agility", "show Sage")
    assert (hero.abilities["reason"], hero.ranks["reason"], hero.karma, hero.fund) == (
        16,
        "Excellent",
        110,
        0,
    )


def test_the_rest_of_a_fund_can_be_redirected_once(table):
    table(
        "award Sage --karma 100",
        "fund Sage 200 --for reason",
        "advance Sage reason",
        "fund Sage --for psyche",
    )
    hero = table("show Sage")
    assert (hero.fund, hero.fund_for) == (60, "Psyche")
    table.refuses("fund Sage --for agility", "held for Psyche")
    table.refuses("fund Sage -60", "0 or more")


def test_too_little_karma(table):
    table.refuses("advance Sage reason", "Sage has 100 Karma and this costs 140. It takes 40 more.")


def test_popularity_needs_publicized_charity_within_21_days(table):
    table("award Sage --karma 500", "award Sage --charity-act red --unpublicized")
    table.refuses("advance Sage popularity", "there has been none")
    assert (
        table("award Sage --charity 10", "wait 21d", "advance Sage popularity", "show Sage").popularity == 11
    )
    table("wait 1d")
    table.refuses("advance Sage popularity", "the last was on 6 January 1986")


def test_resources_and_powers_advance_like_abilities(table):
    hero = table(
        "award Volt --karma 1550", "advance Volt resources --to Ex", "advance Volt lightning", "show Volt"
    )
    assert (hero.resources, hero.weekly, hero.powers, hero.karma) == ("Excellent", 20, {"Lightning": 31}, 200)


def test_new_powers_talents_and_contacts(table):
    table("award Volt --karma 9900", 'new-power Volt Flight 10 --reason "an accident"')
    table.refuses("new-power Volt Armor 10 --reason plating --modified-by Sage", "Only a robot")
    table("edit Volt --robot yes", "new-power Volt Armor 10 --reason plating --modified-by Sage")
    table("new-talent Volt Law --reason study", "new-contact Volt Mayor --reason favour --karma 250")
    hero = table("show Volt")
    assert hero.karma == 10_000 - 3400 - 3100 - 1000 - 250
    assert ([*hero.powers], [*hero.talents], [*hero.contacts]) == (
        ["Lightning", "Flight", "Armor"],
        ["Law"],
        ["Mayor"],
    )
    table.refuses("new-talent Volt Guns", "--reason")
    table.refuses('new-talent Volt Guns --reason " "', "cannot be blank")
    table.refuses("new-talent Volt law --reason again", "already has Law")
