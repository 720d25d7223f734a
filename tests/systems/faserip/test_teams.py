import pytest


@pytest.fixture
def team(table):
    table("team Shift Volt Sage Anvil --pool --resources Rm", "award Shift --karma 101 --pool")
    return table


def karmas(table):
    return [table(f"show {name}").karma for name in ("Volt", "Sage", "Anvil", "Shift")]


def test_a_pool_takes_two_heroes_and_each_has_one(team):
    team.refuses("team Solo Volt --pool", "two or more")
    team.refuses("team Pair Volt Sage --pool", "can have only one")
    assert team("team Pair Volt Sage", "show Pair").members == ["Volt", "Sage"]


def test_any_member_spends_from_the_pool_but_not_on_advancement(team):
    team("contribute Sage 9", "roll Volt endurance --need red --spend --pool --dice 5")
    assert karmas(team) == [100, 91, 100, 20]
    team("award Shift --karma 500 --pool")
    team.refuses("advance Volt reason", "Volt has 100 Karma")


def test_a_leaver_takes_a_share_rounded_down(team):
    team("leave Anvil Shift")
    assert karmas(team) == [100, 100, 133, 68]
    team("leave Sage Shift")
    assert karmas(team) == [134, 134, 133, 0]
    assert team("show Volt").pool is None


def test_dissolving_shares_out_evenly(team):
    team("dissolve-pool Shift")
    assert karmas(team) == [133, 133, 133, 0]


def test_a_loss_never_touches_the_pool(team):
    team("penalty Volt --karma 150", "penalty Sage --kill")
    assert karmas(team) == [0, 0, 100, 101]


def test_in_the_players_book_it_does(team):
    team("adopt-rules players-book", "penalty Volt --karma 150")
    assert karmas(team) == [0, 100, 100, 51]
    team("penalty Sage --kill")
    assert karmas(team) == [0, 0, 100, 0]


def test_members_draw_on_the_purse(team):
    team("wait 1w")
    team("buy Volt rifle --from Shift", "give Shift Volt 12", player="Volt")
    assert [team(f"show {name}").rp for name in ("Volt", "Shift")] == [32, 40]
    team("leave Anvil Shift")
    team.refuses("spend Anvil 1 --from Shift", "their own team")
    team.refuses("give Shift Anvil 1", "cannot act for Shift", player="Anvil")


def test_a_guest_keeps_their_share_of_an_award_that_goes_to_the_pool(table):
    table.refuses("award Volt Sage --karma 9 --pool", "None of them shares a Karma pool")
    table("team Shift Volt Sage --pool", "award Volt Sage Anvil --karma 100 --humour --pool")
    assert karmas(table) == [105, 105, 138, 66]
    table("award Volt Sage --karma 10 --each --pool")
    assert karmas(table) == [105, 105, 138, 86]


def test_two_teams_each_pool_their_own_shares(table):
    table(
        'add Moth --abilities "Gd Gd Gd Gd Gd Gd Gd"',
        "team Shift Volt Sage --pool",
        "team Pair Anvil Moth --pool",
    )
    table("award Shift Anvil --karma 90 --pool")
    assert (table("show Shift").karma, table("show Pair").karma) == (60, 30)


def test_the_pool_that_pays_for_a_roll_pays_for_pulling_it(team):
    team("roll Volt agility --attack edged --pool --dice 99", "pull Volt")
    assert karmas(team) == [100, 100, 100, 51]


def test_a_pool_is_opened_once(team):
    team.refuses("open-pool Shift", "Shift already has a Karma pool")
