import pytest


def karma(table):
    return table("show Volt").karma


@pytest.mark.parametrize(
    ("dice", "colour"), [("35", "white"), ("36", "green"), ("66", "yellow"), ("95", "red"), ("00", "red")]
)
def test_a_plain_roll(table, dice, colour):
    rolled = table(f"roll Volt endurance --dice {dice}")
    assert (rolled.colour, rolled.success, karma(table)) == (colour, colour != "white", 100)


@pytest.mark.parametrize("dice", ["0", "101", "4,8", "x", "-1"])
def test_an_impossible_die(table, dice):
    table.refuses(f"roll Volt endurance --spend --dice {dice}")


def test_powers_shifts_and_intensities(table):
    rolled = table("roll Volt lightning --shift -1 --intensity Ex --dice 70")
    assert (rolled.column, rolled.need, rolled.colour, rolled.success) == (
        "Excellent",
        "yellow",
        "green",
        False,
    )


@pytest.mark.parametrize(("die", "paid"), [(41, 25), (60, 10), (90, 10)])
def test_karma_pays_the_shortfall_and_at_least_ten(table, die, paid):
    rolled = table(f"roll Volt endurance --need yellow --spend --dice {die}")
    assert (rolled.colour, rolled.karma, karma(table)) == ("yellow", paid, 100 - paid)


@pytest.mark.parametrize(("held", "left"), [(24, 14), (7, 0), (0, 0)])
def test_a_hero_who_cannot_pay_loses_ten_and_the_roll_stands(table, held, left):
    table(f"adjust Volt karma {held} --exactly --reason test")
    assert table("roll Volt endurance --need yellow --spend --dice 41").colour == "green"
    assert karma(table) == left


def test_declaring_costs_ten_at_once_and_the_rest_is_a_follow_up(table):
    rolled = table("roll Volt endurance --declare --dice 20")
    assert (rolled.colour, rolled.boosts, karma(table)) == (
        "white",
        {"green": 6, "yellow": 36, "red": 65},
        90,
    )
    assert table("boost Volt yellow").colour == "yellow"
    assert karma(table) == 54


@pytest.mark.parametrize("then", ["buy Volt knife", "wait 1h", "stand Volt"])
def test_a_roll_stands_once_the_hero_acts_or_time_passes(table, then):
    table("roll Volt endurance --declare --dice 20", then)
    table.refuses("boost Volt", "no open roll")


def test_what_others_do_leaves_a_roll_open(table):
    table("roll Volt endurance --declare --dice 20", "roll Sage agility", "award Volt --karma 1")
    assert table("boost Volt").colour == "green"


def test_karma_must_be_declared_before_the_die(table):
    table("roll Volt endurance --dice 20")
    table.refuses("boost Volt", "no Karma declared")


def test_a_follow_up_belongs_to_its_own_roll(table):
    table("roll Volt endurance --declare --dice 20")
    second = table("roll Volt endurance --declare --dice 20").entry
    table("boost Volt")
    table.refuses(f"undo {second}", "no open roll")


@pytest.mark.parametrize("words", ["resources", "popularity", "agility --blindside"])
def test_rolls_that_karma_cannot_touch(table, words):
    table.refuses(f"roll Volt {words} --spend", "Karma cannot touch")
    assert table(f"roll Volt {words} --dice 00").colour == "red"


def test_pulling_a_kill(table):
    table("roll Volt lightning --attack energy --dice 99")
    assert (table("pull Volt").colour, karma(table)) == ("yellow", 50)
    table.refuses("pull Volt", "pulled once")
    table("roll Volt fighting --dice 99")
    table.refuses("pull Volt", "Edged, Shooting or Energy")


def test_a_stunt_costs_once_and_gets_easier(table):
    needs = [table("stunt Volt Arc --power lightning --dice 50").need for _ in range(6)]
    assert needs == ["red", "yellow", "yellow", "yellow", "green", "green"]
    assert karma(table) == 0
    table.refuses("stunt Volt Grip --power lightning", "costs 100")
    assert table("stunt Volt arc --need red --dice 50").need == "red"
    table.refuses("stunt Volt Arc --need green", "Only the Judge", player="Volt")


def test_the_players_book_charges_for_a_stunt_until_ten_succeed(table):
    table("adopt-rules players-book", "award Volt --karma 1100", "stunt Volt Arc --power lightning --dice 1")
    table("stunt Volt Arc --declare --dice 50", "boost Volt", *["stunt Volt Arc --dice 99"] * 9)
    assert karma(table) == 1200 - 11 * 100 - 16
    assert table("stunt Volt Arc --dice 99", "show Volt").karma == 84


@pytest.mark.parametrize(
    ("words", "total", "left"), [("", 60, 90), ("--karma 25", 75, 75), ("--karma 70", 100, 30)]
)
def test_a_building_feat_adds_exactly_what_was_declared(table, words, total, left):
    rolled = table(f"building-feat Volt {words} --dice 50")
    assert (rolled.total, rolled.boosts, karma(table)) == (total, {}, left)


def test_a_known_stunt_keeps_its_power(table):
    table("edit Volt --power Flight=Gd", "stunt Volt Grip --power Lightning --dice 5")
    table.refuses("stunt Volt Grip --power Flight", "Grip is a stunt of Lightning")
    assert table("stunt Volt grip --power lightning --dice 5").need == "yellow"
